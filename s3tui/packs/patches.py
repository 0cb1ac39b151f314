"""Changes that one pack makes to the entries of another, and the order in which they apply."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from s3tui.engine.entries import Entry, Fault
from s3tui.packs.linker import Built, Linker
from s3tui.packs.scalars import found
from s3tui.packs.shapes import Keyed, OneOf, Shape, Table, keys_of
from s3tui.packs.walker import FAILED
from s3tui.packs.words import KeyPath, fold, quoted

_FIXED_KEYS = ("id", "extends", "kind", "pack", "system")
References = dict[tuple[type, str], tuple[str, Built]]
"""The pack and the entry that each ID in a patch means to the pack that has the patch."""


class PatchSummary(Struct, frozen=True):
    """A patch as reports list it: `by` changes these `keys` of an entry in `pack`."""

    by: str
    pack: str
    table: str
    id: str
    keys: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.pack}/{self.table}.{self.id} is patched by {self.by}: {', '.join(self.keys)}"


class Patch(NamedTuple):
    """A change that the pack `by` makes to the entry `id` in a table of another `pack`."""

    by: str
    pack: str
    table: str
    id: str
    keys: Mapping[str, Any]
    """The keys to change and their values, as the author typed them."""
    values: Mapping[str, Any]
    """The new values, by the dotted key of each thing that is replaced whole."""
    references: References
    trail: KeyPath

    @property
    def target(self) -> str:
        """The patched entry, as `pack/table.id`."""
        return f"{self.pack}/{self.table}.{self.id}"

    @property
    def summary(self) -> PatchSummary:
        """Which pack patches which entry, and the keys that it sets, without their values."""
        return PatchSummary(self.by, self.pack, self.table, self.id, tuple(self.values))


class PatchLinker(Linker):
    """Reads a pack's own patches, and applies those of others to its entries as they are built."""

    patches: Sequence[Patch] = ()
    _recorded_references: References | None = None
    _applying: Patch | None = None

    def read_patches(self, raw: Any) -> list[Patch]:
        """Reads the pack's `[patches]` table, and returns the patches that are valid."""
        if not isinstance(raw, dict):
            self.fail(("patches",), f"expected `[patches.TABLE.ID]` tables, not {found(raw)}")
            return []
        patches: list[Patch] = []
        for table, (typed, entries) in self.spelled(raw, ("patches",)).items():
            trail = ("patches", typed)
            if table not in self.tables:
                fix = (
                    self.suggest(table, self.tables) or f"; the tables are {', '.join(self.tables)}"
                )
                self.fail(trail, f"no table {quoted(typed)}{fix}")
            elif not isinstance(entries, dict):
                self.fail(trail, f"expected `[patches.{table}.ID]` tables, not {found(entries)}")
            else:
                for name, keys in entries.items():
                    patch = self._read_patch(table, name, keys, (*trail, name))
                    if patch and any(patch.target == other.target for other in patches):
                        self.fail(patch.trail, f"`{patch.target}` is patched twice here; keep one")
                    if patch:
                        patches.append(patch)
        return patches

    def _read_patch(self, table: str, name: str, keys: Any, trail: KeyPath) -> Patch | None:
        """Reads the patch to one entry. If it is invalid, notes a fault and returns None."""
        if not isinstance(keys, dict) or not keys:
            self.fail(trail, "expected a table of the keys to change")
            return None
        spec = self.tables[table]
        built = self._look_up(spec, name.strip(), trail)
        if built is FAILED:
            return None
        owner = self._owner(built)
        if owner == self.pack:
            fix = "edit it, or write `PACK/ID` for that of another pack"
            self.fail(trail, f"{quoted(name)} is this pack's own; {fix}")
            return None
        if fold(built.value.id) not in self._depends[fold(owner)][1][table]:
            self.fail(trail, f"{quoted(name)} is not among the {table}")
            return None
        for key in (key for key in keys if fold(key) in _FIXED_KEYS):
            self.fail((*trail, key), f"a patch cannot change {quoted(key)}")
            return None
        references: References = {}
        self._recorded_references = references
        changed = self._changed(built.value, keys, trail)
        self._recorded_references = None
        if changed is FAILED:
            return None
        values = dict(_replaced_values(Table(type(changed)), keys, changed, ()))
        return Patch(self.pack, owner, table, changed.id, keys, values, references, trail)

    def amended(self, table: str, value: Any) -> Any:
        """An entry of this pack with every patch to it applied."""
        for patch in self.patches:
            if value is not FAILED and (patch.table, patch.id) == (table, value.id):
                self._applying = patch
                value = self._changed(value, patch.keys, (table, value.id))
                self._applying = None
        return value

    def _changed(self, entry: Entry, keys: Mapping[str, Any], trail: KeyPath) -> Any:
        """A copy of an entry with `keys` read on top of it, or `FAILED`."""
        return self.build(type(entry), self.spelled(keys, trail), trail, asdict(entry))

    def _entry(self, table: str, name: str) -> Built:
        """Builds one of this pack's entries, apart from any patch that is being applied."""
        # An entry that a patch refers to is read as its own pack wrote it.
        outer, self._applying = self._applying, None
        built = super()._entry(table, name)
        self._applying = outer
        return built

    def _look_up(self, spec: type, reference: str, trail: KeyPath) -> Any:
        """Finds an entry by ID. An ID in a patch means what it does in the patch's own pack."""
        if self._applying:
            owner, built = self._applying.references[spec, reference]
            if owner != self.pack and fold(owner) not in self._depends:
                return built
            reference = f"{owner}/{built.value.id}"
        built = super()._look_up(spec, reference, trail)
        if self._recorded_references is not None and built is not FAILED:
            self._recorded_references[spec, reference] = self._owner(built), built
        return built

    def _owner(self, built: Built) -> str:
        """The ID of the pack that an entry belongs to: a dependency, or else this one."""
        owners = (
            owner
            for owner, shelf in self._depends.values()
            if any(
                held.get(fold(getattr(built.value, "id", ""))) is built for held in shelf.values()
            )
        )
        return next(owners, self.pack)


