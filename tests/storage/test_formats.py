"""Files as format 1 wrote them. Never write the samples again: players have files like these."""

import shutil
from pathlib import Path

import pytest

from s3tui.engine.events import Thrown
from s3tui.modes.gauntlet import from_extra
from s3tui.storage.old_files import prepare_home
from s3tui.storage.progress import GauntletScore, best_scores
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay
from s3tui.storage.settings import Settings, load_settings
from tests.storage.playing import open_old_save, play

SAMPLES = Path(__file__).with_name("format-1")


def install(name, folder):
    folder.mkdir(parents=True)
    shutil.copy(SAMPLES / name, folder)
    prepare_home(pytest.fail)


def test_a_save_from_within_a_linked_fight():
    saved = open_old_save((SAMPLES / "save.json").read_bytes())
    game = saved.game
    assert (game.seed, game.decisions) == (2**64 - 1, 4)
    assert (saved.opponent, saved.delegated) == ("gambler", {"Heron"})
    assert [at.activity.scenario.id for at in (*game.waiting, game.position)] == [
        "errand",
        "market",
    ]
    assert play(game).outcome.ending == "home"


def test_a_gauntlets_save():
    saved = open_old_save((SAMPLES / "gauntlet-save.json").read_bytes())
    run = from_extra(saved.extra)
    assert (run.stage, run.wins, run.score, run.bodies[0].fortitude) == ("bout", 1, 30, 8)
    assert play(saved.game).outcome


def test_a_replay():
    replay = read_replay(SAMPLES / "replay.json")
    assert (replay.foes, replay.game.outcome.ending) == ("gambler", "home")
    assert any(type(event) is Thrown for step in replay.game.history for event in step.events)


def test_a_record(home):
    install("record.json", home / "records")
    (record,) = load_records()
    assert (record.scenario, record.result, int(record.seed)) == ("yard/errand", "Won", 2**64 - 1)


def test_settings(home):
    install("settings.json", home)
    assert load_settings() == Settings(
        theme="light",
        ascii=True,
        animation=False,
        auto_defence=True,
        real_coins=True,
        opponent="master",
        keys={"hint": "t"},
        tutorial_seen=True,
    )


def test_best_scores(home):
    install("gauntlet.json", home)
    assert best_scores() == [GauntletScore(30, 1, ("Heron",), "1", retired=True)]
