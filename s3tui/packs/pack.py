"""Loads one pack from its source."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from s3tui.engine.entries import Fault, Prose, Scenario, Spec
from s3tui.engine.errors import BadInput
from s3tui.engine.system import System
from s3tui.engine.text import counted
from s3tui.packs.assembly import link
from s3tui.packs.linker import PLAYABLE, Shelf, tables_of
from s3tui.packs.narration import Narration, read_narration
from s3tui.packs.patches import PATCHES, PATCHES_WITHIN, Patch, RawPack
from s3tui.packs.problems import Broken, Problem
from s3tui.packs.scalars import found
from s3tui.packs.scopes import Scope
from s3tui.packs.shapes import keys_of
from s3tui.packs.source import PackSource
from s3tui.packs.walker import FAILED, Spelled, Walker
from s3tui.packs.words import KeyPath, fold, id_fault, one_line, quoted
from s3tui.systems import load_system

FORMAT = 1
CORE = "core"


class Header(Spec, frozen=True, kw_only=True):
    """The keys at the top of a pack."""

    format: int
    """The version of the pack format: 1."""
    id: str
    """What other packs and the command line call this one."""
    name: str
    """What players see."""
    description: Prose = ""
    """A line or two on what it holds."""
    system: str = "s3"
    """The rule system of everything in the pack."""
    depends: tuple[str, ...] = ()
    """The IDs of the packs whose entries this one uses."""
    listed: bool = True
    """With `false`, its scenarios and fighters serve only its puzzles, and no menu offers them."""


class Pack(Struct, frozen=True, kw_only=True):
    """A loaded pack: its header, entries, narration and patches."""

    id: str
    name: str
    description: str
    system: str
    depends: tuple["Pack", ...]
    listed: bool
    path: Path
    shelf: Shelf
    narration: Narration
    written: tuple[tuple[KeyPath, Any], ...]
    """Every table that the pack itself writes out, with its place."""
    skipped: tuple[Problem, ...]
    raw_pack: RawPack
    patches: tuple[Patch, ...] = ()
    """The patches that this pack makes."""
    in_force: tuple[Patch, ...] = ()
    """The patches with which it was built, in order: to any pack, and within any scenario."""
    unverified: bool = False
    """Whether one of its edits found nothing to change, which another pack's patch may explain."""

    def lineage(self, seen: set[str]) -> Iterator["Pack"]:
        """Yields all the packs that this one depends on, and then this one.

        Packs whose IDs are in `seen` are left out, and the IDs of the others are added to it.
        """
        if self.id not in seen:
            seen.add(self.id)
            for dependency in self.depends:
                yield from dependency.lineage(seen)
            yield self

    @property
    def doubts(self) -> list[Fault]:
        """The warnings for `pack check`. They are found on request, so loading stays quick."""
        system = load_system(self.system)
        return [
            Fault((*trail, *path), message)
            for trail, table in self.written
            for path, message in (*getattr(table, "doubts", tuple)(), *system.doubts(table))
        ]

    @property
    def patch_notes(self) -> list[str]:
        """A line of text for each patch that this pack makes or receives."""
        notes = [f"patches {patch.target}{patch.summary.detail}" for patch in self.patches]
        for patch in self.in_force:
            if patch.owner == self.id != patch.by:
                notes.append(str(patch.summary).removeprefix(f"{self.id}/"))
        return notes

    def scope_of(self, scenario: Scenario) -> Scope:
        """The scope inside one of the pack's scenarios. If it has no patches, `within` is empty."""
        return Scope.outermost(self.in_force).entering(self.raw_pack, scenario.id)

    def shelves_within(self, scenario: Scenario) -> list[Shelf]:
        """The entries of the packs in `depends`, and then its own, as they are in a scenario."""
        scope = self.scope_of(scenario)
        packs = (*self.depends, self)
        return [scope.shelf(pack.raw_pack) if scope.within else pack.shelf for pack in packs]

    def entries(self, table: str) -> list[Any]:
        """Returns the loaded entries of one table, or an empty list if the pack has none."""
        return [built.value for built in self.shelf.get(table, {}).values()]

    @property
    def scenarios(self) -> list[Scenario]:
        return self.entries("scenarios")

    @property
    def adventures(self) -> list[Scenario]:
        return self.entries("adventures")

    @property
    def campaigns(self) -> list[Scenario]:
        return self.entries("campaigns")

    @property
    def playables(self) -> list[Scenario]:
        """The pack's scenarios, adventures and campaigns."""
        return [found for table in PLAYABLE for found in self.entries(table)]

    @property
    def contents(self) -> str:
        """A summary of what the pack holds, such as "2 weapons, 1 scenario"."""
        counts = [
            f"{len(held)} {table.removesuffix('s') if len(held) == 1 else table}"
            for table, held in self.shelf.items()
            if held
        ]
        if self.narration:
            counts.append(f"{counted(len(self.narration), 'key')} of narration")
        if self.patches:
            counts.append(counted(len(self.patches), "patch", "patches"))
        return ", ".join(counts) or "no entries"

    def playable(self, name: str) -> Scenario | None:
        """The scenario, adventure or campaign with this ID, if the pack has one."""
        shelves = (self.shelf.get(table, {}) for table in PLAYABLE)
        return next((shelf[fold(name)].value for shelf in shelves if fold(name) in shelf), None)


