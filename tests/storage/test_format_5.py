"""A data folder as format 5 wrote it. Never write the sample again: players have such folders."""

import shutil
from pathlib import Path

import pytest

from s3tui.storage.old_files import prepare_home
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import latest
from tests.storage.playing import play


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.unpack_archive(Path(__file__).with_name("format-5") / "home.tar.xz", home, filter="data")
    prepare_home(pytest.fail)


def test_a_run_keeps_its_lessons_and_its_marked_ground_and_plays_on():
    game = latest().game
    heron = game.waiting[0].state.story.party[0]
    marks = [change.mark.trait.id for change in game.position.state.changes if change.mark]
    assert (heron.voice, heron.improved) == ("heron", (("rain-on-tiles", "itemised"),))
    assert marks == ["shellfall"]
    assert play(game).outcome


def test_a_record_keeps_its_summary_and_its_replay():
    (record,) = load_records(pytest.fail)
    assert sum(line.points for line in record.summary.score) == 400
    assert record.summary.finds.deeds == ("unbowed",)
    assert read_replay(replay_of(record)).game.outcome.ending == record.ending
