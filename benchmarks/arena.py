"""How the arena's time and memory grow with games, and what a second job gains.

`steady` plays the mirror duel. Times are by the clock and leave out start-up, so this needs two
idle cores. Memory is sampled ten times a second. It fails if two jobs change the results.
"""

import json
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from tempfile import TemporaryFile

import psutil

from benchmarks.shared.matches import (
    Report,
)
from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import s3tui_command
from benchmarks.shared.scenarios import (
    PROVING_GROUND,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=200_000, help="in the longer runs")


def watch_match(games: int, jobs: int) -> Report:
    """Runs the `arena` command, prints its time and peak memory, and returns its report."""
    command = s3tui_command("arena", "steady", "steady", "--scenario", "mirror", "--json")
    command += [f"--pack={PROVING_GROUND}", "--seed=1", f"--games={games}", f"--jobs={jobs}"]
    parent = worker = 0
    with TemporaryFile() as output:
        process = psutil.Popen(command, stdout=output)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                parent = max(parent, process.memory_info().rss)
                for child in process.children():
                    worker = max(worker, child.memory_info().rss)
            time.sleep(0.1)
        if process.returncode:
            raise SystemExit(f"The arena ended with status {process.returncode}.")
        output.seek(0)
        report: Report = json.load(output)
    row(f"{games:,}", jobs, f"{report['seconds']:.2f}", round(parent / 1e6), round(worker / 1e6))
    return report


def run(args: Namespace) -> None:
    heading("Games", "Jobs", "Seconds", "Parent's peak, MB", "A worker's peak, MB")
    short = watch_match(max(2, args.games // 10), jobs=1)
    alone = watch_match(args.games, jobs=1)
    together = watch_match(args.games, jobs=2)
    print(f"\nTen times the games take {alone['seconds'] / short['seconds']:.1f} times as long.")
    print(f"Two jobs are {alone['seconds'] / together['seconds']:.2f} times as fast.")
    if alone["pairings"] != together["pairings"]:
        raise SystemExit("Two jobs gave other results than one.")
