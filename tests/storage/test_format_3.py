"""A data folder as format 3 wrote it. Never write the sample again: players have such folders."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from s3tui.storage import database
from s3tui.storage.database import DATABASE_FORMAT, database_path
from s3tui.storage.mistakes import mistake_counts
from s3tui.storage.old_files import prepare_home
from s3tui.storage.progress import best_scores, puzzle_results
from s3tui.storage.records import load_journal, load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import reopen
from s3tui.storage.slots import slots
from s3tui.storage.table_state import characters
from tests.storage.playing import play

SAMPLE = Path(__file__).with_name("format-3") / "home.tar.xz"


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.unpack_archive(SAMPLE, home, filter="data")
    prepare_home(pytest.fail)


def test_saves_open_on_an_announced_turn_and_play_on():
    assert [slot.title for slot in slots()] == ["Before the blow", "Night Market Brawl"]
    for slot in slots():
        saved = reopen(slot)
        assert saved.opponent == "tactician" and saved.game.decision.view.next_turn
        assert play(saved.game).outcome and saved.autosave() is None


def test_a_run_keeps_its_record_its_journal_and_its_replay():
    (record,) = load_records(pytest.fail)
    assert (record.scenario, record.result) == ("example/post-road", "Won")
    assert load_journal(record).finished
    assert read_replay(replay_of(record)).game.outcome.ending == record.ending


def test_progress_and_the_table():
    assert puzzle_results() == {"puzzles/eyes-on-the-roof": True}
    assert [score.score for score in best_scores(pytest.fail)] == [45]
    assert [(seat.name, seat.tallies) for seat in characters("s3")] == [("Guard", {"fortitude": 4})]


def test_the_database_gains_a_table_for_mistakes():
    assert mistake_counts() == (0, 0)
    with closing(sqlite3.connect(database_path())) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (DATABASE_FORMAT,)


def test_it_is_read_as_it_is_on_a_disk_that_cannot_be_written(home, monkeypatch):
    database._CONNECTOR.close()
    shutil.unpack_archive(SAMPLE, home, filter="data")
    before = database_path().read_bytes()

    def refuse(path):
        raise sqlite3.OperationalError("attempt to write a readonly database")

    monkeypatch.setattr(database, "_open", refuse)
    assert mistake_counts() == (0, 0) and puzzle_results()
    assert database_path().read_bytes() == before
