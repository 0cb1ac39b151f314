"""Reads a pack's tables: IDs, `extends` and shorthand, on top of the plain walk."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from s3tui.engine.entries import Entry, Fault, Scenario
from s3tui.engine.system import System
from s3tui.packs.edits import EditReader
from s3tui.packs.puzzle import Puzzle
from s3tui.packs.scalars import found
from s3tui.packs.shapes import Fixed, Many, Shape, Table, Text, keys_of, stand_in, tables_within
from s3tui.packs.walker import FAILED, Spelled
from s3tui.packs.words import MOST_DEPTH, KeyPath, fold, id_fault, listed, noun, quoted, slug

MOST_VALUES = 500_000
MOST_NAME = 100
_CHARACTERS_PER_VALUE = 20
OWN_TABLES = {"adventure": "adventures", "campaign": "campaigns"}
"""The kinds of scenario that are not kept under `scenarios`, and where they are."""
PLAYABLE = ("scenarios", *OWN_TABLES.values())


class Built(NamedTuple):
    """An entry, and its size once everything that it refers to is written out, as in a save."""

    value: Any
    weight: int = 0
    height: int = 0


Shelf = Mapping[str, Mapping[str, Built]]
"""A pack's entries, by table and then by folded ID."""


def tables_of(system: System) -> dict[str, type[Entry]]:
    """The type of entry in each table that a pack of this system may have, by table name."""
    tables: dict[str, type[Entry]] = {**system.tables, "scenarios": Scenario}
    for kind, table in OWN_TABLES.items():
        if activity := system.activities.get(kind):
            tables[table] = activity.scenario_type
    return tables | {"puzzles": Puzzle}


