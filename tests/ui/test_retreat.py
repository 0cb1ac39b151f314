"""Optional goals and the retreat, in the app and in plain play."""

import io
import sys

from msgspec.structs import replace

from s3tui.cli import main
from tests.packing import OBJECTIVES, library_of
from tests.ui.driving import drive, playing, press, shown

ESCORT = library_of(OBJECTIVES).find("escort")


def test_the_app_shows_the_goals_and_retreats_only_when_asked_twice():
    async def script(pilot):
        screen, game = shown(pilot.app), pilot.app.screen.session.game
        assert "Bring Coffin to the gate" in screen and "Keep Coffin unhurt" in screen
        await press(pilot, "z")
        assert "3 Fortune" in shown(pilot.app)
        await press(pilot, "enter")
        assert game.outcome is None
        await press(pilot, "z", "down", "enter")
        assert game.outcome.ending == "retreated" and "DEFEAT" in shown(pilot.app)

    drive(playing(ESCORT), script)


def test_the_key_does_nothing_without_the_rule():
    async def script(pilot):
        await press(pilot, "z")
        assert "etreat" not in shown(pilot.app)

    drive(playing(replace(ESCORT, rules=replace(ESCORT.rules, retreat=False))), script)


def test_plain_play_reads_the_goals_and_the_price(monkeypatch, capsys):
    monkeypatch.setattr("s3tui.cli.play._library", lambda args: library_of(OBJECTIVES))
    monkeypatch.setattr(sys, "stdin", io.StringIO("retreat\n\nretreat\n1\n"))
    assert main(["play", "--plain", "escort", "--seed", "1", "--opponent", "steady"]) == 0
    out = capsys.readouterr().out
    assert "Break nothing: Keep Coffin unhurt (+2 Fortune), open" in out
    assert out.count("The price: 3 Fortune") == 2 and "The heroes called the retreat." in out
