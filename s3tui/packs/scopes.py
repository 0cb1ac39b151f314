"""Applies patches to entries as they are built: everywhere, or only within one scenario.

A scenario with patches of its own is built anew in a `Scope`, with all that it refers to in any
pack. So they reach what extends a patched entry, and nothing outside the scenario sees them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from s3tui.engine.entries import Entry, Fault, Scenario
from s3tui.packs.linker import PLAYABLE, Built, Linker, Shelf, tables_of
from s3tui.packs.patches import Patch, RawPack
from s3tui.packs.walker import FAILED
from s3tui.packs.words import KeyPath, dotted, fold

_Index = dict[str, dict[tuple[str, str, str], list[Patch]]]
"""Patches by the scenario that they are confined to, and then by pack, table and ID."""


class Scope:
    """The entries of any pack as they are within some scenarios. Each is built when it is needed.

    `within` holds those scenarios as `pack/id`, outermost first. With an `omitted` patch, an ID in
    any other means the entry as it was when that patch was read.
    """

    def __init__(
        self, index: _Index, within: tuple[str, ...] = (), omitted: Patch | None = None
    ) -> None:
        self.within = within
        self.omitted = omitted
        self.faults: list[Fault] = []
        self._index = index
        self._layers = [index[scenario] for scenario in ("", *within) if scenario in index]
        self._linkers: dict[RawPack, PatchLinker] = {}
        self._inner: dict[tuple[str, ...], Scope] = {}
        self._without: dict[Patch, Scope] = {}

    @classmethod
    def outermost(cls, patches: Iterable[Patch]) -> "Scope":
        """The scope outside all scenarios, from which those of these patches can be entered."""
        index: _Index = {}
        for patch in patches:
            layer = index.setdefault(patch.within, {})
            layer.setdefault((patch.pack, patch.table, patch.id), []).append(patch)
        return cls(index)

    def patches_to(self, pack: str, table: str, name: str) -> list[Patch]:
        """The patches to one entry, in order. Those of the innermost scenario come last."""
        found = (patch for layer in self._layers for patch in layer.get((pack, table, name), ()))
        return [patch for patch in found if patch is not self.omitted]

    def entering(self, raw_pack: RawPack, name: str) -> "Scope":
        """The scope inside the scenario with this ID. It is this one if that adds no patches."""
        line = raw_pack.line_of(name)
        more = tuple(one for one in line if one in self._index and one not in self.within)
        if more and more not in self._inner:
            self._inner[more] = Scope(self._index, (*self.within, *more), self.omitted)
        return self._inner[more] if more else self

    def without(self, patch: Patch) -> "Scope":
        """The scope in which to build what a patch refers to, which may lead back to its target."""
        if patch not in self._without:
            self._without[patch] = Scope(self._index, self.within, omitted=patch)
        return self._without[patch]

    def entry(self, raw_pack: RawPack, table: str, name: str) -> Built:
        """The entry with this folded ID. Any fault in it is added to `faults`."""
        if raw_pack not in self._linkers:
            shelves = {each.id: self.shelf(each) for each in raw_pack.depends}
            self._linkers[raw_pack] = PatchLinker(raw_pack, shelves, self)
            self._linkers[raw_pack].faults = self.faults
        return self._linkers[raw_pack].entry(table, name)

    def shelf(self, raw_pack: RawPack) -> Shelf:
        """All of a pack's entries, none of which is built until it is asked for."""
        return {table: _LazyTable(self, raw_pack, table) for table in tables_of(raw_pack.system)}


class _LazyTable(Mapping[str, Built]):
    """One table of a pack in a scope, by folded ID."""

    def __init__(self, scope: Scope, raw_pack: RawPack, table: str) -> None:
        self._scope, self._raw_pack, self._table = scope, raw_pack, table
        self._names = raw_pack.tables.get(table, {})

    def __getitem__(self, name: str) -> Built:
        if name not in self._names:
            raise KeyError(name)
        return self._scope.entry(self._raw_pack, self._table, name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class PatchLinker(Linker):
    """Builds a pack's entries with the patches of a scope applied to them."""

    def __init__(
        self,
        raw_pack: RawPack,
        depends: Mapping[str, Shelf],
        scope: Scope,
        unread: Callable[[str], bool] = lambda name: False,
    ) -> None:
        super().__init__(raw_pack.system, raw_pack.id, raw_pack.tables, depends, unread)
        self.raw_pack = raw_pack
        self.scope = scope
        self._applying: Patch | None = None

    def entry(self, table: str, name: str) -> Built:
        """The pack's own entry with this folded ID. A scenario is built in its own scope."""
        if built := self._built.get((table, name)):
            return built
        typed = self._raw[table][name][0]
        scope = self.scope
        if table in PLAYABLE:
            scope = scope.entering(self.raw_pack, typed.strip())
        if scope is not self.scope:
            built = self._built[table, name] = scope.entry(self.raw_pack, table, name)
            self._report(scope, (table, typed), "with the patches within it")
            return built
        # An entry that a patch refers to is read as its own pack wrote it.
        outer, self._applying = self._applying, None
        built = super().entry(table, name)
        self._applying = outer
        return built

    def amended(self, table: str, value: Any) -> Any:
        """An entry of this pack with every patch to it applied."""
        for patch in self.scope.patches_to(self.pack, table, getattr(value, "id", "")):
            if value is not FAILED:
                known_misses = len(self.misses)
                self._applying = patch
                value = self.changed(value, patch.keys, (table, value.id))
                self._applying = None
                # The patch was checked when it was read. Another may have made the same edit.
                del self.misses[known_misses:]
        return value

    def changed(self, entry: Entry, keys: Mapping[str, Any], trail: KeyPath) -> Any:
        """A copy of an entry with `keys` read on top of it, or `FAILED`."""
        return self.build(type(entry), self.spelled(keys, trail), trail, asdict(entry))

    def _base(self, spec: type, raw: Any, trail: KeyPath) -> Any:
        """The entry that `extends` names. A scenario's is noted, as it hands down its patches."""
        base = super()._base(spec, raw, trail)
        if isinstance(base, Scenario) and trail[0] in PLAYABLE and len(trail) == 3:
            for owner in (self.raw_pack, *self.raw_pack.depends):
                if owner.id == base.pack:
                    self.raw_pack.ancestry[fold(str(trail[1]))] = owner.line_of(base.id)
        return base

    def _look_up(self, spec: type, reference: str, trail: KeyPath) -> Any:
        """Finds an entry by ID. An ID in a patch means what it does in the patch's own pack."""
        if self._applying is None:
            return super()._look_up(spec, reference, trail)
        owner, table, built = self._applying.references[spec, reference]
        if owner.id == self.pack or fold(owner.id) in self._depends:
            return super()._look_up(spec, f"{owner.id}/{built.value.id}", trail)
        if self.scope.omitted:
            return built
        scope = self.scope.without(self._applying)
        built = scope.entry(owner, table, fold(built.value.id))
        self._report(scope, trail, f"in the pack `{owner.id}`")
        return built

    def _report(self, scope: Scope, trail: KeyPath, context: str) -> None:
        """Notes the first fault of another scope, if it has one, as a fault at `trail`."""
        for path, message in scope.faults[:1]:
            self.fail(trail, f"{context}, {dotted(path)}: {message}")