def playable_ids(source: PackSource) -> set[str]:
    """The folded IDs of the scenarios, adventures and campaigns of a pack that is not yet built."""
    tables = (source.data.get(table) for table in PLAYABLE)
    return {fold(name) for table in tables if isinstance(table, dict) for name in table}


def load_pack(
    source: PackSource, dependency: Callable[[str], Pack], patches: Sequence[Patch] = ()
) -> Pack | Broken:
    """Builds a pack from its source, with `patches` applied, or returns all of its faults.

    `dependency` gives another pack by ID, or raises `BadInput`.
    """
    data = source.data
    faults = _format_faults(data)
    if not data and source.legible:
        faults.append(Fault((), "the pack is empty; `s3tui pack new` starts one"))
    if faults:
        # What else is wrong with a newer pack cannot be known.
        return Broken(source.path, tuple(source.locate(faults)))
    pack = _load(source, dependency, patches, faults) if data else None
    if pack and not faults and not source.problems:
        return pack
    return Broken(source.path, (*source.problems, *source.locate(faults), *source.skipped))


def _format_faults(data: dict[str, Any]) -> list[Fault]:
    """A fault if the pack's `format` is a version that cannot be read here."""
    version = data.get("format", FORMAT)
    if type(version) is not int or version == FORMAT:
        return []
    if version > FORMAT:
        newer = f"format {found(version)} is from a newer version of s3tui"
        return [Fault(("format",), f"{newer}; this one reads format {FORMAT}, so upgrade it")]
    return [Fault(("format",), f"there is no format {found(version)}; write `format = {FORMAT}`")]


