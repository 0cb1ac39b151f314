"""Turns loaded entries back into pack data, with every default left out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from s3tui.engine.entries import Entry, Scenario
from s3tui.packs.layout import toml_text
from s3tui.packs.linker import PLAYABLE, tables_of
from s3tui.packs.pack import FORMAT, Pack
from s3tui.packs.shapes import keys_of
from s3tui.packs.words import fold, id_fault, slug
from s3tui.systems import load_system

Referrer = Callable[[Entry], str | None]
"""Gives the ID by which an entry is referred to, or None if it must be written inline."""


def entry_data(entry: Entry, packs: Sequence[Pack]) -> tuple[dict[str, Any], list[str]]:
    """Returns an entry's table, without its `id`, and the IDs of the packs that it depends on.

    Whatever it uses is named by ID if one of `packs` has it unchanged, and is otherwise written
    inline. The earliest such pack is used. An ID that several of them have is written `pack/id`.
    """
    used: set[str] = set()

    def reference(part: Entry) -> str | None:
        namesakes = {pack.id: found for pack in packs if (found := _namesake(pack, part))}
        owner = next((name for name, found in namesakes.items() if found == part), None)
        if owner is None:
            return None
        used.add(owner)
        return part.id if len(namesakes) == 1 else f"{owner}/{part.id}"

    table = table_data(entry, reference)
    table.pop("id", None)
    return table, [pack.id for pack in packs if pack.id in used]


def write_dependent_pack(
    id: str, name: str, entries: Iterable[Entry], packs: Sequence[Pack], system: str = "s3"
) -> bytes:
    """TOML for a pack of just these entries, which refers to `packs` for what they use."""
    table_names = _table_names(system)
    tables: dict[str, Any] = {}
    used: list[str] = []
    for entry in entries:
        table, depends = entry_data(entry, packs)
        tables.setdefault(table_names[type(entry)], {})[entry.id] = table
        used += depends
    header = _header(id, name, system)
    if used:
        header["depends"] = list(dict.fromkeys(used))
    return toml_text(header, tables).encode()


def write_pack(id: str, name: str, entries: Iterable[Entry], system: str = "s3") -> bytes:
    """TOML for a pack that stands alone: the entries, and all that they use."""
    table_names = _table_names(system)
    tables: dict[str, Any] = {}
    shelved: dict[tuple[type, str], Entry] = {}

    def shelve(entry: Entry) -> str | None:
        if type(entry) not in table_names or id_fault(entry.id):
            return None
        # Of two different entries with one ID, the second stays inline.
        if shelved.setdefault((type(entry), fold(entry.id)), entry) != entry:
            return None
        table = table_data(entry, shelve)
        tables.setdefault(table_names[type(entry)], {})[table.pop("id")] = table
        return entry.id

    for entry in entries:
        shelve(entry)
    return toml_text(_header(id, name, system), tables).encode()


def entry_reference(pack: Pack, entry: Entry) -> str | None:
    """Returns `pack/id` if the pack has this entry unchanged, and otherwise None."""
    return f"{pack.id}/{entry.id}" if _namesake(pack, entry) == entry else None


def _header(id: str, name: str, system: str) -> dict[str, Any]:
    """The keys at the top of a pack."""
    return {"format": FORMAT, "id": id, "name": name, "system": system}


def _table_names(system: str) -> dict[type, str]:
    """The table that holds each type of entry in a pack of this system."""
    rules = load_system(system)
    names: dict[type, str] = {spec: table for table, spec in tables_of(rules).items()}
    for activity in rules.activities.values():
        names.setdefault(activity.scenario_type, "scenarios")
    return names


def _namesake(pack: Pack, entry: Entry) -> Entry | None:
    """The pack's entry that this one's ID would name, if it has one."""
    if isinstance(entry, Scenario):
        tables: Sequence[str] = PLAYABLE
    else:
        specs = load_system(pack.system).tables
        tables = [table for table, spec in specs.items() if spec is type(entry)]
    for table in tables:
        if built := pack.shelf.get(table, {}).get(fold(entry.id)):
            found: Entry = built.value
            return found
    return None


def table_data(value: Struct, reference: Referrer) -> dict[str, Any]:
    """The keys of a struct that differ from their defaults."""
    table = {
        key.name: value_data(item, reference)
        for key in keys_of(type(value)).values()
        if (item := getattr(value, key.attribute)) != key.default
    }
    if isinstance(value, Scenario):
        table = {key: item for key, item in table.items() if key not in ("pack", "system")}
        table["kind"] = value.kind
    return table


def value_data(value: Any, reference: Referrer) -> Any:
    """A value as TOML data."""
    if isinstance(value, dict):
        return {key: value_data(item, reference) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [value_data(item, reference) for item in value]
    if not isinstance(value, Struct):
        return value
    if isinstance(value, Entry) and (name := reference(value)):
        return name
    table = table_data(value, reference)
    if isinstance(value, Entry) and value.id == slug(value.name):
        del table["id"]
    shorthand = getattr(value, "shorthand", "")
    if list(table) == [shorthand] and isinstance(table[shorthand], str):
        return table[shorthand]
    return table
