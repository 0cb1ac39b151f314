"""Throws random keys, clicks and resizes at every screen. None may raise an exception.

python benchmarks/monkey.py [--steps N] [--seed N]
"""

import os
import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from s3tui.packs.library import Library

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.ui.monkey import games, menu_items, rampage

VISIT = 100


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    screens: Counter[str] = Counter()
    failures = 0
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["S3TUI_HOME"] = home
        library = Library()
        starts = games([*library.adventures, *library.scenarios])
        openings = [opening for pair in zip(starts, cycle(menu_items())) for opening in pair]
        for seed in range(arguments.seed, arguments.seed + arguments.steps // VISIT):
            try:
                screens += rampage(library, openings[seed % len(openings)], seed, VISIT)
            except Exception:
                failures += 1
                print(f"Failed: --seed {seed} --steps {VISIT}\n{traceback.format_exc(-4)}")
    for name, steps in screens.most_common():
        print(f"{steps:>7}  {name}")
    print(f"{screens.total()} steps on {len(screens)} screens, {failures} exceptions")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
