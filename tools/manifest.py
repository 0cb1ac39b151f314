"""Adds new stored names to `tests/storage/manifest.txt`: python -m tools.manifest

A line is a part, a path within it, and then `= default` for a field that may be left out or
`: value` for a fixed value. No line names a class, so classes can be renamed freely.
"""

import re
import sys
from collections.abc import Collection, Iterator
from enum import EnumType
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import FieldInfo, fields

from s3tui.arena import store
from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Auto
from s3tui.modes import gauntlet
from s3tui.modes.table.s3.figures import Condition
from s3tui.packs.pack import Header
from s3tui.packs.puzzle import Puzzle
from s3tui.storage import migration, replays, save_rows
from s3tui.storage.progress import GauntletScore
from s3tui.storage.records import Record, StoryText
from s3tui.storage.settings import Settings
from s3tui.storage.stored_game import StoredEntry, event_union
from s3tui.storage.upgrades import UPGRADES
from s3tui.systems import load_system, system_ids
from s3tui.systems.s3.effects import Effect, Word, first_key

MANIFEST = Path(__file__).parents[1] / "tests" / "storage" / "manifest.txt"


def stored_names() -> set[str]:
    """The manifest's lines for everything that today's code can store."""
    names: set[str] = set()
    parts: dict[str, Any] = {
        "arena run": get_type_hints(store.read_run)["return"],
        "gauntlet": get_type_hints(gauntlet.from_extra)["return"],
        "record": Record,
        "replay": replays.ReplayFile,
        "save": save_rows.Save,
        "scores": migration.ScoresFile,
        "score": GauntletScore,
        "journal": StoryText,
        "settings": Settings,
        "step": StoredEntry,
        "table": migration.TableFile,
        "table/s3/condition": Condition,
        "pack": Header,
        "pack/puzzles": Puzzle,
        "puzzles": migration.SolvedFile,
    }
    for system in map(load_system, system_ids()):
        parts |= {f"pack/{system.id}/{table}": spec for table, spec in system.tables.items()}
        names |= {f"table parties.{system.id}.tallies.{tally.id}" for tally in system.tallies}
        for kind, activity in system.activities.items():
            parts[f"pack/{system.id}/{kind}-scenario"] = activity.scenario_type
            parts[f"{system.id}/{kind}/state"] = activity.state_type
            resting = [phase for phase, stage in activity.stages.items() if type(stage) is not Auto]
            names |= {f"{system.id}/{kind}/phase {phase}" for phase in resting}
    parts |= {f"pack/s3/word-{first_key(word)}": word for word in Word.members}
    parts["pack/s3/effect"] = Effect
    parts["event"] = event_union()
    listed = [Scenario, *(shape for part, shape in parts.items() if part.startswith("pack/"))]
    for part, shape in parts.items():
        lines = names_in(shape, "", [other for other in listed if other is not shape])
        names |= {f"{part} {line.removeprefix('.')}" for line in lines}
    return names


def names_in(hint: Any, path: str, listed: Collection[type] = ()) -> Iterator[str]:
    """Yields a manifest line for each field and fixed value within a type, under `path`.

    The structs in `listed` are left out, since their fields have lines elsewhere.
    """
    origin, args = get_origin(hint), get_args(hint)
    if origin is Literal:
        yield from (f"{path}: {value}" for value in args)
    elif isinstance(hint, EnumType):
        yield from (f"{path}: {member.value}" for member in hint)
    elif isinstance(hint, Meta):
        for listing in ("aliases", "registered"):
            yield from (f"{path}: {name}" for name in (hint.extra or {}).get(listing, ()))
    elif isinstance(hint, type) and "members" in vars(hint):
        pass  # each has its lines as a part of its own
    elif origin is None and isinstance(hint, type) and issubclass(hint, Struct):
        config = hint.__struct_config__
        if hint in listed:
            return
        if config.tag is not None:
            yield (path := f"{path}.{config.tag}")
        for index, field in enumerate(fields(hint)):
            here = f"{path}.{index if config.array_like else field.encode_name}"
            yield here + _default(field)
            yield from names_in(field.type, here, [*listed, hint])
    else:
        for arg in args:
            yield from names_in(arg, path, listed)


def _default(field: FieldInfo) -> str:
    """The ` = default` that ends a field's line, or an empty string if it is required."""
    if field.required:
        return ""
    value = field.default if field.default_factory is NODEFAULT else field.default_factory()
    # A struct's own fields have their lines, and it may gain more.
    plain = isinstance(value, str | int | float | None)
    return f" = {msgspec.json.encode(value).decode() if plain else '...'}"


def faults(kept: Collection[str], names: Collection[str]) -> list[str]:
    """The changes that would stop stored data from opening, and that no upgrade step covers."""
    present = {name.partition(" = ")[0] for name in names}
    gone = [name for name in kept if name not in names and name not in present]
    old = {name.partition(" = ")[0] for name in kept}
    parents = {_parent(name) for name in old if ": " not in name} - {"event"}
    needed = [
        name
        for name in names
        if name not in kept and not re.search(" = |: |/phase ", name) and _parent(name) in parents
        if not name.startswith("table parties.")
    ]
    return [
        f"`{name}` {fault}"
        for found, fault in ((gone, "has gone or changed"), (needed, "needs a default"))
        for name in sorted(found)
        if not _retired(name)
    ]


def _parent(name: str) -> str:
    """A stored name without its last step, which names the thing that holds it."""
    return re.split(r"[. ](?=[^. ]*$)", name)[0]


def _retired(name: str) -> bool:
    """Whether an upgrade step covers the removal of a stored name.

    A pack's keys are never retired, since they are in files that we cannot upgrade.
    """
    return not name.startswith("pack") and any(
        re.match(rf"{re.escape(f'{step.part} {old}')}($|[.: ])", name)
        for step in UPGRADES
        for old in step.retires
    )


def kept_names() -> set[str]:
    """The lines that the manifest file holds now."""
    return set(MANIFEST.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    kept, names = kept_names(), stored_names()
    if found := faults(kept, names):
        sys.exit("\n".join([*found, "Undo that, or add a step to s3tui/storage/upgrades.py."]))
    MANIFEST.write_text("\n".join(sorted(kept | names)) + "\n", encoding="utf-8", newline="\n")
    print(f"{len(names - kept)} added")
