"""How long `master` thinks, in how much memory, and how long `solve` takes.

`master` plays both sides of every shipped scenario and adventure in one process, each game on a
freshly opened scenario as in the app. Exits with 1 if a target is missed. Needs Linux or macOS.
"""

import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from statistics import fmean, quantiles
from time import perf_counter

from arena_runs import PROVING_GROUND

from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy

MOST_MS, MOST_MB, MOST_SOLVE_SECONDS = 300, 300, 2


def milliseconds(scenario: Scenario, policy: str, seed: int) -> list[float]:
    game, player, times = Game(scenario, seed), load_policy(policy)(), []
    while game.outcome is None:
        if decision := game.decision:
            began = perf_counter()
            option = player.choose(decision)
            times.append(1000 * (perf_counter() - began))
            game.choose(option)
        else:
            game.throw()
    return times


def solve_seconds(name: str) -> float:
    """The whole command, start-up included."""
    began = perf_counter()
    command = [sys.executable, "-m", "s3tui", "solve", name, "--pack", str(PROVING_GROUND)]
    subprocess.check_output(command)
    return perf_counter() - began


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="of each scenario")
    parser.add_argument("--policy", default="master")
    parser.add_argument("--every", type=int, default=1, help="play only every so many scenarios")
    args = parser.parse_args()
    library = Library()
    times: dict[str, list[float]] = defaultdict(list)
    for scenario in (*library.scenarios, *library.adventures)[:: args.every]:
        for seed in range(args.games):
            taken = milliseconds(scenario, args.policy, seed)
            times[scenario.kind if scenario.system == "s3" else "companions"] += taken
    times["all"] = [time for taken in times.values() for time in taken]
    p95 = {kind: quantiles(taken, n=20)[-1] for kind, taken in times.items()}
    for kind, taken in times.items():
        figures = f"mean {fmean(taken):6.1f} ms, 95% under {p95[kind]:4.0f} ms"
        print(f"{kind:11} {len(taken):6} decisions, {figures}, longest {max(taken):5.0f} ms")
    megabytes = peak_megabytes()
    print(f"peak memory {megabytes:.0f} MB")
    solves = {name: solve_seconds(name) for name in ("mirror", "uneven")}
    for name, seconds in solves.items():
        print(f"solve {name}: {seconds:.2f} s")
    quick = p95["all"] < MOST_MS and max(solves.values()) < MOST_SOLVE_SECONDS
    return 0 if quick and megabytes < MOST_MB else 1


if __name__ == "__main__":
    sys.exit(main())
