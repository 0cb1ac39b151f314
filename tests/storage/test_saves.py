import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage import database, files, save_rows, stored_game
from s3tui.storage.database import database_path, reading
from s3tui.storage.files import Damaged, TooNew
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of, replays_folder, write_replay
from s3tui.storage.saves import SavedGame, latest, reopen
from s3tui.storage.slots import RECENT, autosaves, old_autosaves, slots
from tests.packing import PROVING_GROUND
from tests.storage.playing import YARD, duel, named, play, told


def saved_twice():
    """A game that was autosaved after 1 decision, and again after 2."""
    saved = duel(1)
    saved.autosave()
    play(saved.game, 1)
    assert saved.autosave() is None
    return saved, autosaves()[0]


def rows(table):
    with reading() as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


def test_a_save_keeps_all_of_the_game():
    details = {
        "opponent": "gambler",
        "delegated": {"Guard 1"},
        "narration": {"hit": ("铁 {a}",)},
        "extra": {"mode": [1, None]},
    }
    duel(seed=2**64 - 1, **details).autosave()
    loaded = latest()
    assert {key: getattr(loaded, key) for key in details} == details
    assert (loaded.game.seed, loaded.game.decisions, loaded.notice) == (2**64 - 1, 3, None)


def test_nothing_to_continue():
    with pytest.raises(BadInput, match="no game to continue"):
        latest()


def test_a_save_outlives_its_pack(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_bytes(PROVING_GROUND.read_bytes())
    saved = SavedGame(play(Game(Library([pack]).find("uneven"), 5), 2))
    saved.autosave()
    pack.unlink()
    assert told(play(latest().game)) == told(play(saved.game))


def test_loading_plays_no_choice_again(monkeypatch):
    saved = duel()
    saved.autosave()
    for step in ("after", "landed"):
        monkeypatch.delattr(f"s3tui.play.position.Position.{step}")
    assert told(latest().game) == told(saved.game)


def test_each_history_entry_is_encoded_once(monkeypatch):
    saved = duel()
    saved.autosave()
    known, encoded, raw = len(saved.game.history), [], stored_game.raw
    monkeypatch.setattr(stored_game, "raw", lambda value: encoded.append(type(value)) or raw(value))
    play(saved.game, 1)
    saved.autosave()
    assert encoded.count(stored_game.StoredEntry) == len(saved.game.history) - known > 0
    assert type(saved.game.scenario) not in encoded


def test_a_new_game_leaves_the_unfinished_one():
    duel(seed=1).autosave()
    second = duel(seed=2)
    second.autosave()
    assert latest().game.seed == 2
    play(second.game)
    assert second.finish() is None
    assert latest().game.seed == 1


def test_finishing_records_once_and_clears_the_autosave():
    saved, _ = saved_twice()
    assert saved.finish() is None and not load_records()
    outcome = play(saved.game).outcome
    assert [saved.finish(), saved.finish(), saved.autosave()] == [None] * 3
    (record,) = load_records()
    assert (record.scenario, record.score) == ("proving-ground/mirror", outcome.score)
    assert told(read_replay(replay_of(record)).game) == told(saved.game)
    assert not slots()


def test_a_mode_keeps_its_finished_game_until_it_discards_it():
    saved = duel(10_000, extra={"mode": 1})
    saved.finish()
    again = latest()
    again.finish()
    assert again.finished and len(load_records()) == 1
    again.discard()
    assert not slots()


@pytest.mark.parametrize("name", ["Before the duel", "../../up", "CON", "铁鹭", "[/b]"])
def test_a_named_save_stays_as_it_was(name):
    duel(2).save_as(name)
    (slot,) = slots()
    assert slot.label.name == name
    loaded = reopen(slot)
    play(loaded.game)
    loaded.autosave()
    loaded.finish()
    assert reopen(slot).game.decisions == 2
    assert load_records()[0].remarks == ["It was reloaded from an earlier point."]


def test_only_the_very_same_name_replaces_a_save():
    for decisions, name in enumerate(("a b", "A B", "a-b", "铁", "a b")):
        duel(decisions).save_as(name)
    assert (len(slots()), named("a b").label.decisions) == (4, 4)


@pytest.mark.parametrize("name", [" ", "\x1b", "x" * 61])
def test_a_bad_name_is_refused(name):
    with pytest.raises(BadInput, match="1 to 60 characters"):
        duel().save_as(name)


@pytest.mark.parametrize(
    ("pragma", "reason"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "readonly")]
)
def test_a_failed_write_says_why_and_harms_nothing(pragma, reason):
    """Permissions would stop neither root nor Windows, so SQLite is told to refuse."""
    saved, _ = saved_twice()
    database._CONNECTOR.connection(database_path()).execute(f"PRAGMA {pragma}")
    with closing(database._CONNECTOR):
        play(saved.game)
        saved.narration = {"long": tuple(str(hash(n / 7)) for n in range(2000))}
        assert reason in saved.autosave() and reason in saved.unsaved
        with pytest.raises(BadInput, match=reason):
            saved.save_as("later")
        assert latest().game.decisions == 2
    assert saved.autosave() is None and told(latest().game) == told(saved.game)


def test_saves_open_where_no_log_can_be_made(monkeypatch):
    saved_twice()
    database._CONNECTOR.close()

    def refuse(path):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(database, "_open", refuse)
    saved = latest()
    assert saved.game.decisions == 2 and "disk I/O error" in saved.autosave()


