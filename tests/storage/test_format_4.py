"""A data folder as format 4 wrote it. Never write the sample again: players have such folders."""

import shutil
from pathlib import Path

import pytest

from s3tui import Option
from s3tui.modes.mistakes import playable_mistakes
from s3tui.modes.puzzles import right_steps
from s3tui.storage.mistakes import mistake_results
from s3tui.storage.old_files import prepare_home
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.unpack_archive(Path(__file__).with_name("format-4") / "home.tar.xz", home, filter="data")
    prepare_home(pytest.fail)


def test_a_mistake_opens_without_its_pack():
    ((key, puzzle),) = playable_mistakes(pytest.fail).items()
    assert (puzzle.scenario.pack, puzzle.best, mistake_results()) == ("riddles", 50, {key: True})
    assert right_steps(puzzle, [Option("coins", count=1)]) is None


def test_a_record_keeps_its_replay():
    (record,) = load_records(pytest.fail)
    assert read_replay(replay_of(record)).game.outcome.ending == record.ending
