"""Builds one pack's entries and reads its patches, with the patches of other packs in force."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from s3tui.engine.entries import Fault
from s3tui.packs.linker import PLAYABLE, Shelf
from s3tui.packs.patch_reader import PatchReader
from s3tui.packs.patches import Patch, RawPack, in_order
from s3tui.packs.scopes import PatchLinker, Scope
from s3tui.packs.source import PackSource
from s3tui.packs.words import KeyPath


class Linked(NamedTuple):
    """A pack's entries and patches. The other fields are those of `Pack`."""

    shelf: Shelf
    faults: list[Fault]
    patches: tuple[Patch, ...]
    in_force: tuple[Patch, ...]
    written: tuple[tuple[KeyPath, Any], ...]
    unverified: bool


def link(
    raw_pack: RawPack,
    depends: Mapping[str, Shelf],
    source: PackSource,
    ancestors: Mapping[str, Sequence[Patch]],
    patches: Sequence[Patch],
) -> Linked:
    """Builds a pack with `patches` applied.

    `ancestors` holds the patches of each pack that it depends on, however indirectly.
    """
    everywhere = [patch for patch in patches if not patch.within]
    reader = PatchReader(raw_pack, depends, Scope.outermost(everywhere), source.unread)
    shelf = reader.shelf()
    inherited = [patch for made in ancestors.values() for patch in made]
    # To read the patches that are in force already would apply them a second time.
    kept = [patch for patch in patches if patch.by == raw_pack.id]
    own = (*kept, *reader.read_patches(source.data, frozenset(ancestors), inherited, bool(kept)))
    if not reader.faults:  # a faulty entry may hold the one that is named
        reader.check_mentions()
    faults = reader.faults
    private = [patch for patch in (*inherited, *own) if patch.is_private]
    in_force = in_order([*private, *patches])
    if not faults and _has_confined_patches(raw_pack, in_force):
        # Which patches a scenario has is known only now, and other entries may hold it.
        linker = PatchLinker(raw_pack, depends, Scope.outermost(in_force))
        shelf, faults = linker.shelf(), linker.faults
    expected = {patch.by for patch in inherited if not patch.is_private}
    applied = {patch.by for patch in patches if patch.owner in (*ancestors, raw_pack.id)}
    as_written = applied == expected
    if as_written:
        faults += [miss.fault for miss in reader.misses]
    written = (*reader.written, *(table for patch in own for table in patch.written))
    return Linked(shelf, faults, own, in_force, written, bool(reader.misses) and not as_written)


def _has_confined_patches(raw_pack: RawPack, patches: Sequence[Patch]) -> bool:
    """Whether any of a pack's scenarios has patches within it, or extends one that has."""
    scope = Scope.outermost(patches)
    entries = (entry for table in PLAYABLE for entry in raw_pack.tables.get(table, {}).values())
    return any(scope.entering(raw_pack, typed.strip()) is not scope for typed, _ in entries)
