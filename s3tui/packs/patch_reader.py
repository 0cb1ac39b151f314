"""Reads and checks a pack's `[patches]` and `[patches_within]` tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from s3tui.engine.entries import Scenario, full_id
from s3tui.packs.edits import FIXED_KEYS
from s3tui.packs.linker import Built
from s3tui.packs.patches import PATCHES, PATCHES_WITHIN, Patch, Reference
from s3tui.packs.scalars import found
from s3tui.packs.scopes import PatchLinker
from s3tui.packs.settings import SettingFinder
from s3tui.packs.walker import FAILED
from s3tui.packs.words import KeyPath, dotted, fold, quoted


class PatchReader(PatchLinker):
    """A linker that also reads its own pack's patches, once the entries are built."""

    _recorded_references: dict[tuple[type, str], Reference] | None = None

    def read_patches(
        self,
        data: Mapping[str, Any],
        follows: frozenset[str],
        earlier: Sequence[Patch],
        only_private: bool = False,
    ) -> list[Patch]:
        """Returns the valid patches among a pack's tables.

        `follows` holds the IDs of the packs that it depends on, and `earlier` their patches. With
        `only_private`, only the patches within its own scenarios are read.
        """
        self._follows = follows
        self._earlier: dict[tuple[str, str], list[Patch]] = {}
        for patch in earlier:
            self._earlier.setdefault((patch.within, patch.target), []).append(patch)
        everywhere = {} if only_private else data.get(PATCHES, {})
        patches = list(self._read_tables(everywhere, (PATCHES,), ""))
        confined = data.get(PATCHES_WITHIN, {})
        if not isinstance(confined, dict):
            wanted = f"`[{PATCHES_WITHIN}.SCENARIO.TABLE.ID]` tables"
            self.fail((PATCHES_WITHIN,), f"expected {wanted}, not {found(confined)}")
            return patches
        for name, tables in confined.items():
            trail = (PATCHES_WITHIN, name)
            within = self._scenario_id(name, trail)
            if within and (not only_private or within.startswith(f"{self.pack}/")):
                patches += self._read_tables(tables, trail, within)
        return patches

    def _scenario_id(self, name: str, trail: KeyPath) -> str:
        """The `pack/id` of the scenario that patches are confined to, or empty after a fault."""
        if fold(name) in self.tables and not self._has_scenario(fold(name)):
            fix = f"write `[{PATCHES_WITHIN}.SCENARIO.{fold(name)}.ID]`"
            self.fail(trail, f"the scenario, adventure or campaign comes first; {fix}")
            return ""
        scenario = self._resolve(Scenario, name, trail)
        return "" if scenario is FAILED else full_id(scenario)

    def _has_scenario(self, name: str) -> bool:
        """Whether this pack, or one in its `depends`, has a scenario with this folded ID."""
        raw_packs = (self.raw_pack, *self.raw_pack.depends)
        tables = self._tables_holding(Scenario)
        return any(name in each.tables.get(table, ()) for each in raw_packs for table in tables)

    def _read_tables(self, raw: Any, top: KeyPath, within: str) -> Iterator[Patch]:
        """Yields the valid patches under `top`, which holds them by table and then by ID."""
        if not isinstance(raw, dict):
            self.fail(top, f"expected `[{dotted(top)}.TABLE.ID]` tables, not {found(raw)}")
            return
        for table, (typed, entries) in self.spelled(raw, top).items():
            trail = (*top, typed)
            if table not in self.tables:
                names = ", ".join(self.tables)
                fix = self.suggest(table, self.tables) or f"; the tables are {names}"
                self.fail(trail, f"no table {quoted(typed)}{fix}")
            elif not isinstance(entries, dict):
                wanted = f"`[{dotted(top)}.{table}.ID]` tables"
                self.fail(trail, f"expected {wanted}, not {found(entries)}")
            else:
                for name, keys in entries.items():
                    if patch := self._read_patch(table, name, keys, (*trail, name), within):
                        yield patch

    def _read_patch(
        self, table: str, name: str, keys: Any, trail: KeyPath, within: str
    ) -> Patch | None:
        """Reads the patch to one entry. If it is invalid, notes a fault and returns None."""
        target = self._target(table, name, keys, trail, within)
        if target is None:
            return None
        entry = target.built.value
        known_misses, known_tables = len(self.misses), len(self.written)
        references: dict[tuple[type, str], Reference] = {}
        self._recorded_references = references
        changed = self.changed(entry, keys, trail)
        self._recorded_references = None
        if changed is FAILED:
            return None
        settings = SettingFinder(self.list_edits).in_struct(keys, entry, changed, (), trail)
        patch = Patch(
            by=self.pack,
            follows=self._follows,
            pack=target.owner.id,
            table=table,
            id=entry.id,
            within=within,
            keys=keys,
            settings=dict(settings),
            references=references,
            written=tuple(self.written[known_tables:]),
        )
        del self.written[known_tables:]
        earlier = self._earlier.setdefault((within, patch.target), [])
        if any(other.by == self.pack for other in earlier):
            self.fail(trail, f"`{patch.target}` is patched twice here; keep one")
        self._excuse_misses(known_misses, [*self._earlier.get(("", patch.target), ()), *earlier])
        earlier.append(patch)
        return patch

    def _target(
        self, table: str, name: str, keys: Any, trail: KeyPath, within: str
    ) -> Reference | None:
        """The entry that a patch changes, if it may. Otherwise a fault is noted."""
        if not isinstance(keys, dict) or not keys:
            self.fail(trail, "expected a table of the keys to change")
            return None
        built = self._look_up(self.tables[table], name.strip(), trail)
        if built is FAILED or built.value is FAILED:
            return None
        target = self._reference(self.tables[table], built)
        fixed = [key for key in keys if fold(key) in FIXED_KEYS]
        if target.owner is self.raw_pack and not within:
            fix = "edit it, or write `PACK/ID` for that of another pack"
            self.fail(trail, f"{quoted(name)} is this pack's own; {fix}")
        elif target.table != table:
            self.fail(trail, f"{quoted(name)} is not among the {table}")
        elif fixed:
            self.fail((*trail, fixed[0]), f"a patch cannot change {quoted(fixed[0])}")
        else:
            return target
        return None

    def _excuse_misses(self, start: int, earlier: Sequence[Patch]) -> None:
        """Forgets the misses from `start` on whose items an earlier patch adds or removes.

        Where two packs clash over an item, the pack that settles it cannot know if it is there.
        """
        places = (place for patch in earlier for place in patch.settings)
        labels = {place.item or fold(place.keys[-1]) for place in places}
        self.misses[start:] = [miss for miss in self.misses[start:] if miss.label not in labels]

    def _look_up(self, spec: type, reference: str, trail: KeyPath) -> Any:
        """Finds an entry by ID, and records it for the patch that is being read."""
        built = super()._look_up(spec, reference, trail)
        sound = built is not FAILED and built.value is not FAILED
        if self._recorded_references is not None and sound:
            self._recorded_references[spec, reference] = self._reference(spec, built)
        return built

    def _reference(self, spec: type, built: Built) -> Reference:
        """The pack and the table that hold an entry: those of a dependency, or else our own."""
        name, tables = fold(built.value.id), self._tables_holding(spec)
        for owner in self.raw_pack.depends:
            shelf = self._depends[fold(owner.id)][1]
            for table in tables:
                if shelf[table].get(name) is built:
                    return Reference(owner, table, built)
        own = next(table for table in tables if name in self._raw.get(table, ()))
        return Reference(self.raw_pack, own, built)
