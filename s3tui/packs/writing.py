"""Writes entries out as a pack that stands alone."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from s3tui.engine.entries import Entry, Scenario
from s3tui.packs.linker import tables_of
from s3tui.packs.pack import FORMAT
from s3tui.packs.shapes import keys_of
from s3tui.packs.words import fold, id_fault, slug
from s3tui.systems import load_system


def write_pack(id: str, name: str, entries: Iterable[Entry], system: str = "s3") -> bytes:
    """TOML for the entries, and for all that they use, with every default left out."""
    rules = load_system(system)
    table_names: dict[type, str] = {spec: table for table, spec in tables_of(rules).items()}
    for activity in rules.activities.values():
        table_names.setdefault(activity.scenario_type, "scenarios")
    document: dict[str, Any] = {"format": FORMAT, "id": id, "name": name, "system": system}
    shelved: dict[tuple[type, str], Entry] = {}

    def to_data(value: Any) -> Any:
        """A value as TOML data. An entry is added to `document` if it can be, and named by ID."""
        if isinstance(value, dict):
            return {key: to_data(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return [to_data(item) for item in value]
        if not isinstance(value, Struct):
            return value
        table = {
            key.name: to_data(item)
            for key in keys_of(type(value)).values()
            if (item := getattr(value, key.attribute)) != key.default
        }
        if not isinstance(value, Entry):
            return table
        if isinstance(value, Scenario):
            table = {key: item for key, item in table.items() if key not in ("pack", "system")}
            table["kind"] = value.kind
        # Of two different entries with one ID, the second stays inline.
        fits = type(value) in table_names and not id_fault(value.id)
        if fits and shelved.setdefault((type(value), fold(value.id)), value) == value:
            document.setdefault(table_names[type(value)], {})[table.pop("id")] = table
            return value.id
        if value.id == slug(value.name):
            del table["id"]
        return table

    for entry in entries:
        to_data(entry)
    return msgspec.toml.encode(document)
