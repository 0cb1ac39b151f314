"""Random keys, clicks and resizes on every screen. It fails if any raises an exception."""

import traceback
from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import cycle

from benchmarks.shared.printing import heading, row
from s3tui.packs.library import Library
from tests.ui.monkey import games, menu_items, rampage

VISIT = 100
"""The steps taken each time that the app is opened."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)


def run(args: Namespace) -> None:
    screens: Counter[str] = Counter()
    failures = 0
    library = Library()
    starts = games([*library.adventures, *library.scenarios])
    openings = [opening for pair in zip(starts, cycle(menu_items())) for opening in pair]
    for seed in range(args.seed, args.seed + max(1, args.steps // VISIT)):
        try:
            screens += rampage(library, openings[seed % len(openings)], seed, VISIT)
        except Exception:
            failures += 1
            print(f"Failed: --seed {seed} --steps {VISIT}\n{traceback.format_exc(-4)}")

    heading("Screen", "Steps")
    for name, steps in screens.most_common():
        row(name, steps)
    print(f"\n{screens.total()} steps on {len(screens)} screens")
    if failures:
        raise SystemExit(f"{failures} visits raised an exception.")
