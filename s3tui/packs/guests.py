"""Brings what a player takes into a scenario, such as a hero, under the patches within it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.entries import Entry
from s3tui.engine.errors import BadInput
from s3tui.packs.linker import tables_of
from s3tui.packs.pack import Pack
from s3tui.packs.scopes import Scope
from s3tui.packs.shapes import keys_of
from s3tui.packs.words import dotted, fold


def as_guest(value: Any, scope: Scope, packs: Sequence[Pack]) -> Any:
    """A value with each part that comes from one of `packs` as it is in a scope.

    Raises `BadInput` if the scope's patches make a part invalid.
    """
    if isinstance(value, tuple):
        return tuple(as_guest(item, scope, packs) for item in value)
    if not isinstance(value, Struct):
        return value
    originals = _originals(value, packs) if isinstance(value, Entry) else []
    for pack, table, original in originals:
        if original == value:
            return _inside(scope, pack, table, original)
    parts = {name: as_guest(getattr(value, name), scope, packs) for name in value.__struct_fields__}
    # A built hero holds copies, which may be older than the pack's entry or its other patches.
    for pack, table, original in originals[:1]:
        patches = scope.patches_to(pack.id, table, original.id)
        for place in (place for patch in patches if patch.within for place in patch.settings):
            attribute = keys_of(type(original))[place.keys[0]].attribute
            parts[attribute] = getattr(_inside(scope, pack, table, original), attribute)
    return replace(value, **parts)


def _originals(entry: Entry, packs: Sequence[Pack]) -> list[tuple[Pack, str, Entry]]:
    """The entries that have the type, the ID and the name of this one, with their places."""
    return [
        (pack, table, built.value)
        for pack in packs
        for table, spec in tables_of(pack.raw_pack.system).items()
        if spec is type(entry)
        if (built := pack.shelf[table].get(fold(entry.id))) and built.value.name == entry.name
    ]


def _inside(scope: Scope, pack: Pack, table: str, entry: Entry) -> Any:
    """A pack's entry as it is in a scope. Raises `BadInput` if the patches there break it."""
    built = scope.entry(pack.raw_pack, table, fold(entry.id))
    for path, message in scope.faults[:1]:
        context = f"with the patches within `{scope.within[-1]}`"
        raise BadInput(f"{context}, `{pack.id}` has a fault at {dotted(path)}: {message}")
    return built.value