class Linker(EditReader):
    """Builds a pack's entries and resolves the IDs in them. Each is built once, on demand."""

    def __init__(
        self,
        system: System,
        pack: str,
        raw: Mapping[str, Spelled],
        depends: Mapping[str, Shelf],
        unread: Callable[[str], bool] = lambda name: False,
    ) -> None:
        """`unread` says whether an ID may be in a file that did not parse."""
        super().__init__(system)
        self.pack = pack
        self.tables = tables_of(system)
        self.written: list[tuple[KeyPath, Any]] = []
        """Every table that the pack itself writes out, with its place."""
        self._raw = raw
        self._unread = unread
        self._depends = {fold(name): (name, shelf) for name, shelf in depends.items()}
        self._built: dict[tuple[str, str], Built] = {}
        self._building: list[tuple[str, str]] = []
        self._placeholder_trails: set[KeyPath] = set()
        self._mentions: list[tuple[KeyPath, str, str]] = []
        self._ids_by_type: dict[type, set[str]] = defaultdict(set)
        self._weight = 0
        self._deepest = 0

    def shelf(self) -> Shelf:
        """Builds every entry of the pack, and returns them by table and folded ID."""
        return {
            table: {name: self.entry(table, name) for name in self._raw.get(table, ())}
            for table in self.tables
        }

    def check_mentions(self) -> None:
        """Notes a fault for each ID that an entry mentions but that no entry has.

        Call it once all is built, because the ID may belong to an entry that is written inline.
        """
        if all(name in self._ids_by_type[self.tables[table]] for _, table, name in self._mentions):
            return
        inherited: list[Any] = []
        for _, shelf in self._depends.values():
            for entries in shelf.values():
                inherited += [built.value for built in entries.values()]
        for part in tables_within(inherited):
            self._ids_by_type[type(part)].add(getattr(part, "id", ""))
        for trail, table, name in self._mentions:
            top_level = {typed for typed, _ in self._raw.get(table, {}).values()}
            known = self._ids_by_type[self.tables[table]] | top_level
            if name not in known and not self._unread(name):
                fix = self.suggest(slug(name), known) or f"; add it under `[{table}]`"
                self.fail(trail, f"no {noun(self.tables[table])} {quoted(name)}{fix}")

    def read(self, shape: Shape, raw: Any, trail: KeyPath, base: Any = None, key: str = "") -> Any:
        """Reads a value as `Walker` does, and counts it towards its entry's size limit."""
        self._weight += 1 + (len(raw) // _CHARACTERS_PER_VALUE if isinstance(raw, str) else 0)
        return super().read(shape, raw, trail, base, key)

    def items(self, shape: Many | Fixed, raw: Any, trail: KeyPath, base: Any = None) -> Any:
        """Reads a list, and notes a fault if two different entries in it share an ID."""
        items = super().items(shape, raw, trail, base)
        if items is not FAILED and trail not in self._placeholder_trails:
            seen: dict[str, Entry] = {}
            for index, item in enumerate(items):
                # The rules tell gear apart by ID, so one of the two would go unused.
                if type(item) in self.system.tables.values() and (
                    seen.setdefault(item.id, item) != item
                ):
                    message = f"another {noun(type(item))} here has the ID `{item.id}`"
                    self.fail((*trail, index), f"{message}; give one an `id` of its own")
        return items

    def table(self, spec: type, raw: Any, trail: KeyPath, base: Any, key: str) -> Any:
        """Reads a table that is written as an ID, inline or in shorthand."""
        self._deepest = max(self._deepest, self.depth)
        self._weight += len(keys_of(spec))
        table_names = self._tables_holding(spec)
        shorthand = getattr(spec, "shorthand", "")
        if isinstance(raw, str) and table_names:
            value = self._resolve(spec, raw, trail)
        elif isinstance(raw, dict) and issubclass(spec, Entry):
            value = self._build_entry(spec, self.spelled(raw, trail), trail, key)
        elif isinstance(raw, dict):
            inherited = asdict(base) if isinstance(base, Struct) and type(base) is spec else {}
            value = self.build(spec, self.spelled(raw, trail), trail, inherited)
        elif shorthand and isinstance(raw, str):
            value = self.table(spec, {shorthand: raw}, trail, None, key)
        else:
            wanted = "an ID or a table" if table_names or shorthand else "a table"
            value = self.fail(trail, f"expected {wanted}, not {found(raw)}")
        if value is FAILED and spec in self.system.tables.values():
            # One faulty weapon should not hide the faults of the scenario that it is used in.
            self._placeholder_trails.update(trail[:end] for end in range(len(trail) + 1))
            return stand_in(Table(spec))
        return value

    def finish(self, spec: type, values: dict[str, Any], trail: KeyPath) -> Any:
        """Creates a struct after checking its name and tips and giving it a default ID.

        The struct is recorded in `written`, and the IDs that it mentions are kept for
        `check_mentions`.
        """
        if issubclass(spec, Entry):
            if "name" in values and not 0 < len(values["name"]) <= MOST_NAME:
                self.fail((*trail, "name"), f"a name has from 1 to {MOST_NAME} characters")
            values["id"] = values.get("id") or slug(values.get("name", ""))
        for key in ("tips", "plain_tips"):
            if issubclass(spec, Scenario) and values.get(key):
                values[key] = self._tips(values[key], (*trail, key))
        value = super().finish(spec, values, trail)
        if isinstance(value, Entry):
            self._ids_by_type[spec].add(value.id)
        for key, table, name in getattr(value, "mentions", tuple)():
            self._mentions.append(((*trail, key), table, name))
        self.written.append((trail, value))
        return value

    def amended(self, table: str, value: Any) -> Any:
        """A hook that lets a subclass change a new entry before anything refers to it."""
        return value

    def _tips(self, tips: Mapping[str, str], trail: KeyPath) -> dict[str, str]:
        """A scenario's tips by folded kind of decision. An unknown kind is a fault."""
        kinds = self.system.decisions.split()
        for typed in tips:
            if fold(typed) not in kinds:
                fix = self.suggest(typed, kinds) or f"; the kinds are {', '.join(kinds)}"
                self.fail((*trail, typed), f"no kind of decision {quoted(typed)}{fix}")
        return {fold(typed): tip for typed, tip in tips.items()}

    def faults_of(self, value: Struct, trail: KeyPath) -> Iterator[Fault]:
        """The faults that a struct reports, except those that a placeholder may have caused."""
        faults = super().faults_of(value, trail)
        return (fault for fault in faults if fault.path not in self._placeholder_trails)

    def _tables_holding(self, spec: type) -> Sequence[str]:
        """The tables in which an ID of this type may be found."""
        if issubclass(spec, Scenario):
            return [table for table in PLAYABLE if table in self.tables]
        return [table for table, held in self.tables.items() if held is spec]

    def entry(self, table: str, name: str) -> Built:
        """The pack's own entry with this folded ID, which is built on first use."""
        if (table, name) not in self._built:
            typed, raw = self._raw[table][name]
            trail = (table, typed)
            outer = self._weight, self._deepest
            self._weight, self._deepest = 0, self.depth
            self._building.append((table, name))
            if fault := id_fault(typed.strip()):
                self.fail(trail, fault)
            if isinstance(raw, dict):
                value = self.read(Table(self.tables[table]), raw, trail, key=typed.strip())
            else:
                value = self.fail(trail, f"expected a table, not {found(raw)}")
            if value is not FAILED and not value.id:
                value = FAILED  # a stand-in, which nothing should extend
            value = self.amended(table, value)
            if self._weight > MOST_VALUES:
                limit = f"the limit is {MOST_VALUES:,} values"
                value = self.fail(trail, f"too large with all that it refers to; {limit}")
            if table == "scenarios" and (kind := getattr(value, "kind", "")) in OWN_TABLES:
                one = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
                self.fail(trail, f"{one} belongs under `[{OWN_TABLES[kind]}]`")
            self._building.pop()
            self._built[table, name] = Built(value, self._weight, self._deepest - self.depth)
            self._weight, self._deepest = outer
        return self._built[table, name]

    def _build_entry(self, spec: type, given: Spelled, trail: KeyPath, key: str) -> Any:
        """Builds an entry from its written keys, on top of the entry that it `extends`.

        If `key` is not empty, it is the entry's ID.
        """
        values: dict[str, Any] = {}
        base = None
        if "extends" in given:
            typed, raw = given.pop("extends")
            base = self._base(spec, raw, (*trail, typed))
            if isinstance(base, Scenario) and base.pack != self.pack:
                # Each pack opts in for itself, so a change to another pack cannot do it.
                base = base.unannounced()
            # Without its base, the keys that it does give can still be checked.
            needed = [key.attribute for key in keys_of(spec).values() if key.required]
            values = dict.fromkeys(["id", *needed], FAILED) if base is FAILED else asdict(base)
            if base is not FAILED and "name" in given:
                del values["id"]
        fixed = {"id": key} if key else {}
        if issubclass(spec, Scenario):
            if base is FAILED:
                return FAILED
            spec = self.scenario_type(spec, given, trail, base.kind if base else "")
            if spec is FAILED:
                return FAILED
            if base and not issubclass(spec, type(base)):
                return self.fail(trail, f"`{base.id}` is of another kind, so it cannot be extended")
            fixed |= {"pack": self.pack, "system": self.system.id}
        for name, value in fixed.items():
            typed, raw = given.pop(name, (name, value))
            if not isinstance(raw, str) or fold(raw) != fold(value):
                self.fail((*trail, typed), f"here the {name} is always `{value}`; remove this key")
        typed, raw = given.get("id", ("id", None))
        if isinstance(raw, str) and (fault := id_fault(raw.strip())):
            return self.fail((*trail, typed), fault)
        value = self.build(spec, given, trail, values | fixed)
        return FAILED if base is FAILED else value

    def _base(self, spec: type, raw: Any, trail: KeyPath) -> Any:
        """The entry that the value of an `extends` key names, or `FAILED`."""
        if not self._tables_holding(spec):
            return self.fail(trail, f"a {noun(spec)} cannot extend another")
        name = self.read(Text(), raw, trail)
        return FAILED if name is FAILED else self._resolve(spec, name, trail)

    def _resolve(self, spec: type, reference: str, trail: KeyPath) -> Any:
        """The entry that an ID names, checked for its type and depth, or `FAILED`."""
        built = self._look_up(spec, reference.strip(), trail)
        if built is FAILED or built.value is FAILED:
            return FAILED
        if not isinstance(built.value, spec):
            return self.fail(trail, f"{quoted(reference)} is not a {noun(spec)}")
        if self.depth + built.height > MOST_DEPTH:
            return self.fail(trail, f"nested too deeply; the limit is {MOST_DEPTH} levels")
        self._weight += built.weight
        self._deepest = max(self._deepest, self.depth + built.height)
        return built.value

    def _look_up(self, spec: type, reference: str, trail: KeyPath) -> Any:
        """The `Built` that `id` or `pack/id` names here or in a dependency, or `FAILED`."""
        pack, _, name = fold(reference).rpartition("/")
        if pack:
            pack, name = pack.strip("_"), name.strip("_")
        table_names = self._tables_holding(spec)
        own = [(t, name) for t in table_names if name in self._raw.get(t, ())]
        own = own if pack in ("", fold(self.pack)) else []
        others = {
            f"{owner}/{shelf[table][name].value.id}": shelf[table][name]
            for folded, (owner, shelf) in self._depends.items()
            for table in table_names
            if pack in ("", folded) and name in shelf[table]
        }
        # `[weapons.sword]` may extend the `sword` of a pack that it depends on.
        if own and not (others and own[:1] == self._building[-1:]):
            if own[0] not in self._building:
                return self.entry(*own[0])
            loop = [*self._building[self._building.index(own[0]) :], own[0]]
            steps = " -> ".join(quoted(self._raw[table][name][0]) for table, name in loop)
            return self.fail(trail, f"these refer to each other in a cycle: {steps}")
        if len(others) == 1:
            return next(iter(others.values()))
        if others:
            return self.fail(trail, f"{quoted(reference)} is ambiguous; write {listed(others)}")
        if not id_fault(pack) and pack not in (fold(self.pack), *self._depends):
            fix = f"add {quoted(reference.rpartition('/')[0])} to `depends`"
            return self.fail(trail, f"{quoted(reference)} is in another pack; {fix}")
        if self._unread(name):
            return FAILED
        fix = self._unknown_id_advice(reference, table_names)
        return self.fail(trail, f"no {noun(spec)} {quoted(reference)}{fix}")

    def _unknown_id_advice(self, reference: str, table_names: Sequence[str]) -> str:
        """The end of the message for an unknown ID: a similar ID, or how to add this one."""
        if not self.may_suggest:
            return ""
        known = [typed for table in table_names for typed, _ in self._raw.get(table, {}).values()]
        for owner, shelf in self._depends.values():
            prefix = f"{owner}/" if "/" in reference else ""
            known += [prefix + built.value.id for t in table_names for built in shelf[t].values()]
        fix = f"; add it under `[{table_names[0]}]`, or name the pack that has it in `depends`"
        return self.suggest(reference, known) or fix
