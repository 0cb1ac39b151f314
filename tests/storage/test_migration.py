"""A data folder as format 2 wrote it. Never write the sample again: players have such folders."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from s3tui.cli import main
from s3tui.storage import migration, table_state
from s3tui.storage.heroes import HeroDraft, saved_builds
from s3tui.storage.old_files import prepare_home
from s3tui.storage.progress import GauntletScore, best_scores, puzzle_results
from s3tui.storage.records import load_journal, load_records
from s3tui.storage.saves import latest, reopen
from s3tui.storage.settings import load_settings
from s3tui.storage.slots import old_autosaves, slots
from tests.storage.playing import duel, play

SAMPLE = Path(__file__).with_name("format-2") / "home.tar.xz"
DUEL = "saves/auto-815bcd98ef93.json"
RUN = "saves/auto-c6c8733eb979.json"


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.unpack_archive(SAMPLE, home, filter="data")


def contents():
    return (
        sorted((slot.title, slot.label.decisions) for slot in slots()),
        [(record.scenario, record.opponent) for record in load_records()],
        [(seat.name, seat.tallies) for seat in table_state.characters("s3")],
        puzzle_results(),
        best_scores(),
    )


WHOLE = (
    [("Before the lock", 12), ("Mirror match", 2), ("The Late Governor", 12)],
    [("proving-ground/mirror", "adept"), ("late-governor/late-governor", "veteran")],
    [("Guard", {"fortitude": 4}), ("Guard", {}), ("Priest", {"breath": 1})],
    {"puzzles/eyes-on-the-roof": True},
    [GauntletScore(45, 2, ("Lark",), "3", retired=True)],
)


def test_everything_is_brought_over_and_outlives_the_old_files(home, capsys):
    prepare_home(pytest.fail)
    assert (home / "old-files" / RUN).exists() and not (home / "saves").exists()
    for folder in ("old-files", "replays"):
        shutil.rmtree(home / folder)
    assert contents() == WHOLE
    assert "The company: " in load_journal(load_records()[1]).beats[0].text
    run = next(slot for slot in slots() if slot.automatic and slot.label.lengthy)
    saved = reopen(run)
    assert (saved.opponent, saved.game.seed) == ("tactician", 20260301)
    assert play(saved.game, 5).decisions == 17 and saved.autosave() is None
    assert [build.name for build in saved_builds()[0]] == ["Lark"]
    assert HeroDraft().recover(pytest.fail).name == "Lark the Younger"
    assert load_settings(pytest.fail).keys == {"hint": "t"}
    assert main(["records", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    campaign = next(each for each in report["campaigns"] if each["runs"])
    assert (campaign["id"], campaign["open_rank"]) == ("late-governor/late-governor", 1)
    assert [record["score"] for record in report["records"]][1:] == [1]
    assert report["puzzles"] == ["puzzles/eyes-on-the-roof"]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("step", ["put_character", "write_save", "put_record", "unused_path"])
def test_a_kill_at_any_step_loses_and_doubles_nothing(home, monkeypatch, step):
    shutil.rmtree(home / "replays")  # which makes it quick
    real, calls = getattr(migration, step), count()

    def dying(*args):
        result = real(*args)
        if next(calls) in (1, 3, 6, 11):
            raise Killed
        return result

    monkeypatch.setattr(migration, step, dying)
    kills = 0
    while (home / "saves").exists():
        try:
            prepare_home(pytest.fail)
        except Killed:
            kills += 1
    assert kills and contents() == WHOLE


def test_a_damaged_save_gives_way_to_its_backup_and_a_newer_one_stays(home):
    shutil.rmtree(home / "replays")
    (home / RUN).write_bytes((home / RUN).read_bytes()[:5000])
    (home / DUEL).write_bytes(b'{"format": 99}')
    warnings = []
    prepare_home(warnings.append)
    assert latest().game.decisions == 11
    assert sorted("set aside" in warning for warning in warnings) == [False, True]
    assert sorted(path.name for path in (home / "saves").iterdir()) == [
        "auto-815bcd98ef93.json",
        "auto-c6c8733eb979.json.damaged-1",
    ]


def test_an_old_campaign_is_never_tidied_away_and_a_namesake_is_kept(home):
    shutil.rmtree(home / "replays")
    duel().save_as("Before the lock")
    prepare_home(pytest.fail)
    for _ in range(5):
        duel(0).autosave()
    assert [slot.title for slot in old_autosaves(slots())] == ["Mirror match"]
    assert {"Before the lock", "Before the lock (2)"} <= {slot.title for slot in slots()}
