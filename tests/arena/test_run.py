import pytest
from msgspec.structs import replace

from s3tui.arena.report import report
from s3tui.arena.results import Batch
from s3tui.arena.run import ArenaRun, Scheduler
from s3tui.engine.errors import BadInput
from tests.arena.matches import own_backend, plan_of, played, played_by_workers, rogue


@pytest.mark.parametrize(
    ("heroes", "foes", "scenario", "exact"),
    [
        ("steady", "steady", "mirror", 0.492472),
        ("gambler", "steady", "mirror", 0.822788),
        ("steady", "gambler", "uneven", 0.065935),
        ("gambler", "gambler", "uneven", 0.315233),
    ],
)
def test_results_agree_with_the_exact_table(heroes, foes, scenario, exact):
    run = played(plan_of(heroes, foes, scenario=scenario, games=500, fixed_seats=True))
    (row,) = report(run).pairings
    assert row.score == pytest.approx(exact, abs=3 * (exact * (1 - exact) / 500) ** 0.5)
    assert row.wins + row.draws + row.losses == row.games == 500
    assert row.heroes.value == row.score


def test_swapping_seats_cancels_an_uneven_scenario():
    (row,) = report(played(plan_of("steady", rogue("Honest"), scenario="uneven"))).pairings
    assert (row.score, row.wins) == (0.5, row.losses)
    assert row.heroes.value < 0.35


def test_a_policy_against_itself_plays_no_game_twice():
    plan = plan_of("steady", "steady")
    assert len({plan.seed_of(plan.pairings()[0], game) for game in range(40)}) == 40
    assert [entrant.name for entrant in plan.entrants] == ["steady", "steady#2"]


def test_totals_are_the_same_at_any_number_of_jobs():
    plan = plan_of("random", "gambler", rogue("Whimsical"), games=31)
    tallies = played(plan).tallies
    assert [tally.games for tally in tallies] == [31] * 3
    assert played_by_workers(plan, jobs=2).tallies == tallies
    assert played(plan_of("random", "gambler", games=31, seed=2)).tallies[0] != tallies[0]


def test_batches_that_finish_out_of_order_stop_at_the_same_pair():
    plan = plan_of("gambler", "steady", games=400, sprt=0.03)
    run, backend = ArenaRun.of(plan), own_backend(plan)
    scheduler = Scheduler(run)
    for start in (300, 100, 200, 0):
        batch = Batch(0, start, start + 100)
        assert run.tallies[0].games == 0
        scheduler.collect(batch, backend.submit(batch).result(), 1)
        scheduler.count()
    assert run.tallies == played(plan).tallies
    assert run.tallies[0].verdict == "a"
    assert run.tallies[0].games < 200
    assert not scheduler.held


def test_a_stalled_batch_does_not_let_results_pile_up():
    scheduler = Scheduler(ArenaRun.of(plan_of("steady", "steady", games=10**6)))
    scheduler.next_batch(1)
    while batch := scheduler.next_batch(1):
        scheduler.collect(batch, [], 1)
        scheduler.count()
    assert len(scheduler.held) < 50


def test_a_round_robin_is_ranked_and_its_cross_table_adds_up():
    figures = report(played(plan_of("steady", "gambler", rogue("Honest"), games=100)))
    best, *others = figures.standings[0].ratings
    assert (best.policy, best.games) == ("gambler", 200)
    for other in others:
        assert best.ci95[0] > other.ci95[1]
        assert best.against[other.policy] + other.against["gambler"] == pytest.approx(1)


def test_a_sweep_plays_each_value_as_set_would():
    key = "heroes.0.fortitude"
    swept = played(plan_of("steady", "steady", settings=[(key, ["2", "20"])], games=60))
    weak, strong = report(swept).pairings
    assert weak.heroes.ci95[1] < strong.heroes.ci95[0]
    alone = played(plan_of("steady", "steady", settings=[(key, ["20"])], games=60))
    assert alone.tallies == [replace(swept.tallies[1], trace=bytearray())]


def test_a_sweep_past_the_limit_is_refused_at_once():
    values = list(map(str, range(1, 100)))
    with pytest.raises(BadInput, match="limit is 2000"):
        plan_of("steady", "steady", settings=[("a", values), ("b", values)])
