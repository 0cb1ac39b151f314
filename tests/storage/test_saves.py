import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage import stored_game
from s3tui.storage.files import TooNew
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import SavedGame, latest, reopen
from s3tui.storage.slots import RECENT, autosaves, named_slot, old_autosaves, saves_folder, slots
from tests.packing import PROVING_GROUND
from tests.storage.playing import duel, play, told


def saved_twice():
    """A game whose autosave holds 2 decisions, and whose backup holds 1."""
    saved = duel(1)
    saved.autosave()
    play(saved.game, 1)
    assert saved.autosave() is None
    return saved, autosaves()[0]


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
    assert encoded.count(stored_game.Step) == len(saved.game.history) - known > 0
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
    assert (slot.path.parent, slot.label().name) == (saves_folder(), name)
    loaded = reopen(slot)
    play(loaded.game)
    loaded.autosave()
    loaded.finish()
    assert reopen(slot).game.decisions == 2


def test_names_that_look_alike_on_disk_do_not_clash():
    for name in ("a b", "A B", "a-b", "铁", "鹭"):
        duel().save_as(name)
    assert len({slot.path.name.lower() for slot in slots()}) == 5


@pytest.mark.parametrize("name", [" ", "\x1b", "x" * 61])
def test_a_bad_name_is_refused(name):
    with pytest.raises(BadInput, match="1 to 60 characters"):
        duel().save_as(name)


def full_disk(patch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", fsync)
    return "no space left on device"


def read_only(patch):
    """Permissions would stop neither root nor Windows, so the refusal is staged."""
    real = Path.open

    def guarded(path, mode="r", *args, **kwargs):
        if "r" not in mode:
            raise PermissionError(errno.EROFS, "Read-only file system")
        return real(path, mode, *args, **kwargs)

    patch.setattr(Path, "open", guarded)
    return "read-only file system"


@pytest.mark.parametrize("trouble", [full_disk, read_only])
def test_a_failed_write_says_why_and_harms_nothing(trouble):
    saved, slot = saved_twice()
    with pytest.MonkeyPatch.context() as patch:
        reason = trouble(patch)
        play(saved.game, 1)
        assert reason in saved.autosave()
        with pytest.raises(BadInput, match=reason):
            saved.save_as("later")
        play(saved.game)
        assert reason in saved.finish()
        assert latest().game.decisions == 2
    assert set(saves_folder().iterdir()) == {slot.path, slot.backup}
    assert saved.finish() is None and len(load_records()) == 1


def test_a_home_that_is_a_file(home):
    home.write_text("", encoding="utf-8")
    assert "Not saved" in duel().autosave()
    assert slots() == load_records() == []


def test_two_copies_of_one_game_part_ways():
    saved_twice()
    first, second = latest(), latest()
    play(first.game, 1)
    assert first.autosave() is None
    assert "Another running copy" in second.autosave()
    assert first.autosave() is second.autosave() is None
    assert sorted(slot.label().decisions for slot in autosaves()) == [2, 3]


def test_finishing_in_one_copy_spares_the_others_save():
    saved_twice()
    first, second = latest(), latest()
    play(first.game, 1)
    first.autosave()
    play(second.game)
    second.finish()
    assert latest().game.decisions == 3


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b'"fortitude":10', b'"fortitude":19'),
    ],
)
def test_a_damaged_save_is_set_aside_and_the_last_good_one_offered(harm):
    _, slot = saved_twice()
    damaged = harm(slot.path.read_bytes())
    slot.path.write_bytes(damaged)
    saved = latest()
    assert saved.game.decisions == 1
    assert "damaged" in saved.notice and "last good save" in saved.notice
    assert saved.autosave() is None and autosaves() == [slot]
    (aside,) = saves_folder().glob("*.damaged-*")
    assert aside.read_bytes() == damaged and aside.name in saved.notice


def test_with_no_good_save_left_the_error_says_so():
    _, slot = saved_twice()
    for path in slot.files():
        path.write_bytes(b"\xff")
    with pytest.raises(BadInput, match="set aside"):
        latest()
    assert len(list(saves_folder().glob("*.damaged-*"))) == 2


def test_a_kill_between_the_two_renames_leaves_the_backup():
    _, slot = saved_twice()
    slot.path.replace(slot.backup)
    assert latest().game.decisions == 2


def test_a_reformatted_save_is_not_damaged():
    _, slot = saved_twice()
    pretty = json.dumps(json.loads(slot.path.read_bytes()), indent=2, ensure_ascii=False)
    slot.path.write_text(pretty, encoding="utf-8-sig")
    assert latest().game.decisions == 2


def test_a_newer_save_is_refused_by_name_and_left_alone():
    saved, slot = saved_twice()
    newer = b'{"format": 99, "anything": []}'
    for path in (named_slot("mine").path, slot.path):
        path.write_bytes(newer)
    with pytest.raises(TooNew, match=r"newer version of s3tui \(format 99"):
        latest()
    with pytest.raises(TooNew, match=named_slot("mine").path.name):
        saved.save_as("mine")
    saved.autosave()
    assert slot.path.read_bytes() == named_slot("mine").path.read_bytes() == newer


def test_kills_at_random_moments():
    script = Path(__file__).parents[2] / "benchmarks" / "kills.py"
    run = subprocess.run([sys.executable, script, "--kills", "3"], capture_output=True, text=True)
    assert run.stdout.startswith("3 of 3 kills left a sound save"), run.stdout + run.stderr


def test_a_saves_folder_that_cannot_be_entered(monkeypatch):
    saved, _ = saved_twice()

    def barred(call):
        def guarded(path, *args, **more):
            if str(path).startswith(f"{saves_folder()}{os.sep}"):
                raise PermissionError(errno.EACCES, "Permission denied")
            return call(path, *args, **more)

        return guarded

    monkeypatch.setattr(os, "stat", barred(os.stat))
    monkeypatch.setattr(Path, "open", barred(Path.open))
    assert "permission denied" in saved.autosave()
    for attempt in (latest, lambda: saved.save_as("mine")):
        with pytest.raises(BadInput, match="permission denied"):
            attempt()
    play(saved.game)
    saved.finish()
    assert len(load_records()) == 1


def test_old_autosaves_are_all_but_the_newest_and_the_gauntlets():
    duel(0, extra={"gauntlet": 1}).autosave()
    duel(0).save_as("mine")
    for decisions in (1, *[0] * RECENT):
        duel(decisions).autosave()
    assert [slot.label().decisions for slot in old_autosaves()] == [1]
