"""The arena's peak memory as a run grows. Exits with 1 if any process passes 150 MB.

Needs `psutil`, which comes with the `cluster` extra. Memory is sampled ten times a second.
"""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil
from arena_runs import command

LIMIT = 150


def peaks(policy: str, scenario: str, games: int) -> tuple[float, float]:
    """Of the parent and of its one worker, in MB."""
    parent = worker = 0
    with TemporaryDirectory() as home:
        run = psutil.Popen(
            command(policy, policy, "--scenario", scenario, "--games", games, "--jobs", 1),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"S3TUI_HOME": home},
        )
        while run.poll() is None:
            with suppress(psutil.Error):
                parent = max(parent, run.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in run.children())])
            time.sleep(0.1)
    if run.returncode:
        sys.exit(f"the arena ended with status {run.returncode}")
    return parent / 1e6, worker / 1e6


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--policy", default="steady")
    parser.add_argument("--scenario", default="mirror")
    args = parser.parse_args()
    most = 0.0
    for games in (args.games // 100, args.games // 10, args.games):
        parent, worker = peaks(args.policy, args.scenario, max(1, games))
        print(f"{games:>10,} games   parent {parent:5.1f} MB   worker {worker:5.1f} MB", flush=True)
        most = max(most, parent, worker)
    return int(most > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
