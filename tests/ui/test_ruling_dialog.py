"""Making a ruling in the app and in plain play."""

import io

from s3tui.cli import main
from s3tui.modes.mistakes import yields_mistakes
from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.story import byline
from s3tui.systems.s3.combat.rulings import AddFighter, KnockOut
from s3tui.ui.levels import highest_beaten, record_notes
from s3tui.ui.palette import commands
from s3tui.ui.screens.play import PlayScreen
from tests.storage.playing import MIRROR
from tests.ui.driving import STAGE, click_on, drive, playing, press, quiet_app, shown, stage


def offered(app):
    return any("ruling" in title for title, _, _ in commands(app, app.screen))


def test_hostile_names_stay_text_and_keys_and_mouse_lead_to_a_saved_ruling():
    async def script(pilot):
        app = pilot.app
        assert offered(app)
        await click_on(pilot, "n ruling")
        assert "[red]梁山" in shown(app)
        await click_on(pilot, "Add a fighter", times=2)
        await press(pilot, "down", "enter", "escape", "enter")
        assert "Add Tiger" in shown(app)
        await pilot.press("enter", "enter", "enter")
        await press(pilot)
        assert "Ruling: Tiger joins the foes" in shown(app)
        await press(pilot, "n", "down", "down", "enter")
        assert "─ [/b] ─" in shown(app)
        await click_on(pilot, "Knock out")
        assert "Ruling: [/b] is knocked out." in shown(app)

    drive(playing("names", opponent="human"), script)
    game = latest().game
    assert [spot.status for spot in game.position.state.spots] == ["up", "down", "up"]


def test_a_game_against_a_policys_foes_has_no_rulings():
    async def script(pilot):
        await press(pilot, "n")
        assert isinstance(pilot.app.screen, PlayScreen)
        assert not offered(pilot.app)

    drive(playing("names"), script)


def test_a_ruled_game_earns_nothing_and_replays_both_ways():
    saved = SavedGame(Game(MIRROR, 1), "steady")
    fighter = stage().find("names").foes[0].fighter
    for ruling in (AddFighter(fighter, "heroes", "ground"), KnockOut(1)):
        saved.game.rule(ruling)
    saved.finish()
    assert (saved.record.result, highest_beaten(load_records())) == ("Won", {})
    assert record_notes(saved) == ["With 2 rulings, it earns no progress."]
    assert byline(read_replay(saved.replay)).endswith("Rulings: 2.")
    assert not yields_mistakes(saved)

    async def script(pilot):
        await press(pilot, "right")
        assert "Ruling: Tiger joins the heroes" in shown(pilot.app)
        await press(pilot, "left")
        assert "Tiger" not in shown(pilot.app)

    drive(quiet_app(lambda app: app.show_replay(saved.replay)), script)


def test_plain_play_makes_a_ruling_and_warns_of_an_ending(monkeypatch, capsys):
    typed = ["ruling", "2", "1", "99", "3", "n", "3", "3", "", "3", "1"]
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
    arguments = ["names", "--plain", "--opponent", "human", "--pack", str(STAGE)]
    assert main(["play", *arguments]) == 0
    out = capsys.readouterr().out
    assert out.count("Not done") == 1
    assert "Ruling: 燕青's Fortitude goes from" in out
    assert out.count("This ends the fight. Ruling: [/b] is knocked out.") == 2
    assert "With 2 rulings, it earns no progress." in out
