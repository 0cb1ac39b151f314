"""How the arena's time grows with games and shrinks with jobs, start-up aside.

Exits with 1 if two jobs give less than 1.7 times one, or if ten times the games take more than
twelve times as long. It needs two idle cores.
"""

import sys
from argparse import ArgumentParser

from arena_runs import arena


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000)
    games = parser.parse_args().games
    runs = []
    for count, jobs in (games // 10, 1), (games, 1), (games, 2):
        runs.append(arena("steady", "steady", "--games", count, "--jobs", jobs))
        print(f"{count:>9,} games, --jobs {jobs}: {runs[-1]['seconds']:6.2f} s", flush=True)
    short, alone, together = runs
    growth, gain = alone["seconds"] / short["seconds"], alone["seconds"] / together["seconds"]
    same = alone["pairings"] == together["pairings"]
    print(f"Ten times the games take {growth:.1f} times as long.")
    print(f"Two jobs are {gain:.2f} times as fast, with {'the same' if same else 'OTHER'} results.")
    return int(growth > 12 or gain < 1.7 or not same)


if __name__ == "__main__":
    sys.exit(main())
