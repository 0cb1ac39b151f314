"""Reads a pack's tables: IDs, `extends` and shorthand, on top of the plain walk."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from s3tui.engine.entries import Entry, Fault, Scenario
from s3tui.engine.system import System
from s3tui.packs.puzzle import Puzzle
from s3tui.packs.scalars import found
from s3tui.packs.shapes import Fixed, Many, Shape, Table, Text, keys_of, stand_in, tables_within
from s3tui.packs.walker import FAILED, Spelled, Walker
from s3tui.packs.words import MOST_DEPTH, Trail, fold, id_fault, listed, noun, quoted, slug

MOST_VALUES = 500_000
MOST_NAME = 100
_CHARACTERS_A_VALUE = 20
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
    tables: dict[str, type[Entry]] = {**system.tables, "scenarios": Scenario}
    for kind, table in OWN_TABLES.items():
        if activity := system.activities.get(kind):
            tables[table] = activity.scenario_type
    return tables | {"puzzles": Puzzle}


class Linker(Walker):
    """Builds each entry once, when it is first needed."""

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
        self.written: list[tuple[Trail, Any]] = []
        """Every table that the pack itself writes out, with its place."""
        self._raw = raw
        self._unread = unread
        self._depends = {fold(name): (name, shelf) for name, shelf in depends.items()}
        self._built: dict[tuple[str, str], Built] = {}
        self._building: list[tuple[str, str]] = []
        self._patched: set[Trail] = set()
        self._mentions: list[tuple[Trail, str, str]] = []
        self._made: dict[type, set[str]] = defaultdict(set)
        self._weight = 0
        self._deepest = 0

    def shelf(self) -> Shelf:
        return {
            table: {name: self._entry(table, name) for name in self._raw.get(table, ())}
            for table in self.tables
        }

    def check_mentions(self) -> None:
        """Once all is built: an ID that is only named may be that of an entry written in place."""
        if all(name in self._made[self.tables[table]] for _, table, name in self._mentions):
            return
        shelves = [shelf for _, shelf in self._depends.values()]
        for part in tables_within(
            [b.value for s in shelves for t in s.values() for b in t.values()]
        ):
            self._made[type(part)].add(getattr(part, "id", ""))
        for trail, table, name in self._mentions:
            known = self._made[self.tables[table]] | {
                t for t, _ in self._raw.get(table, {}).values()
            }
            if name not in known and not self._unread(name):
                fix = self.suggest(slug(name), known) or f"; add it under `[{table}]`"
                self.fail(trail, f"no {noun(self.tables[table])} {quoted(name)}{fix}")

    def read(self, shape: Shape, raw: Any, trail: Trail, base: Any = None, key: str = "") -> Any:
        self._weight += 1 + (len(raw) // _CHARACTERS_A_VALUE if isinstance(raw, str) else 0)
        return super().read(shape, raw, trail, base, key)

    def items(self, shape: Many | Fixed, raw: Any, trail: Trail) -> Any:
        items = super().items(shape, raw, trail)
        if items is not FAILED and trail not in self._patched:
            seen: dict[str, Entry] = {}
            for index, item in enumerate(items):
                # The rules tell gear apart by ID, so one of the two would go unused.
                if type(item) in self.system.tables.values() and (
                    seen.setdefault(item.id, item) != item
                ):
                    message = f"another {noun(type(item))} here has the ID `{item.id}`"
                    self.fail((*trail, index), f"{message}; give one an `id` of its own")
        return items

    def table(self, spec: type, raw: Any, trail: Trail, base: Any, key: str) -> Any:
        self._deepest = max(self._deepest, self.depth)
        self._weight += len(keys_of(spec))
        homes = self._homes(spec)
        shorthand = getattr(spec, "shorthand", "")
        if isinstance(raw, str) and homes:
            value = self._refer(spec, raw, trail)
        elif isinstance(raw, dict) and issubclass(spec, Entry):
            value = self._inline(spec, self.spelled(raw, trail), trail, key)
        elif isinstance(raw, dict):
            inherited = asdict(base) if isinstance(base, Struct) and type(base) is spec else {}
            value = self.build(spec, self.spelled(raw, trail), trail, inherited)
        elif shorthand and isinstance(raw, str):
            value = self.table(spec, {shorthand: raw}, trail, None, key)
        else:
            wanted = "an ID or a table" if homes or shorthand else "a table"
            value = self.fail(trail, f"expected {wanted}, not {found(raw)}")
        if value is FAILED and spec in self.system.tables.values():
            # One faulty weapon should not hide the faults of the scenario that it is used in.
            self._patched.update(trail[:end] for end in range(len(trail) + 1))
            return stand_in(Table(spec))
        return value

    def finish(self, spec: type, values: dict[str, Any], trail: Trail) -> Any:
        if issubclass(spec, Entry):
            if "name" in values and not 0 < len(values["name"]) <= MOST_NAME:
                self.fail((*trail, "name"), f"a name has from 1 to {MOST_NAME} characters")
            values["id"] = values.get("id") or slug(values.get("name", ""))
        if issubclass(spec, Scenario) and values.get("tips"):
            values["tips"] = self._tips(values["tips"], (*trail, "tips"))
        value = super().finish(spec, values, trail)
        if isinstance(value, Entry):
            self._made[spec].add(value.id)
        for key, table, name in getattr(value, "mentions", tuple)():
            self._mentions.append(((*trail, key), table, name))
        self.written.append((trail, value))
        return value

    def amended(self, table: str, value: Any) -> Any:
        """An entry of the pack as it is shelved, before anything refers to it."""
        return value

    def _tips(self, tips: Mapping[str, str], trail: Trail) -> dict[str, str]:
        kinds = self.system.decisions.split()
        for typed in tips:
            if fold(typed) not in kinds:
                fix = self.suggest(typed, kinds) or f"; the kinds are {', '.join(kinds)}"
                self.fail((*trail, typed), f"no kind of decision {quoted(typed)}{fix}")
        return {fold(typed): tip for typed, tip in tips.items()}

    def faults_of(self, value: Struct, trail: Trail) -> Iterator[Fault]:
        faults = super().faults_of(value, trail)
        return (fault for fault in faults if fault.path not in self._patched)

    def _homes(self, spec: type) -> Sequence[str]:
        """The tables in which an ID of this type may be found."""
        if issubclass(spec, Scenario):
            return [table for table in PLAYABLE if table in self.tables]
        return [table for table, held in self.tables.items() if held is spec]

    def _entry(self, table: str, name: str) -> Built:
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

    def _inline(self, spec: type, given: Spelled, trail: Trail, key: str) -> Any:
        values: dict[str, Any] = {}
        base = None
        if "extends" in given:
            typed, raw = given.pop("extends")
            base = self._base(spec, raw, (*trail, typed))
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

    def _base(self, spec: type, raw: Any, trail: Trail) -> Any:
        if not self._homes(spec):
            return self.fail(trail, f"a {noun(spec)} cannot extend another")
        name = self.read(Text(), raw, trail)
        return FAILED if name is FAILED else self._refer(spec, name, trail)

    def _refer(self, spec: type, reference: str, trail: Trail) -> Any:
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

    def _look_up(self, spec: type, reference: str, trail: Trail) -> Any:
        pack, _, name = fold(reference).rpartition("/")
        pack, name = pack.strip("_"), name.strip("_") if pack else name
        homes = self._homes(spec)
        own = [(t, name) for t in homes if name in self._raw.get(t, ())]
        own = own if pack in ("", fold(self.pack)) else []
        others = {
            f"{owner}/{shelf[table][name].value.id}": shelf[table][name]
            for folded, (owner, shelf) in self._depends.items()
            for table in homes
            if pack in ("", folded) and name in shelf[table]
        }
        # `[weapons.sword]` may extend the `sword` of a pack that it depends on.
        if own and not (others and own[:1] == self._building[-1:]):
            if own[0] not in self._building:
                return self._entry(*own[0])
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
        fix = self._near(reference, homes)
        return self.fail(trail, f"no {noun(spec)} {quoted(reference)}{fix}")

    def _near(self, reference: str, homes: Sequence[str]) -> str:
        if not self.may_suggest:
            return ""
        known = [typed for table in homes for typed, _ in self._raw.get(table, {}).values()]
        for owner, shelf in self._depends.values():
            prefix = f"{owner}/" if "/" in reference else ""
            known += [prefix + built.value.id for t in homes for built in shelf[t].values()]
        fix = f"; add it under `[{homes[0]}]`, or name the pack that has it in `depends`"
        return self.suggest(reference, known) or fix
