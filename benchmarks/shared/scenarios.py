"""Choosing the scenarios that a benchmark plays."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

from s3tui import BadInput
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library

T = TypeVar("T")
ROOT = Path(__file__).parents[2]
PROVING_GROUND = ROOT / "tests" / "data" / "proving-ground.toml"
FRESH = ROOT / "benchmarks" / "fresh.toml"
HELD_OUT = ROOT / "benchmarks" / "held-out.toml"


def add_scenario_flags(parser: ArgumentParser, pack: str | Path = "core") -> None:
    """Declares `--pack` and `--scenario`, which `chosen_scenarios` reads."""
    parser.add_argument("--pack", default=str(pack), help="a built-in pack's ID, or a TOML file")
    parser.add_argument("--scenario", nargs="+", default=[], help="only these of the pack")


def pack_scenarios(pack: str | Path) -> list[Scenario]:
    """Returns the scenarios of a built-in pack, given its ID, or of a TOML file."""
    if Path(pack).suffix != ".toml":
        return list(Library().pack(str(pack)).scenarios)
    library = Library([Path(pack)])
    (found,) = (each for each in library.packs if each.path in library.extra)
    return list(found.scenarios)


def chosen_scenarios(args: Namespace, kinds: Collection[str] | None = None) -> list[Scenario]:
    """Returns the scenarios that the flags ask for, among those of the given kinds."""
    offered = {s.id: s for s in pack_scenarios(args.pack) if kinds is None or s.kind in kinds}
    if not offered:
        raise BadInput(f"`{args.pack}` has no scenario that this benchmark can play")
    return pick(offered, args.scenario)


def pick(offered: dict[str, T], names: Collection[str]) -> list[T]:
    """Returns the named scenarios, or all that are offered if none is named."""
    for name in names:
        if name not in offered:
            raise BadInput(f"`{name}` is not one of: {', '.join(offered)}")
    return [offered[name] for name in names or offered]