def clashes(
    patches: Iterable[Patch], earlier: Sequence[Patch], follows: Collection[str]
) -> Iterator[Fault]:
    """Yields a fault for each key to which an `earlier` patch gave another value.

    Patches from the packs in `follows`, which are dependencies, may be overruled.
    """
    for patch in patches:
        for key, value in patch.values.items():
            rivals = [old for old in earlier if old.target == patch.target and key in old.values]
            for rival in rivals:
                by = rival.by
                if by in follows or rival.values[key] == value:
                    continue
                fix = f"add `{by}` to `depends` to overrule it, or remove one"
                message = f"the pack `{by}` gives this another value; {fix}"
                yield Fault((*patch.trail, *key.split(".")), message)


def _replaced_values(
    shape: Shape, raw: Any, value: Any, path: tuple[str, ...]
) -> Iterator[tuple[str, Any]]:
    """Yields the dotted key and the new value of each thing that a patch replaces.

    Tables such as `skills` and `rules` are merged key by key, and all else is replaced whole.
    """
    if (
        isinstance(raw, dict)
        and isinstance(value, Struct)
        and not (path and isinstance(value, Entry))
    ):
        for typed, item in raw.items():
            if key := keys_of(type(value)).get(fold(typed)):
                yield from _replaced_values(
                    key.shape, item, getattr(value, key.attribute), (*path, key.name)
                )
    elif isinstance(raw, dict) and isinstance(shape, Keyed):
        for typed, item in raw.items():
            name = shape.key.spellings.get(fold(typed)) if isinstance(shape.key, OneOf) else typed
            yield ".".join((*path, str(name))), value.get(name, item)
    else:
        yield ".".join(path), value
