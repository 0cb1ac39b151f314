"""The first release, as `tests/released` records it. Its files were written by that release.

Never write them again, and never take a line out: players and programs rely on them.
"""

import shutil
from pathlib import Path
from random import Random

import pytest

from s3tui.arena.store import find_run, play_and_keep
from s3tui.modes.gauntlet import from_extra
from s3tui.storage.heroes import saved_builds
from s3tui.storage.old_files import prepare_home
from s3tui.storage.progress import best_scores
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import reopen
from s3tui.storage.settings import load_settings
from s3tui.storage.slots import autosaves
from s3tui.storage.table_state import characters
from s3tui.systems import system_ids
from tests import surface
from tests.arena.matches import own_backend
from tests.storage.playing import named, play

RELEASED = Path(__file__).with_name("released")


def pinned(name):
    return set((RELEASED / f"{name}.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture
def old_home(home):
    shutil.unpack_archive(RELEASED / "home.tar.xz", home, filter="data")
    prepare_home(pytest.fail)


@pytest.mark.parametrize("part", ["exports", "states", "shipped", "commands"])
def test_nothing_that_programs_use_has_gone(part):
    assert pinned(part) - set(getattr(surface, part)()) == set()


def test_the_environment_takes_the_same_arguments():
    pytest.importorskip("pettingzoo")
    assert pinned("environment") - set(surface.environment()) == set()


def test_no_json_key_has_gone(old_home, tmp_path):
    keys = surface.json_keys(tmp_path, RELEASED.with_name("data"))
    assert pinned("json_keys") - set(keys) == set()


def test_saves_open_and_play_on_from_every_phase_they_passed(old_home):
    tags, phases, rng = set(), set(), Random(1)
    for slot in autosaves():
        game = reopen(slot).game
        for entry in game.history:
            tags |= {event.__struct_config__.tag for event in entry.events}
            at = entry.after
            if (phase := (type(at.activity), at.phase)) not in phases:
                phases.add(phase)
                if at.ask:
                    at.activity.presenter.prompt(at.state, at.ask)
                    at.after(at.ask.options[-1], [])
                elif at.dice:
                    at.landed(tuple(die.read(die.cast(rng)) for die in at.dice), [])
        before = game.decisions
        assert play(game, 15).outcome or game.decisions == before + 15
    assert (len(tags), len(phases)) == (78, 124)


def test_records_and_their_replays(old_home):
    records = load_records(pytest.fail)
    assert len(records) == 10
    for record in records:
        outcome = read_replay(replay_of(record)).game.outcome
        assert (outcome.score, outcome.ending) == (record.score, record.ending)


def test_a_gauntlet_its_hero_and_its_scores(old_home):
    saved = reopen(named("Gauntlet"))
    (build,), warnings = saved_builds()
    assert (build.name, warnings) == ("Heron", [])
    assert [hero.id for hero in from_extra(saved.extra).heroes] == [build.id]
    assert play(saved.game).outcome
    assert [score.score for score in best_scores(pytest.fail)] == [30]


def test_settings_and_the_table(old_home):
    assert load_settings(pytest.fail).keys == {"hint": "t"}
    assert {characters(system)[0].name for system in system_ids()} == {"Wren"}


def test_an_interrupted_arena_run_resumes(old_home):
    run = find_run(pytest.fail)
    done, total = run.progress
    assert 0 < done < total
    for _ in play_and_keep(run, own_backend(run.plan), pytest.fail):
        pass
    assert run.progress == (total, total)
    assert find_run(pytest.fail, unfinished_first=True).finished  # it replaced its own file
