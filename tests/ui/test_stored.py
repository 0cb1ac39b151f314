"""The saves, records and replay screens."""

from datetime import datetime
from pathlib import Path

import pytest

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.replays import write_replay
from s3tui.storage.slots import slots
from s3tui.ui.screens import records, saves
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.screens.replay import ReplayScreen
from tests.storage.playing import duel, play
from tests.ui.driving import SIZES, drive, press, pressing, quiet_app, shown

SAMPLES = Path(__file__).parents[1] / "storage" / "format-1"


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    clock = saves.clock
    for module in (saves, records):
        monkeypatch.setattr(module, "clock", lambda _: clock(datetime(2030, 1, 2, 3, 4)))


def opening(screen, *args):
    return quiet_app(lambda app: app.push_screen(screen(*args)))


def some_games():
    duel(2).autosave()
    duel(4).save_as("[/b] Before the end")
    for seed in range(3):
        duel(10_000, seed, opponent="steady").finish()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("screen", [saves.SavesScreen, records.RecordsScreen])
def test_lists(snap_compare, screen, size):
    some_games()
    assert snap_compare(opening(screen), terminal_size=size)


@pytest.mark.parametrize("size", SIZES)
def test_replay(snap_compare, size):
    app = opening(ReplayScreen, SAMPLES / "replay.json")
    assert snap_compare(app, terminal_size=size, run_before=pressing("down", "right"))


def test_deleting_and_opening_saves():
    some_games()

    async def script(pilot):
        await press(pilot, "down", "x", "down", "enter")
        assert [slot.automatic for slot in slots()] == [False]
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, PlayScreen)
        assert pilot.app.screen.session.game.decisions >= 4

    drive(opening(saves.SavesScreen), script)


def test_a_record_opens_its_replay_which_steps_both_ways_and_exports(home):
    some_games()

    async def script(pilot):
        await press(pilot, "enter", "right")
        second = shown(pilot.app)
        await press(pilot, "end")
        assert " after " in shown(pilot.app) != second
        await press(pilot, "home", "right")
        assert shown(pilot.app) == second
        await press(pilot, "e")

    drive(opening(records.RecordsScreen), script)
    (story,) = home.glob("replays/*.md")
    assert story.read_text(encoding="utf-8").startswith("# Mirror match")


def test_every_kind_of_activity_can_be_watched(tmp_path):
    kinds = {(scenario.system, scenario.kind): scenario for scenario in Library().scenarios}

    async def script(pilot):
        for scenario in kinds.values():
            write_replay(play(Game(scenario, 1), 12), tmp_path / "game.json")
            screen = ReplayScreen(tmp_path / "game.json")
            await pilot.app.push_screen(screen)
            await screen.action_end(-1)
            await pilot.pause()
            assert "Unfinished" in shown(pilot.app) or screen.replay.game.outcome
            await pilot.app.pop_screen()

    drive(quiet_app(), script)
