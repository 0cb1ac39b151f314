from math import comb
from random import Random

import pytest

from s3tui.arena.ratings import ratings
from s3tui.arena.statistics import Proportion, verdict


def rate_of(*counts):
    """So many pairs with 0, 1, 2, 3 and 4 half-points."""
    rate = Proportion()
    for points, count in enumerate(counts):
        for _ in range(count):
            rate.add(points, 4)
    return rate


def test_wins_and_losses_give_the_agresti_coull_interval():
    assert rate_of(19, 0, 0, 0, 81).ci95 == pytest.approx((0.7213, 0.8757), abs=1e-4)


@pytest.mark.parametrize("games", [1, 5, 20, 100])
def test_exact_coverage_holds_for_short_runs_and_long_odds(games):
    intervals = [rate_of(games - wins, 0, 0, 0, wins).ci95 for wins in range(games + 1)]
    coverages = []
    for truth in (0.001, 0.02, 0.07, 0.16, 0.3, 0.5, 0.82, 0.99):
        coverage = sum(
            comb(games, wins) * truth**wins * (1 - truth) ** (games - wins)
            for wins, (low, high) in enumerate(intervals)
            if low <= truth <= high
        )
        coverages.append(coverage)
    assert min(coverages) > 0.93
    assert 0.95 < sum(coverages) / len(coverages) <= (1 if games < 20 else 0.99)


def test_a_clean_sweep_still_has_an_error():
    assert rate_of(0, 0, 0, 0, 10).ci95 == pytest.approx((0.679, 1), abs=1e-3)
    assert rate_of(10).ci95 == pytest.approx((0, 0.321), abs=1e-3)
    assert rate_of(0, 0, 10).ci95 == pytest.approx((0.361, 0.639), abs=1e-3)
    assert Proportion().ci95 == (0, 1)


def test_pairs_that_cancel_out_give_a_narrower_interval():
    split, swept = rate_of(10, 0, 80, 0, 10), rate_of(50, 0, 0, 0, 50)
    assert split.value == swept.value == 0.5
    assert split.ci95[1] - 0.5 < (swept.ci95[1] - 0.5) / 2


def sequential(pair):
    rate = Proportion()
    while not (found := verdict(rate, 0.05)):
        rate.add(pair(), 4)
    return found, rate.units


@pytest.mark.parametrize(("points", "expected"), [(0, "b"), (2, "even"), (4, "a")])
def test_the_sequential_test_ends_when_every_game_goes_the_same_way(points, expected):
    found, pairs = sequential(lambda: points)
    assert found == expected
    assert 5 < pairs < 100


@pytest.mark.parametrize(("truth", "expected"), [(0.5, "even"), (0.55, "a"), (0.45, "b")])
def test_the_sequential_test_is_seldom_wrong(truth, expected):
    rng = Random(1)

    def pair():
        return 2 * (rng.random() < truth) + 2 * (rng.random() < truth)

    assert sum(sequential(pair)[0] == expected for _ in range(100)) >= 90


def test_two_ratings_are_the_elo_difference_halved():
    (a, (low, high)), (b, _) = ratings(2, [(0, 1, rate_of(2500, 0, 0, 0, 7500))])
    assert (a, b) == pytest.approx((95.4, -95.4), abs=0.1)
    assert (high - low) / 2 == pytest.approx(3.93, abs=0.02)


def test_a_rating_does_not_shrink_with_the_number_of_scenarios():
    scenarios = [rate_of(0, 0, 3, 0, 2)] * 13 + [rate_of(0, 0, 4, 0, 1)] * 2  # 103 of 150
    (a, _), (b, _) = ratings(2, [(0, 1, score) for score in scenarios])
    assert a - b == pytest.approx(136.3, abs=0.1)


def test_ratings_stay_finite_and_ordered_when_every_game_is_won():
    sweep = rate_of(0, 0, 0, 0, 500)
    best, middle, worst = ratings(3, [(0, 1, sweep), (0, 2, sweep), (1, 2, sweep)])
    assert 2000 > best[0] > middle[0] > worst[0] > -2000
    assert best[1][0] < best[0] - 50


@pytest.mark.parametrize(("scenarios", "pairs"), [(1, 90), (15, 5), (60, 1)])
def test_error_bars_on_ratings_cover_the_truth(scenarios, pairs):
    rng, truth, covered = Random(2), (100, 20, -120), 0
    for _ in range(200):
        scores = []
        for a, b in [(0, 1), (0, 2), (1, 2)] * scenarios:
            chance = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            wins = sum(rng.random() < chance for _ in range(pairs))
            scores.append((a, b, rate_of(pairs - wins, 0, 0, 0, wins)))
        found = zip(ratings(3, scores), truth, strict=True)
        covered += sum(low <= elo <= high for (_, (low, high)), elo in found)
    assert 0.92 < covered / 600 < 0.98
