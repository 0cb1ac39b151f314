"""How often the arena's 95% intervals hold the proving ground's exact values.

Each trial is a whole run with a seed of its own. Exits with 1 if any coverage is more than three
standard errors below 95%.
"""

import sys
from argparse import ArgumentParser
from math import sqrt

from arena_runs import PROVING_GROUND
from msgspec.structs import replace

from s3tui.arena.games import GameRunner
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.results import Batch
from s3tui.arena.tally import Tally
from s3tui.packs.library import Library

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


def coverage(case: tuple[str, str, str, bool], games: int, trials: int) -> float:
    scenario, a, b, fixed = case
    truth = EXACT[scenario, a, b]
    if not fixed:
        truth = (truth + 1 - EXACT[scenario, b, a]) / 2
    setup = setups([Library([PROVING_GROUND]).find(scenario)])
    plan = Plan(entrants=entrants([a, b]), setups=setup, games=games, seed=0, fixed_seats=fixed)
    runner, covered = GameRunner(plan, [0.0] * 4), 0
    for trial in range(trials):
        runner.plan = replace(plan, seed=games * trials + trial)
        tally = Tally()
        tally.count(plan, plan.pairings()[0], runner.play(Batch(0, 0, games)))
        low, high = tally.score.ci95
        covered += low <= truth <= high
    return covered / trials


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--games", type=int, nargs="+", default=[10, 50, 300])
    args = parser.parse_args()
    error, worst = sqrt(0.95 * 0.05 / args.trials), 1.0
    print(f"{args.trials} runs a figure; standard error {error:.1%}")
    print(" " * 40 + "".join(f"{games:>6} games" for games in args.games))
    for case in CASES:
        found = [coverage(case, games, args.trials) for games in args.games]
        name = f"{case[0]}, {case[1]} v {case[2]}, {'fixed' if case[3] else 'swapped'}"
        print(f"{name:40}" + "".join(f"{each:>12.1%}" for each in found), flush=True)
        worst = min(worst, *found)
    return int(worst < 0.95 - 3 * error)


if __name__ == "__main__":
    sys.exit(main())
