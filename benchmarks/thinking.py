"""How long a policy or a hint takes to decide, in CPU time, and in how much memory.

shipped  One process plays both sides of every shipped scenario and adventure, each freshly opened
         as in the app.
hard     The first decisions of the hardest legal content, each case in a process of its own.

The policy `hint` asks the coach. It needs Linux or macOS.
"""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import inf
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

import s3tui
from benchmarks.shared import hard_cases
from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch, peak_megabytes
from benchmarks.shared.scenarios import (
    pick,
)
from s3tui import Decision, Option
from s3tui.analysis.coach import advise
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy


def hinted(decision: Decision) -> Option:
    """Chooses what the coach advises."""
    return advise(decision.position).path[0]


def decision_times(game: Game, policy: str, most: float = inf) -> list[float]:
    """Plays both sides for up to `most` decisions, and returns the CPU seconds of each."""
    choose = hinted if policy == "hint" else load_policy(policy)().choose
    times: list[float] = []
    while game.outcome is None and len(times) < most:
        if decision := game.decision:
            watch = Stopwatch()
            option = choose(decision)
            times.append(watch.seconds)
            game.choose(option)
        else:
            game.throw()
    return times


def shipped(args: Namespace) -> None:
    """Prints the times of decisions in shipped content, by kind of scenario."""
    library = Library()
    scenarios = pick({s.id: s for s in (*library.scenarios, *library.adventures)}, args.scenario)
    for policy in args.policy:
        times: dict[str, list[float]] = defaultdict(list)
        for scenario in scenarios:
            kind = scenario.kind if scenario.system == "s3" else "companions"
            for seed in range(args.games):
                times[kind] += decision_times(Game(scenario, seed), policy)
        times["all"] = [time for taken in times.values() for time in taken]
        heading(f"`{policy}`", "Decisions", "Mean, ms", "95% within, ms", "Longest, ms")
        for kind, taken in times.items():
            figures = fmean(taken), quantiles(taken, n=20, method="inclusive")[-1], max(taken)
            row(kind, len(taken), *(round(1000 * seconds) for seconds in figures))
    print(f"\nPeak memory: {peak_megabytes():.0f} MB")


def hard_case(name: str, policy: str, decisions: int) -> tuple[float, float]:
    """Returns the longest of a hard case's first decisions, and the process's peak memory."""
    with TemporaryDirectory() as folder:
        game = Game(s3tui.load(name, [hard_cases.written(Path(folder), [name])]), 1)
    return max(decision_times(game, policy, decisions)), peak_megabytes()


def hard(args: Namespace) -> None:
    """Prints the longest decision and the peak memory in each hard case."""
    cases = hard_cases.scenarios()
    names = pick({name: name for name in cases}, args.scenario)
    heading("Case", "Policy", "Longest, s", "Peak, MB")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in names:
            for policy in args.policy:
                seconds, peak = pool.submit(hard_case, name, policy, args.decisions).result()
                row(f"`{name}`", f"`{policy}`", f"{seconds:.2f}", round(peak))


PARTS = {"shipped": shipped, "hard": hard}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--part", choices=PARTS, default="shipped")
    parser.add_argument("--policy", nargs="+", default=["master"])
    parser.add_argument("--scenario", nargs="+", default=[], help="only these scenarios or cases")
    parser.add_argument("--games", type=int, default=1, help="of each shipped scenario")
    parser.add_argument("--decisions", type=int, default=20, help="of each hard case")


def run(args: Namespace) -> None:
    PARTS[args.part](args)