def _load(
    source: PackSource,
    dependency: Callable[[str], Pack],
    patches: Sequence[Patch],
    faults: list[Fault],
) -> Pack | None:
    """Builds as much of a pack as it can, and adds what is wrong to `faults`.

    Returns None if the pack's system or dependencies cannot be loaded.
    """
    if (legible := source.header()) is None:
        return None
    data = legible | source.data
    try:
        named = data.get("system", "s3")
        system = load_system(one_line(fold(str(named)).replace("_", "-")))
    except BadInput as error:
        faults.append(Fault(("system",), str(error)))
        return None
    walker = Walker(system)
    walker.faults = faults
    header = _read_header(walker, data, source)
    tables = _raw_tables(walker, data)
    wanted = header.get("depends", ())
    depends = None if wanted is FAILED else _load_dependencies(system, wanted, dependency, faults)
    if depends is None:
        return None
    name = header["id"] if isinstance(header.get("id"), str) else ""
    raw_pack = RawPack(name, system, tables, tuple(pack.raw_pack for pack in depends))
    seen: set[str] = set()
    ancestors = [each for pack in depends for each in pack.lineage(seen)]
    linked = link(
        raw_pack,
        {pack.id: pack.shelf for pack in depends},
        source,
        {pack.id: pack.patches for pack in ancestors},
        patches,
    )
    shelf = linked.shelf
    faults += linked.faults
    narration: Narration = {}
    if "narration" in data:
        shelves = [shelf, *(pack.shelf for pack in depends)]
        if system.id == "s3":
            # Its heroes, with their gear, can enter any scenario.
            with suppress(BadInput):  # this may be the core pack itself
                shelves.append(dependency(CORE).shelf)
        whole = source.legible and not linked.faults
        narration = read_narration(walker, data["narration"], shelves, whole)
    return Pack(
        id=name,
        name=header.get("name", ""),
        description=header.get("description", ""),
        system=system.id,
        depends=depends,
        listed=header.get("listed", True),
        path=source.path,
        shelf=shelf,
        narration=narration,
        written=linked.written,
        skipped=tuple(source.skipped),
        raw_pack=raw_pack,
        patches=linked.patches,
        in_force=linked.in_force,
        unverified=linked.unverified,
    )


def _read_header(walker: Walker, data: dict[str, Any], source: PackSource) -> dict[str, Any]:
    """Reads as much of the header as it can, so that the rest of the pack is still checked."""
    header = {}
    examples = {"format": FORMAT, "id": '"my-pack"', "name": '"My Pack"'}
    for name, key in keys_of(Header).items():
        if name in data:
            header[name] = walker.read(key.shape, data[name], (name,))
        elif key.required and not source.unread(name):
            walker.fail((name,), f"missing; put `{name} = {examples[name]}` at the top of the pack")
    if header.get("format", FORMAT) not in (FORMAT, FAILED):
        walker.faults += _format_faults(header)
    if isinstance(header.get("id"), str) and (fault := id_fault(header["id"])):
        walker.fail(("id",), fault)
    if header.get("name") == "":
        walker.fail(("name",), "this cannot be empty")
    return header


def _raw_tables(walker: Walker, data: dict[str, Any]) -> dict[str, Spelled]:
    """A pack's unbuilt entries, by table. Unknown keys and clashing IDs are faults."""
    names = list(tables_of(walker.system))
    known = [*keys_of(Header), "narration", PATCHES, PATCHES_WITHIN, *names]
    tables = {}
    for key, value in data.items():
        if key not in known:
            fix = walker.suggest(key, known) or f"; the tables are {', '.join(names)}"
            walker.fail((key,), f"unknown key {quoted(key)}{fix}")
        elif key in names and isinstance(value, dict):
            tables[key] = walker.spelled(value, (key,))
        elif key in names:
            walker.fail((key,), f"expected `[{key}.ID]` tables, not {found(value)}")
    for index, table in enumerate(PLAYABLE):
        for name, (typed, _) in tables.get(table, {}).items():
            if any(name in tables.get(earlier, {}) for earlier in PLAYABLE[:index]):
                walker.fail((table, typed), f"{quoted(typed)} clashes with a scenario's ID")
    return tables


def _load_dependencies(
    system: System, names: tuple[str, ...], dependency: Callable[[str], Pack], faults: list[Fault]
) -> tuple[Pack, ...] | None:
    """Loads the packs that `names` lists. If any fails, adds to `faults` and returns None."""
    packs = []
    for index, name in enumerate(names):
        try:
            pack = dependency(name)
            if pack.system != system.id:
                raise BadInput(f"`{pack.id}` is for `{pack.system}`, and this is for `{system.id}`")
            packs.append(pack)
        except BadInput as error:
            faults.append(Fault(("depends", index), str(error)))
    return tuple(packs) if len(packs) == len(names) else None
