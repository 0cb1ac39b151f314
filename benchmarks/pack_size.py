"""How the time to load a pack grows with its size, when it is sound and when it is misspelt."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch
from s3tui.packs.library import Library
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource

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
    """Returns the time to load a pack, which must have the given number of faults."""
    source = PackSource(Path("grown.toml"), text)
    watch = Stopwatch()
    pack = Library(checking=source).load(source)
    seconds = watch.seconds
    assert len(pack.faults if isinstance(pack, Broken) else ()) == faults
    return seconds


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--entries", type=int, default=100, help="scenarios in the smallest pack")
    parser.add_argument("--repeats", type=int, default=3)


def run(args: Namespace) -> None:
    Library().pack("core")  # so that imports are not timed
    heading("Pack", "Scenarios", "kB", "CPU seconds", "Times the last")
    for label, blade in (("sound", "blade"), ("misspelt", "bald")):
        last = 0.0
        for size in (args.entries, args.entries * 10, args.entries * 100):
            text = 'format = 1\nid = "grown"\nname = "Grown"\n'
            text += "".join(BLOCK.format(n=n, blade=blade) for n in range(size))
            faults = 0 if label == "sound" else size
            seconds = min(cpu_seconds(text, faults) for _ in range(args.repeats))
            ratio = f"{seconds / last:.1f}" if last else ""
            row(label, size, len(text) // 1000, f"{seconds:.3f}", ratio)
            last = seconds
