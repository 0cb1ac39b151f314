import pytest

from s3tui.storage.mistakes import mistake_counts
from s3tui.storage.progress import puzzle_results
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame
from s3tui.storage.slots import autosaves
from s3tui.ui.screens import puzzles as screens
from s3tui.ui.screens.play import PlayScreen
from tests.analysis.duels import botched_climb
from tests.packing import RIDDLES
from tests.ui.driving import OnlyGiven, drive, press, quiet_app, shown

ANSWER = ("up", "right", "1", "enter")


@pytest.fixture(autouse=True)
def plain_opponent(monkeypatch):
    monkeypatch.setattr("s3tui.ui.puzzling.OPPONENT", "steady")


def listing():
    return quiet_app(lambda app: app.push_screen(screens.PuzzlesScreen()), OnlyGiven([RIDDLES]))


def test_a_wrong_line_is_refused_and_the_right_one_is_remembered():
    async def script(pilot):
        await press(pilot, "enter", "enter")
        assert "Not the best line" in shown(pilot.app)
        assert puzzle_results() == {}
        await press(pilot, "enter", *ANSWER)
        assert "Two stories take all six successes." in shown(pilot.app)
        assert autosaves() == []
        await press(pilot, "down", "enter")
        return pilot.app.screen

    screen = drive(listing(), script)
    assert type(screen).__name__ in (PlayScreen.__name__, "ResultScreen")
    assert puzzle_results() == {"riddles/leap": True}

    async def reopened(pilot):
        assert "1 of 2 solved" in shown(pilot.app)
        await press(pilot, "enter")
        return pilot.app.screen.puzzle.id

    assert drive(listing(), reopened) == "again"


def test_a_puzzle_is_not_solved_once_its_answer_has_been_shown():
    async def script(pilot):
        await press(pilot, "enter", "h", "escape", *ANSWER)
        return shown(pilot.app)

    assert "Play it out" in drive(listing(), script)

    async def later(pilot):
        assert "shown" in shown(pilot.app)
        await press(pilot, "home", "enter", *ANSWER)
        return shown(pilot.app)

    assert "Solved" not in drive(listing(), later)
    assert puzzle_results() == {"riddles/leap": False}


def test_a_puzzles_rematch_is_practice_from_the_puzzles_position():
    async def script(pilot):
        await press(pilot, "enter")
        start = pilot.app.screen.session.game.position
        await press(pilot, *ANSWER, "down", "enter")
        while isinstance(pilot.app.screen, PlayScreen):
            await press(pilot, "enter")
        await press(pilot, "enter")
        saved = pilot.app.screen.session.saved
        assert saved.practice and saved.game.history[0].after is start

    drive(listing(), script)
    assert load_records() == []


def test_a_games_mistake_is_kept_and_can_be_solved_and_removed():
    game = botched_climb()

    async def result(pilot):
        await press(pilot)
        await pilot.app.workers.wait_for_complete()

    drive(quiet_app(lambda app: app.resume(SavedGame(game, "steady"))), result)

    async def script(pilot):
        assert "48 points lost in round 1" in shown(pilot.app)
        await press(pilot, "enter", "1", "enter")
        assert "Solved" in shown(pilot.app) and mistake_counts() == (1, 1)
        await press(pilot, "end", "enter")
        assert "1 of 1 of yours" in shown(pilot.app)
        await press(pilot, "x", "down", "enter")
        assert "Your mistakes" not in shown(pilot.app)

    # The pack that the game came from is no longer there.
    drive(quiet_app(lambda app: app.push_screen(screens.PuzzlesScreen())), script)
    assert (mistake_counts(), puzzle_results()) == ((0, 0), {})
