"""The scores of the policy and the agent that the guides build, from the guides' own code.

The policy plays `veteran`. The agent is trained first, which needs the `train` extra, and plays
`steady` in the skirmishes that it did not train on. Seats are swapped.
"""

import runpy
from argparse import ArgumentParser, Namespace
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.shared.matches import add_match_flags, play_match
from benchmarks.shared.processes import Stopwatch
from benchmarks.shared.scenarios import (
    add_scenario_flags,
    chosen_scenarios,
)
from tools.guides import save_files


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--guide", choices=("policy", "agent"), default="policy")
    add_scenario_flags(parser)
    add_match_flags(parser, games=20)


def run(args: Namespace) -> None:
    fights = chosen_scenarios(args, ["combat"])
    policies = ["counter.py:Counter", "veteran"]
    with TemporaryDirectory() as folder, chdir(folder):
        save_files(args.guide, Path())
        if args.guide == "agent":
            watch = Stopwatch()
            trained_on = runpy.run_path("train.py")["FIGHTS"]
            print(f"Trained in {watch.seconds:.0f} CPU seconds")
            fights = [fight for fight in fights if fight.id not in trained_on]
            policies = ["agent.py:Agent", "steady"]
        print(play_match(policies, fights, args))
