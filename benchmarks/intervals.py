"""How often the arena's 95% intervals, of scores and of ratings, hold the true value.

scores    Each trial is a match on the proving ground, whose exact values are known.
adjusted  The same with `--adjust-luck`, by the arena's own estimates and by meaningless ones. Each
          figure is followed by the mean error of the adjusted score, in points.
ratings   Each trial is simulated. A scenario favours one seat and each policy by a random amount,
          and a pair of games shares its luck half of the time. The truth is an endless run's.

It fails if any coverage is more than three standard errors below 95%.
"""

from argparse import ArgumentParser, Namespace
from itertools import combinations
from math import sqrt
from random import Random

from msgspec.structs import replace

from benchmarks.shared.intervals import Proportion, mean_text
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import (
    PROVING_GROUND,
)
from s3tui.analysis.judge import EstimatorFinder, luck_estimators
from s3tui.arena.games import GameRunner
from s3tui.arena.heartbeat import SLOTS
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.ratings import ELO, ratings
from s3tui.arena.results import Batch
from s3tui.arena.tally import Tally
from s3tui.engine.chances import logistic
from s3tui.packs.library import Library
from tests.arena.estimators import noisy_estimator

EXACT = {
    ("mirror", "steady", "steady"): 0.492472,
    ("mirror", "gambler", "steady"): 0.822788,
    ("mirror", "steady", "gambler"): 0.155918,
    ("uneven", "gambler", "steady"): 0.548469,
    ("uneven", "steady", "gambler"): 0.065935,
}
"""The heroes' score, by scenario, heroes' policy and foes' policy."""
CASES = (
    ("mirror", "steady", "steady", True),
    ("uneven", "steady", "gambler", True),
    ("mirror", "gambler", "steady", False),
    ("uneven", "gambler", "steady", False),
)
"""Each has a scenario, two policies, and whether their seats are fixed."""
Case = tuple[str, str, str, bool]
LENGTHS = (10, 50, 300)


def score_coverage(
    case: Case, games: int, trials: int, find_estimator: EstimatorFinder | None = None
) -> tuple[float, list[float]]:
    """Returns the share of matches whose interval holds the exact score, and each one's error.

    With `find_estimator`, the scores are adjusted for luck by its estimates.
    """
    scenario, a, b, fixed = case
    truth = EXACT[scenario, a, b]
    if not fixed:
        truth = (truth + 1 - EXACT[scenario, b, a]) / 2
    setup = setups([Library([PROVING_GROUND]).find(scenario)])
    plan = Plan(
        entrants=entrants([a, b]),
        setups=setup,
        games=games,
        seed=0,
        fixed_seats=fixed,
        adjust_luck=find_estimator is not None,
    )
    runner = GameRunner(plan, [0.0] * SLOTS)
    runner.find_estimator = find_estimator
    covered, errors = 0, []
    for trial in range(trials):
        runner.plan = replace(plan, seed=games * trials + trial)
        tally = Tally()
        tally.count(plan, plan.pairings()[0], runner.play(Batch(0, 0, games)))
        score = tally.headline(self_play=False, adjusted=plan.adjust_luck)
        low, high = score.ci95
        covered += low <= truth <= high
        errors.append(score.hits / score.tries - truth)
    return covered / trials, errors


def name_of(case: Case) -> str:
    """Returns the title of a case's row."""
    scenario, a, b, fixed = case
    return f"{scenario}, {a} v {b}, {'fixed' if fixed else 'swapped'}"


FIELDS = ((0, 0), (136, 0), (450, 0), (400, 250, 150, 0))
"""Each policy's strength in an even scenario, in Elo."""
RUNS = ((1, 100), (15, 2), (15, 10), (15, 100), (60, 4))
"""Scenarios, and games in each."""
ENDLESS = 10**9


def rating_coverage(field: tuple[int, ...], scenarios: int, games: int, rng: Random) -> float:
    """Simulates one run, and returns the share of its ratings whose interval holds the truth."""
    seen, endless = [], []
    for _ in range(scenarios):
        seat, strengths = rng.gauss(0, 1), [elo / ELO + rng.gauss(0, 0.4) for elo in field]
        for a, b in combinations(range(len(field)), 2):
            first, second = (logistic(strengths[a] - strengths[b] + s) for s in (seat, -seat))
            score = Proportion()
            for _ in range(games // 2):
                luck = rng.random()
                again = 1 - luck if rng.random() < 0.5 else rng.random()
                score.add(2 * (luck < first) + 2 * (again < second), 4)
            seen.append((a, b, score))
            truth = Proportion()
            truth.add(round(ENDLESS * (first + second) / 2), ENDLESS)
            endless.append((a, b, truth))
    found = zip(ratings(len(field), seen), ratings(len(field), endless), strict=True)
    return sum(low <= elo <= high for (_, (low, high)), (elo, _) in found) / len(field)


def score_table(trials: int) -> list[float]:
    """Prints the coverage of scores, and returns every figure."""
    figures = []
    heading("Match", *(f"{games} games" for games in LENGTHS))
    for case in CASES:
        found = [score_coverage(case, games, trials)[0] for games in LENGTHS]
        row(name_of(case), *(f"{each:.1%}" for each in found))
        figures += found
    return figures


def adjusted_table(trials: int) -> list[float]:
    """Prints the coverage and mean error of scores adjusted for luck, and returns each coverage."""
    figures = []
    heading("Match", "Estimates", *(f"{games} games" for games in LENGTHS))
    for estimates, find_estimator in ("the arena's", luck_estimators()), ("noise", noisy_estimator):
        for case in CASES:
            cells = []
            for games in LENGTHS:
                coverage, errors = score_coverage(case, games, trials, find_estimator)
                cells.append(f"{coverage:.1%}, {mean_text([100 * error for error in errors])}")
                figures.append(coverage)
            row(name_of(case), estimates, *cells)
    return figures


def rating_table(trials: int) -> list[float]:
    """Prints the coverage of ratings, and returns every figure."""
    rng, figures = Random(1), []
    heading("Elo; scenarios × games", *(f"{count} × {games}" for count, games in RUNS))
    for field in FIELDS:
        found = [
            sum(rating_coverage(field, *size, rng) for _ in range(trials)) / trials for size in RUNS
        ]
        row(field, *(f"{each:.1%}" for each in found))
        figures += found
    return figures


PARTS = {"scores": score_table, "adjusted": adjusted_table, "ratings": rating_table}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--part", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--trials", type=int, default=1000, help="for each figure")


def run(args: Namespace) -> None:
    error = sqrt(0.95 * 0.05 / args.trials)
    print(f"{args.trials} trials a figure; standard error {error:.1%}")
    worst = min(figure for part in args.part for figure in PARTS[part](args.trials))
    if worst < 0.95 - 3 * error:
        raise SystemExit(f"An interval held the truth only {worst:.1%} of the time.")
