"""The memory of one process over many campaign runs, which should stop growing.

The first runs fill the module-level caches of arithmetic. Growth after that means that something
outlives its fight. The collector runs only when it would anyway. It needs Linux or macOS.
"""

import sys
from argparse import ArgumentParser, Namespace

from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch, peak_megabytes
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--campaign", default="late-governor")
    parser.add_argument("--runs", type=int, default=80)
    parser.add_argument("--every", type=int, default=10, help="the runs between two rows")
    parser.add_argument("--policy", default="veteran", help="plays both sides")


def run(args: Namespace) -> None:
    campaign, policy = Library().find(args.campaign), load_policy(args.policy)
    heading("Runs", "Peak MB", "Allocated blocks", "CPU seconds")
    stopwatch = Stopwatch()
    for number in range(1, args.runs + 1):
        Game(campaign, seed=number - 1).play({"heroes": policy(), "foes": policy()})
        if number % args.every == 0 or number == args.runs:
            blocks = sys.getallocatedblocks()
            row(number, f"{peak_megabytes():.0f}", f"{blocks:,}", f"{stopwatch.seconds:.0f}")