def test_a_game_whose_replay_cannot_be_written_is_offered_again():
    saved = duel(10_000)
    saved.autosave()
    replays_folder().touch()
    assert "not recorded" in saved.finish() and not load_records()
    replays_folder().unlink()
    assert latest().finish() is None and len(load_records()) == 1 and not slots()


def test_a_home_that_is_a_file(home):
    home.write_text("", encoding="utf-8")
    assert "Not saved" in duel().autosave()
    with pytest.raises(BadInput, match="not a directory"):
        latest()


def test_two_copies_of_one_game_part_ways():
    saved_twice()
    first, second = latest(), latest()
    play(first.game, 1)
    assert first.autosave() is None
    assert "Another running copy" in second.autosave()
    assert first.autosave() is second.autosave() is None
    assert sorted(slot.label.decisions for slot in autosaves()) == [2, 3]


def test_finishing_in_one_copy_spares_the_others_save():
    saved_twice()
    first, second = latest(), latest()
    play(first.game, 1)
    first.autosave()
    play(second.game)
    second.finish()
    assert latest().game.decisions == 3


def test_a_copy_that_plays_on_after_the_other_has_finished_leaves_that_result():
    saved_twice()
    first, second = latest(), latest()
    play(first.game)
    first.finish()
    second.game.streams["coins"].seed(5)
    play(second.game)
    assert "Another running copy" in second.finish()
    later, earlier = load_records()
    assert (earlier, later.reloaded) == (replace(first.record, id=earlier.id), True)
    assert told(read_replay(replay_of(earlier)).game) == told(first.game)


def test_a_save_that_has_moved_on_since_it_was_listed_is_not_deleted():
    saved, listed = saved_twice()
    play(saved.game, 1)
    saved.autosave()
    with pytest.raises(BadInput, match="was kept"):
        listed.delete()
    assert latest().game.decisions == 3


def test_a_game_whose_data_folder_was_deleted_is_saved_whole_again(home):
    saved, _ = saved_twice()
    shutil.rmtree(home)
    saved.autosave()
    assert told(latest().game) == told(saved.game)


def test_a_seed_that_was_begun_before_says_so_even_if_that_game_was_deleted():
    _, slot = saved_twice()
    slot.delete()
    duel(10_000).finish()
    duel(10_000, seed=2).finish()
    assert [record.remarks for record in load_records()] == [
        [],
        ["It was attempt 2 on this seed."],
    ]


def test_content_is_stored_once_and_goes_with_its_last_save():
    saved, _ = saved_twice()
    once = rows("contents")
    saved.save_as("again")
    assert rows("contents") == once != []
    for slot in slots():
        slot.delete()
    assert rows("contents") == rows("steps") == rows("parts") == []


def test_a_decision_appends_and_full_blocks_are_packed(monkeypatch):
    monkeypatch.setattr(save_rows, "STEPS_IN_BLOCK", 4)
    saved = SavedGame(Game(YARD.find("errand"), 1))
    while not saved.game.outcome:
        packed = [row for row in rows("steps") if row[1] < len(saved.game.history) // 4 * 4]
        play(saved.game, 1)
        saved.autosave()
        assert rows("steps")[: len(packed)] == packed
        assert told(latest().game) == told(saved.game)
    assert [row[1] for row in packed] == list(range(0, 4 * len(packed), 4)) and packed


def test_a_damaged_database_is_named_and_left_as_it_is():
    saved, _ = saved_twice()
    database._CONNECTOR.close()
    database_path().write_bytes(damaged := b"\xff" * 5000)
    with pytest.raises(Damaged, match=r"s3tui\.db` is damaged.*move it away"):
        latest()
    assert "Not saved" in saved.autosave() and database_path().read_bytes() == damaged


def test_a_newer_database_is_refused_and_left_alone():
    saved, _ = saved_twice()
    with closing(sqlite3.connect(database_path())) as db:
        db.execute("PRAGMA user_version = 99")
    newer = database_path().read_bytes()
    with pytest.raises(TooNew, match=r"newer version of s3tui \(format 99"):
        latest()
    assert "newer version" in saved.autosave() and database_path().read_bytes() == newer


def test_a_replay_may_be_reformatted_but_may_not_unpack_without_limit(tmp_path, monkeypatch):
    game = duel().game
    write_replay(game, path := tmp_path / "replay.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8-sig")
    assert told(read_replay(path).game) == told(game)
    write_replay(game, path, note=" " * 2 * 10**6)
    monkeypatch.setattr(files, "MOST_UNPACKED_MB", 1)
    with pytest.raises(Damaged, match="more than 1 MB"):
        read_replay(path)


@pytest.mark.parametrize(
    ("command", "result"),
    [("kills --kills 3", "3 of 3 kills"), ("copies --trials 8", "8 of 8 inter")],
)
def test_nothing_is_lost_to_kills_or_to_two_copies(command, result):
    words = [sys.executable, "-m", "benchmarks", *command.split()]
    run = subprocess.run(words, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.stdout.startswith(result), run.stdout + run.stderr


def test_only_single_fights_count_as_old_autosaves():
    duel(0, extra={"gauntlet": 1}).autosave()
    SavedGame(Game(YARD.find("errand"), 1)).autosave()
    duel(0).save_as("mine")
    for decisions in (1, *[0] * RECENT):
        duel(decisions).autosave()
    assert [slot.label.decisions for slot in old_autosaves(slots())] == [1]
