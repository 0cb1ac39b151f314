import shutil
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from s3tui.arena.report import report
from s3tui.arena.run import ArenaRun
from s3tui.arena.store import MOST_KEPT, find_run, play_and_keep, read_run, save_run
from s3tui.engine.errors import BadInput
from tests.arena.matches import ROGUES, own_backend, plan_of, played, rogue

SAMPLE = Path(__file__).with_name("run-format-1.json")


def finish(run, warn=pytest.fail):
    for _ in play_and_keep(run, own_backend(run.plan), warn):
        pass
    return run


def test_a_resumed_run_has_the_totals_of_an_unbroken_one():
    plan = plan_of("gambler", "steady", rogue("Raises"), games=13, balance=True)
    run = ArenaRun.of(plan)
    with closing(play_and_keep(run, own_backend(plan), pytest.fail)) as playing:
        while run.progress[0] < 5:
            next(playing)
    stored = find_run(pytest.fail)
    assert 5 <= stored.progress[0] < 39
    assert finish(stored).tallies == played(plan).tallies
    assert find_run(pytest.fail, unfinished_first=True).finished


def test_a_run_stored_in_format_1_still_resumes():
    run = read_run(SAMPLE)
    assert run.progress == (10, 20)
    (row,) = report(finish(run)).pairings
    assert (row.a, row.b, row.scenario, row.games) == ("gambler", "steady", "mirror", 20)


def test_a_run_is_found_by_its_plan():
    first, second = plan_of("steady", "gambler"), plan_of("steady", "random")
    save_run(ArenaRun.of(first))
    save_run(ArenaRun.of(second))
    assert find_run(pytest.fail, first).plan == first
    assert find_run(pytest.fail, replace(first, seed=9)) is None
    assert find_run(pytest.fail, replace(first, seed=9), any_seed=True).plan == first


def test_old_runs_are_dropped(home):
    plan = plan_of("steady", "gambler")
    for seed in range(MOST_KEPT + 2):
        save_run(ArenaRun.of(replace(plan, seed=seed)))
    assert len(list((home / "arena").iterdir())) == MOST_KEPT


def test_a_damaged_run_is_set_aside(home):
    save_run(ArenaRun.of(plan_of("steady", "gambler")))
    (path,) = (home / "arena").iterdir()
    path.write_bytes(path.read_bytes().replace(b'"checksum":', b'"checksum":7'))
    warnings = []
    assert find_run(warnings.append) is None
    assert "set aside" in warnings[0]


def test_a_run_that_cannot_be_stored_is_still_played(home):
    home.write_text("a file where the folder should be", encoding="utf-8")
    warnings = []
    assert finish(ArenaRun.of(plan_of("steady", "gambler")), warnings.append).finished
    assert ["cannot be resumed" in warning for warning in warnings] == [True]


def test_an_edited_policy_cannot_finish_an_old_run(tmp_path):
    file = Path(shutil.copy(ROGUES, tmp_path))
    plan = plan_of("steady", f"{file}:Honest")
    plan.check()
    file.write_text("class Honest: ...", encoding="utf-8")
    with pytest.raises(BadInput, match="has changed since this run began"):
        plan.check()
