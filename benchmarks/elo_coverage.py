"""How often the 95% intervals of ratings hold the truth, in simulated runs over many scenarios.

No game is played. Each scenario favours one seat and each policy by a random amount, and a pair of
games shares its luck half of the time. The true ratings are those of an endless run. Exits with 1
if any coverage is more than three standard errors below 95%.
"""

import sys
from argparse import ArgumentParser
from itertools import combinations
from math import sqrt
from random import Random

from s3tui.arena.ratings import ELO, ratings
from s3tui.arena.statistics import Proportion
from s3tui.engine.chances import logistic

FIELDS = ((0, 0), (136, 0), (450, 0), (400, 250, 150, 0))
"""Each policy's strength in an even scenario, in Elo."""
RUNS = ((1, 100), (15, 2), (15, 10), (15, 100), (60, 4))
"""Scenarios, and games in each."""
ENDLESS = 10**9


def covered(field: tuple[int, ...], scenarios: int, games: int, rng: Random) -> float:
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


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials, rng, worst = parser.parse_args().trials, Random(1), 1.0
    error = sqrt(0.95 * 0.05 / trials)
    print(f"{trials} runs a figure; standard error {error:.1%}")
    print(f"{'Scenarios x games':24}" + "".join(f"{f'{n} x {games}':>10}" for n, games in RUNS))
    for field in FIELDS:
        found = [sum(covered(field, *run, rng) for _ in range(trials)) / trials for run in RUNS]
        print(f"{field!s:24}" + "".join(f"{each:>10.1%}" for each in found), flush=True)
        worst = min(worst, *found)
    return int(worst < 0.95 - 3 * error)


if __name__ == "__main__":
    sys.exit(main())
