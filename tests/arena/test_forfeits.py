import time

import pytest

from s3tui.arena import games
from s3tui.arena.pool import Worker, WorkerLost, WorkerPool
from s3tui.arena.reopen import reopen
from s3tui.arena.report import report
from s3tui.arena.results import ArenaError, Batch
from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.replays import read_replay
from tests.arena.matches import own_backend, plan_of, played, played_by_workers, rogue


def row_of(run):
    return report(run).pairings[0]


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Raises", "RuntimeError: out of [31mideas entirely (rogues.py, line"),
        ("Quits", "SystemExit"),
        ("Interrupts", "KeyboardInterrupt"),
        ("Cheats", "count=99), which is not on offer"),
        ("Babbles", "chose ['coins'], which is not on offer"),
    ],
)
def test_a_fault_costs_that_game_and_no_other(name, error):
    plan, batch = plan_of("steady", rogue(name)), Batch(0, 0, 40)
    results = own_backend(plan).submit(batch).result()
    honest = own_backend(plan_of("steady", rogue("Honest"))).submit(batch).result()
    assert all(mine == fair for mine, fair in zip(results, honest, strict=True) if not mine.error)
    row = row_of(played(plan))
    assert 0 < row.forfeits == len(row.errors) < 20
    for forfeit in row.errors:
        assert (forfeit.policy, error in forfeit.error) == (rogue(name), True)
        assert forfeit.seed == plan.seed_of(plan.pairings()[0], forfeit.game - 1)


def test_a_failing_constructor_loses_every_game_and_few_errors_are_kept():
    row = row_of(played(plan_of(rogue("Stillborn"), "steady", games=40)))
    assert (row.losses, row.forfeits, len(row.errors), row.mean_rounds) == (40, 40, 20, None)
    assert "could not be created: ValueError: no weights" in row.errors[0].error


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Vanishes", "ended its process with exit status 3"),
        ("Stonewalls", "took more than 0.5 s to decide"),
        ("HangsInC", "took more than 0.5 s to decide"),
    ],
)
def test_losing_a_worker_costs_the_same_games_as_raising(name, error):
    row = row_of(played_by_workers(plan_of(rogue(name), "steady", games=4, timeout=0.5)))
    raising = row_of(played(plan_of(rogue("Raises"), "steady", games=4)))
    assert {forfeit.error for forfeit in row.errors} == {error}
    assert [m.game for m in row.errors] == [m.game for m in raising.errors]
    assert (row.score, row.rounds) == (raising.score, raising.rounds)


def test_a_game_that_killed_its_worker_reopens_up_to_the_fatal_decision():
    number = row_of(played(plan_of(rogue("Raises"), "steady"))).errors[0].game
    replay = read_replay(reopen(plan_of(rogue("Vanishes"), "steady"), number, Library()))
    assert "Vanishes forfeited: ended its process" in replay.note
    side = replay.game.position.ask.side
    assert getattr(replay, side) == rogue("Vanishes")
    assert sum(s.before.ask.side == side for s in replay.game.history if s.option) == 2


def test_a_policy_that_exits_as_it_is_imported_is_bad_input(tmp_path):
    (tmp_path / "gone.py").write_text("import os\nos._exit(0)\n", encoding="utf-8")
    with pytest.raises(BadInput, match=r"gone\.py:Gone` failed to load: it ended its process"):
        played_by_workers(plan_of("steady", f"{tmp_path / 'gone.py'}:Gone"))


def test_a_game_that_goes_on_for_ever_is_drawn(monkeypatch):
    monkeypatch.setattr(games, "MOST_DECISIONS", 1)
    row = row_of(played(plan_of("steady", "steady", games=4)))
    assert (row.draws, row.endings) == (4, {"unfinished": 4})


def test_a_fault_in_the_rules_is_never_blamed_on_a_policy(monkeypatch):
    monkeypatch.setattr(Game, "throw", lambda game: 1 / 0)
    with pytest.raises(ArenaError, match=r"the rules failed in game 1 \(seed \d+\): ZeroDivision"):
        played(plan_of("steady", "steady"))


def test_a_workers_last_words_are_heard_even_if_it_has_gone(monkeypatch):
    listen = Worker._listen

    def late(worker):
        worker._process.wait()
        time.sleep(0.2)
        listen(worker)

    monkeypatch.setattr(Worker, "_listen", late)
    with pytest.raises(BadInput, match="no policy `absent`"):
        WorkerPool(plan_of("steady", "absent", games=2))._load(Worker(quiet=True))


def test_a_hung_worker_ends_when_its_run_does(tmp_path):
    hangs = tmp_path / "hangs.py"
    hangs.write_text("import time\ntime.sleep(60)\n", encoding="utf-8")
    worker = Worker(quiet=True)
    try:
        with pytest.raises(WorkerLost):
            worker.ask((plan_of(f"{hangs}:Bot", "steady"), {}), timeout=0.1)
        assert worker._process.poll() is None
        worker._process.stdin.close()  # as the system does for a run that is killed
        assert worker._process.wait(20) != 0
    finally:
        worker.end()
