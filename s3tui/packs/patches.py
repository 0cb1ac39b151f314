"""Changes that one pack makes to entries, and the order in which they apply."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from s3tui.engine.system import System
from s3tui.packs.linker import Built
from s3tui.packs.walker import Spelled
from s3tui.packs.words import KeyPath, fold

PATCHES, PATCHES_WITHIN = "patches", "patches_within"
"""The tables of a pack that hold its patches: for everywhere, and for one scenario."""


class RawPack(Struct, frozen=True, eq=False):
    """A pack's tables as they were typed, from which its entries can be built again."""

    id: str
    system: System
    tables: Mapping[str, Spelled]
    depends: tuple["RawPack", ...]
    ancestry: dict[str, tuple[str, ...]] = {}
    """For each scenario that extends another, by folded ID: the full IDs of its bases in order."""

    def line_of(self, name: str) -> tuple[str, ...]:
        """The `pack/id` of each scenario that the one with this ID extends, and then its own."""
        return (*self.ancestry.get(fold(name), ()), f"{self.id}/{name}")


class Reference(NamedTuple):
    """The entry that an ID in a patch means to the pack that has the patch."""

    owner: RawPack
    table: str
    built: Built
    """The entry as it was when the patch was read."""


class Place(NamedTuple):
    """A part of an entry: the value at some keys, or one item of the list that is there."""

    keys: tuple[str, ...]
    item: str = ""

    def covers(self, other: "Place") -> bool:
        """Whether `other` is this part, or lies inside it."""
        return self == other if self.item else other.keys[: len(self.keys)] == self.keys


class Setting(NamedTuple):
    """What a patch puts in one place."""

    value: Any
    raw: Any
    """What the author typed for it."""
    trail: KeyPath


class PatchSummary(Struct, frozen=True, omit_defaults=True):
    """A patch as reports list it: `by` changes these `keys` of an entry in `pack`."""

    by: str
    pack: str
    table: str
    id: str
    keys: tuple[str, ...]
    within: str = ""
    """The scenario to which it is confined, as `pack/id`, if any."""

    def __str__(self) -> str:
        return f"{self.pack}/{self.table}.{self.id} is patched by {self.by}{self.detail}"

    @property
    def detail(self) -> str:
        """The end of a line about the patch: where it applies, and its keys."""
        return f"{f' within {self.within}' if self.within else ''}: {', '.join(self.keys)}"


class Patch(Struct, frozen=True, eq=False, kw_only=True):
    """A change that the pack `by` makes to the entry `id` in a table of `pack`."""

    by: str
    follows: frozenset[str]
    """The IDs of all the packs that `by` depends on, however indirectly."""
    pack: str
    table: str
    id: str
    within: str
    """The scenario to which it is confined, as `pack/id`, or empty if it applies everywhere."""
    keys: Mapping[str, Any]
    """The keys to change and their values, as the author typed them."""
    settings: Mapping[Place, Setting]
    references: Mapping[tuple[type, str], Reference]
    written: tuple[tuple[KeyPath, Any], ...]
    """Every table that the patch writes out, with its place."""

    @property
    def target(self) -> str:
        """The patched entry, as `pack/table.id`."""
        return f"{self.pack}/{self.table}.{self.id}"

    @property
    def owner(self) -> str:
        """The ID of the pack that it changes: that of its scenario, or else that of its entry."""
        return self.within.partition("/")[0] or self.pack

    @property
    def is_private(self) -> bool:
        """Whether it is confined to a scenario of its own pack, and so changes no other pack."""
        return self.owner == self.by

    @property
    def summary(self) -> PatchSummary:
        """Which pack patches which entry, and the keys that it sets, without their values."""
        keys = dict.fromkeys(".".join(place.keys) for place in self.settings)
        return PatchSummary(self.by, self.pack, self.table, self.id, tuple(keys), self.within)


def in_order(patches: Iterable[Patch]) -> tuple[Patch, ...]:
    """Patches in the order in which they apply, whatever the order in which packs were found.

    A pack follows more packs than any that it depends on, so it comes after them.
    """
    return tuple(sorted(patches, key=lambda patch: (len(patch.follows), patch.by)))
