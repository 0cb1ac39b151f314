"""Optional goals and the retreat, in the app and in plain play."""

import io
import sys

from msgspec.structs import replace

from s3tui.cli import main
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.combat.objective import Objective
from tests.packing import OBJECTIVES, library_of
from tests.ui.driving import drive, playing, press, shown, until

ESCORT = library_of(OBJECTIVES).find("escort")


def test_the_app_shows_the_goals_and_retreats_only_when_asked_twice():
    async def script(pilot):
        screen, game = shown(pilot.app), pilot.app.screen.session.game
        assert "Bring Coffin to the gate" in screen and "Keep Coffin unhurt" in screen
        assert "▶ Coffin to lane" in screen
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


def test_an_ally_never_calls_the_retreat_for_the_player():
    weakling = replace(ESCORT.heroes[0].fighter, fortitude=1, skills={"melee": 1})
    heroes = (replace(ESCORT.heroes[0], fighter=weakling, count=1),)
    hopeless = replace(ESCORT, heroes=heroes, objective=Objective(), goals=())
    policies = {"heroes": load_policy("veteran")(), "foes": load_policy("steady")()}
    assert Game(hopeless, 1).play(policies).ending == "retreated"

    async def script(pilot):
        screen = pilot.app.screen
        screen.session.hand_over({"Porter"}, until_fight_ends=False)
        screen.reconsider()
        await until(pilot, "DEFEAT")
        assert screen.session.game.outcome.ending != "retreated"

    drive(playing(hopeless, ally="veteran"), script)
