"""Speed side by side with another checkout, in alternating runs by CPU time.

Both checkouts run the same `s3tui` commands on the same packs, each in a fresh process. Times
include start-up, which also has a row of its own. A match is timed by the decision, because other
rules may give games of another length. A ratio above 1 means that this checkout is faster.
It needs Linux or macOS.
"""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from statistics import median

from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import children_cpu_seconds, s3tui_command, scratch_home
from benchmarks.shared.scenarios import (
    HELD_OUT,
    PROVING_GROUND,
    add_scenario_flags,
    chosen_scenarios,
)
from s3tui import BadInput

GAMES = {"random": 200, "veteran": 60, "tactician": 6}
"""The games of each skirmish that each policy plays in one run."""
WORKLOADS = (*GAMES, "solver", "start-up")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--against",
        metavar="PYTHON",
        default=sys.executable,
        help="the other checkout's Python (default: this one, which shows the noise)",
    )
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=WORKLOADS)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each workload on each side")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    add_scenario_flags(parser, HELD_OUT)


def workload_words(workload: str, args: Namespace) -> list[object]:
    """Returns the arguments of the `s3tui` command that does a workload."""
    if workload == "solver":
        return ["solve", "mirror", "--pack", PROVING_GROUND]
    if workload == "start-up":
        policy, games, fights = "random", 1, chosen_scenarios(args, ["combat"])[:1]
    else:
        policy, fights = workload, chosen_scenarios(args, ["combat"])
        games = max(1, round(GAMES[workload] * args.scale))
    words: list[object] = ["arena", policy, policy, "--fixed-seats", "--games", games]
    words += ["--seed", 1, "--jobs", 1]
    if args.pack.endswith(".toml"):
        words += ["--pack", args.pack]
    for fight in fights:
        words += ["--scenario", f"{fight.pack}/{fight.id}"]
    return words


def cost(python: str, words: list[object], by_decision: bool) -> float:
    """Runs a command, and returns its CPU seconds, in all or for each decision."""
    with scratch_home():
        before = children_cpu_seconds()
        command = s3tui_command(*words, "--json", python=python)
        finished = subprocess.run(command, capture_output=True, text=True)
        seconds = children_cpu_seconds() - before
    if finished.returncode:
        raise SystemExit(f"`{' '.join(command)}` failed:\n{finished.stderr}")
    decisions: int = json.loads(finished.stdout)["decisions"] if by_decision else 1
    return seconds / decisions


def run(args: Namespace) -> None:
    if shutil.which(args.against) is None:
        raise BadInput(f"`{args.against}` is not a program; give the other checkout's Python")
    heading("Workload", "This checkout", "The other", "Speed ratio: median", "Range")
    for workload in args.only:
        words, by_decision = workload_words(workload, args), workload in GAMES
        ours: list[float] = []
        theirs: list[float] = []
        sides = [(sys.executable, ours), (args.against, theirs)]
        for _ in range(args.rounds):
            for python, costs in sides:
                costs.append(cost(python, words, by_decision))
            sides.reverse()  # so that a drift in the machine's speed favours neither
        ratios = [other / this for this, other in zip(ours, theirs, strict=True)]
        cells = [
            f"{1 / seconds:,.0f} decisions/s" if by_decision else f"{seconds:.2f} s"
            for seconds in (median(ours), median(theirs))
        ]
        row(workload, *cells, f"{median(ratios):.2f}", f"{min(ratios):.2f}–{max(ratios):.2f}")
