"""Loads packs of growing size, to see whether the time grows in step.

python benchmarks/pack_size.py [--entries 100] [--repeats 3]
"""

import time
from argparse import ArgumentParser
from pathlib import Path

from s3tui.packs.library import Library
from s3tui.packs.problems import Broken
from s3tui.packs.source import Source

BLOCK = """
[weapons.blade-{n}]
name = "Blade {n}"
skill = "melee"
damage = 2

[fighters.guard-{n}]
name = "Guard {n}"
fortitude = 8
skills = {{ melee = 8, evasion = 5 }}
weapons = ["{blade}-{n}"]

[fighters.captain-{n}]
extends = "guard-{n}"
fortitude = 10

[scenarios.fight-{n}]
name = "Fight {n}"
kind = "combat"
heroes = ["captain-{n}"]
foes = [{{ fighter = "guard-{n}", count = 3 }}]
"""


def cpu_seconds(text: str, faults: int) -> float:
    source = Source(Path("grown.toml"), text)
    started = time.process_time()
    pack = Library(checking=source).load(source)
    seconds = time.process_time() - started
    assert len(pack.faults if isinstance(pack, Broken) else ()) == faults
    return seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100, help="scenarios in the smallest pack")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    Library().pack("core")  # so that imports are not timed
    print("pack      scenarios         kB  CPU seconds  times the last")
    for label, blade in (("sound", "blade"), ("misspelt", "bald")):
        last = 0.0
        for size in (args.entries, args.entries * 10, args.entries * 100):
            text = 'format = 1\nid = "grown"\nname = "Grown"\n'
            text += "".join(BLOCK.format(n=n, blade=blade) for n in range(size))
            faults = 0 if label == "sound" else size
            seconds = min(cpu_seconds(text, faults) for _ in range(args.repeats))
            ratio = f"{seconds / last:.1f}" if last else ""
            print(f"{label:<9} {size:>9} {len(text) // 1000:>10} {seconds:>12.3f} {ratio:>15}")
            last = seconds


if __name__ == "__main__":
    main()
