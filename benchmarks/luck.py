"""The games and the CPU time that `--adjust-luck` needs for the same interval as a plain match.

Each match is played twice on the same seeds, with the flag and without it. The games needed are
the ratio of the two scores' variances, within each scenario, as in a long run. The CPU needed is
that ratio times the ratio of the two runs' CPU times, without start-up. Below 1, the flag saves.
The intervals come from resampling the pairs of games, and leave out any noise in the timing.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch
from benchmarks.shared.scenarios import HELD_OUT, add_scenario_flags, chosen_scenarios
from s3tui import BadInput
from s3tui.arena.games import GameRunner, collect_seldom
from s3tui.arena.heartbeat import SLOTS
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.results import Batch
from s3tui.arena.tally import Tally
from s3tui.engine.entries import Scenario

RESAMPLES = 1000
LEAST_GAMES = 8


class Pair(NamedTuple):
    """The mean score of a pair of games, as played and with its luck taken out."""

    played: float
    adjusted: float


def play(plan: Plan) -> tuple[list[Tally], float]:
    """Plays a plan of one pairing. Returns a tally for each pair of games, and the CPU seconds."""
    runner = GameRunner(plan, [0.0] * SLOTS)
    watch = Stopwatch()
    results = runner.play(Batch(0, 0, plan.games))
    seconds = watch.seconds
    tallies = []
    for start in range(0, plan.games, 2):
        tally = Tally()
        tally.count(plan, plan.pairings()[0], results[start : start + 2])
        if tally.forfeits:
            raise SystemExit(f"A game was forfeited: {tally.forfeits[0].error}")
        tallies.append(tally)
    return tallies, seconds


def spread(scores: Sequence[float]) -> float:
    """Returns the sum of the squares by which scores differ from their mean."""
    mean = fmean(scores)
    return sum((score - mean) ** 2 for score in scores)


def games_needed(scenarios: Sequence[Sequence[Pair]]) -> float:
    """Returns the adjusted scores' variance over the plain scores', or infinity if that is 0."""
    played = sum(spread([pair.played for pair in pairs]) for pairs in scenarios)
    adjusted = sum(spread([pair.adjusted for pair in pairs]) for pairs in scenarios)
    return adjusted / played if played else float("inf")


def measure(policy: str, scenarios: Sequence[Scenario], args: Namespace) -> None:
    """Prints one policy's row."""
    seconds = {False: 0.0, True: 0.0}
    found: list[list[Pair]] = []
    for index, scenario in enumerate(scenarios):
        # The second run finds the process's caches warm, so the two take turns to go first.
        for adjust_luck in (True, False) if index % 2 else (False, True):
            plan = Plan(
                entrants=entrants([policy, args.against]),
                setups=setups([scenario]),
                games=args.games - args.games % 2,
                seed=args.seed,
                timeout=float("inf"),
                adjust_luck=adjust_luck,
            )
            tallies, taken = play(plan)
            seconds[adjust_luck] += taken
            if adjust_luck:
                found.append([pair_of(tally, plan) for tally in tallies])
    rng = Random(args.seed)
    resampled = [
        games_needed([rng.choices(pairs, k=len(pairs)) for pairs in found])
        for _ in range(RESAMPLES)
    ]
    low, *_, high = quantiles(resampled, n=40)
    ratio, cost = games_needed(found), seconds[True] / seconds[False]
    row(
        f"`{policy}`",
        2 * sum(map(len, found)),
        f"{ratio:.2f} ({low:.2f}–{high:.2f})",
        f"{cost:.2f}",
        f"{ratio * cost:.2f} ({low * cost:.2f}–{high * cost:.2f})",
    )


def pair_of(tally: Tally, plan: Plan) -> Pair:
    """Returns the scores that the arena would report for a tally of one pair of games."""
    self_play = plan.self_play(plan.pairings()[0])
    played, adjusted = tally.headline(self_play), tally.headline(self_play, adjusted=True)
    return Pair(played.hits / played.tries, adjusted.hits / adjusted.tries)


def configure(parser: ArgumentParser) -> None:
    """Declares the benchmark's flags."""
    parser.add_argument("--policy", nargs="+", default=["veteran", "tactician"])
    parser.add_argument("--against", default="veteran", metavar="POLICY")
    parser.add_argument("--games", type=int, default=24, help="for each scenario")
    parser.add_argument("--seed", type=int, default=1)
    add_scenario_flags(parser, HELD_OUT)


def run(args: Namespace) -> None:
    """Prints what the flag needs, as a ratio to a plain match, for each policy."""
    if args.games < LEAST_GAMES:
        raise BadInput(f"a variance needs {LEAST_GAMES} games or more in each scenario")
    scenarios = chosen_scenarios(args, ["combat", "mounted", "chase"])
    collect_seldom()
    heading(f"Against `{args.against}`", "Games", "Games needed", "CPU a game", "CPU needed")
    for policy in args.policy:
        measure(policy, scenarios, args)
