"""The workshop's commands and screens, on a usual pack and on one ten times its size.

Commands are timed as whole processes, and screens from a key until the app is at rest. The trial
games that the editor plays in the background are left out.
"""

import asyncio
import resource
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.pack_size import BLOCK
from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch, scratch_home
from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.ui.headless.app import SettlingApp
from s3tui.ui.s3.screens.editor import screen

USUAL_SCENARIOS = 25
BOSS = """
[fighters.boss-{n}]
name = "Boss {n}"
fortitude = 12
skills = {{ melee = 8 }}
weapons = ["core/glaive"]
traits = ["phase-{n}", "core/firebox"]

[traits.phase-{n}]
name = "Phase {n}"
effects = [{{ when = "bloodied", do = [{{ lose = "phase-{n}" }}, {{ heal = 3 }}] }}]
"""
COMMANDS = (
    "pack add grown.toml",
    "pack show flood",
    "pack show grown --html grown.html",
    "screenshot flood --pack grown.toml --out flood.svg",
    "arena steady steady --scenario flood --games 20 --balance",
    "pack disable grown",
    "pack enable grown",
)
SCREENS = (
    ("Workshop", "end up up up enter", "WorkshopScreen"),
    ("Packs", "down down enter", "PacksScreen"),
    ("Table", "escape down down enter", "TableScreen"),
    ("Copy a fight", "escape home down enter", "Search"),
    ("Open the editor", "f l o o d enter", "EditorScreen"),
    ("First edit", "down down down down down enter down right", "EditorScreen"),
    ("Another edit", "right", "EditorScreen"),
    ("Undo", "u", "EditorScreen"),
    ("Pick a fighter", "up enter", "Search"),
    ("Type a letter", "g", "Search"),
)
"""Each step, with the keys that lead to it from the one before, and the screen that it ends on."""


def pack_text(scale: int) -> str:
    """A pack of small fights and one boss fight, all of which grow with `scale`."""
    zones = [f'{{ name = "Z{n}", links = ["z{n - 1}"] }}' for n in range(1, min(12, 3 * scale))]
    foes = ", ".join(f'"boss-{n}"' for n in range(4 * scale))
    events = ", ".join(
        f'{{ round = {n + 2}, text = "Water.", do = [{{ change = "z1", water = true }}] }}'
        for n in range(3 * scale)
    )
    return "\n".join(
        [
            'format = 1\nid = "grown"\nname = "Grown"\ndepends = ["core"]',
            *(BLOCK.format(n=n, blade="blade") for n in range(USUAL_SCENARIOS * scale)),
            *(BOSS.format(n=n) for n in range(4 * scale)),
            '[scenarios.flood]\nname = "Flood"\nkind = "combat"\nheroes = ["iron-heron"]',
            f"foes = [{foes}]\nevents = [{events}]",
            f'zones = [{{ name = "Z0" }}, {", ".join(zones)}]',
        ]
    )


def command_seconds(folder: Path) -> Iterator[tuple[str, float]]:
    """Runs each command in the folder, and yields its CPU seconds."""
    for command in COMMANDS:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        words = [sys.executable, "-m", "s3tui", *command.split()]
        subprocess.run(words, cwd=folder, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        yield command, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


async def screen_seconds() -> dict[str, float]:
    """Goes through the screens, and returns the CPU seconds of the last key of each step."""
    seconds = {}
    async with SettlingApp(Library()).run_test() as pilot:
        for name, keys, screen_class in SCREENS:
            *first, last = keys.split()
            await pilot.press(*first)
            watch = Stopwatch()
            await pilot.press(last)
            seconds[name] = watch.seconds
            if type(pilot.app.screen).__name__ != screen_class:
                raise SystemExit(f"The keys for `{name}` no longer lead to it.")
    return seconds


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--scale", type=int, default=10, help="how many times larger")


def run(args: Namespace) -> None:
    screen.QUIET_SECONDS = 3600  # so that no trial game starts
    columns = []
    # The first pass only warms the imports and the built-in packs.
    for scale in (1, 1, args.scale):
        with scratch_home():
            home().mkdir(exist_ok=True)
            (home() / "grown.toml").write_text(pack_text(scale), encoding="utf-8")
            columns.append(dict(command_seconds(home())) | asyncio.run(screen_seconds()))
    heading("CPU seconds", "Usual", f"{args.scale} times")
    for name, usual in columns[1].items():
        row(" ".join(name.split()[:4]), f"{usual:.2f}", f"{columns[2][name]:.2f}")
