import pytest

from s3tui.modes import puzzles
from s3tui.storage.slots import autosaves
from s3tui.ui.screens import puzzles as screens
from s3tui.ui.screens.play import PlayScreen
from tests.packing import RIDDLES
from tests.ui.driving import OnlyGiven, drive, press, quiet_app, shown

ANSWER = ("up", "right", "1", "enter")


@pytest.fixture(autouse=True)
def plain_opponent(monkeypatch):
    monkeypatch.setattr(screens, "OPPONENT", "steady")


def listing():
    return quiet_app(lambda app: app.push_screen(screens.PuzzlesScreen()), OnlyGiven([RIDDLES]))


def test_a_wrong_line_is_refused_and_the_right_one_is_remembered():
    async def script(pilot):
        await press(pilot, "enter", "enter")
        assert "Not the best line" in shown(pilot.app)
        assert puzzles.solved(pytest.fail) == set()
        await press(pilot, "enter", *ANSWER)
        assert "Two stories take all six successes." in shown(pilot.app)
        assert autosaves() == []
        await press(pilot, "down", "enter")
        return pilot.app.screen

    screen = drive(listing(), script)
    assert type(screen).__name__ in (PlayScreen.__name__, "ResultScreen")
    assert puzzles.solved(pytest.fail) == {"riddles/leap"}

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
    assert puzzles.solved(pytest.fail) == set()
