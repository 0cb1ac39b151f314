"""Changes one value in a loaded scenario, for `--set` and `--sweep`."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion
from s3tui.packs.linker import Built, Linker, Shelf, tables_of
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Unreadable
from s3tui.packs.reading import read_scenario, refuse
from s3tui.packs.shapes import (
    Either,
    Fixed,
    Keyed,
    Many,
    Shape,
    Table,
    Text,
    keys_of,
    tables_within,
)
from s3tui.packs.syntax import parse
from s3tui.packs.words import fold, listed, noun, one_line, quoted
from s3tui.systems import load_system

_FIXED_KEYS = ("id", "pack", "system")


def override(scenario: Scenario, settings: Mapping[str, str], pack: Pack | None = None) -> Scenario:
    """A copy of the scenario with `settings` applied: values as text, by dotted path.

    A path starts at one of the scenario's keys (`rules.adrenaline`, `foes.0.count`), or at a table
    and an ID (`weapons.sword.damage`), which changes that entry wherever it is used. A value may
    name the entries of `pack`.
    """
    shelves = pack.shelves_within(scenario) if pack else []
    blamed = list(settings)
    try:
        for path, text in settings.items():
            blamed = [path]
            steps = [fold(step) for step in path.split(".")]
            scenario = _Override(scenario, text, shelves).apply(steps)
        # One setting may be sound only together with another, so the whole is checked last.
        blamed = list(settings)
        return read_scenario(to_builtins(scenario)) if settings else scenario
    except BadInput as error:
        paths = listed(map(one_line, blamed), "and")
        raise BadInput(f"cannot set {paths} in `{scenario.id}`: {error}") from None


class _Override:
    """One new value, given as `text`, to be put somewhere in a scenario."""

    def __init__(self, scenario: Scenario, text: str, shelves: Sequence[Shelf]) -> None:
        self.scenario = scenario
        self.text = text
        self.parts = tables_within(scenario)
        system = load_system(scenario.system)
        self.tables = tables_of(system)
        self.shelf = {
            table: {fold(part.id): Built(part) for part in self.parts if isinstance(part, spec)}
            for table, spec in self.tables.items()
        }
        known = {
            table: ChainMap(used, *(dict(shelf.get(table, {})) for shelf in reversed(shelves)))
            for table, used in self.shelf.items()
        }
        self.linker = Linker(system, "", {}, {scenario.pack: known})

    def apply(self, steps: list[str]) -> Any:
        """A copy of the scenario with the new value at the path `steps`."""
        first = steps[0]
        own = first in keys_of(type(self.scenario))
        if first in self.tables and (not own or (steps[1:] and steps[1] in self.shelf[first])):
            return self._set_in_entries(self.tables[first], steps[1:], first)
        if own and first != "rules":
            return self._set_in_table(self.scenario, steps)

        def is_inner(part: Any) -> bool:
            return isinstance(part, Scenario) and first in keys_of(type(part))

        # A rule option holds throughout, and an adventure's `foes` are those of its fights.
        if any(map(is_inner, self.parts)):
            return rewrite(self.scenario, is_inner, lambda part: self._set_in_table(part, steps))
        keys = keys_of(type(self.scenario))
        known = [*keys, *self.tables]
        nested = {
            inner: f"; did you mean `{name}.{inner}`?"
            for name, key in keys.items()
            if isinstance(key.shape, Table)
            for inner in keys_of(key.shape.spec)
        }
        raise BadInput(
            f"no key or table {quoted(first)}{nested.get(first) or _advice(first, known)}"
        )

    def _set_in_entries(self, spec: type[Entry], steps: list[str], table: str) -> Any:
        """A copy of the scenario with one entry changed wherever it is used.

        `steps` is the entry's ID, followed by the path to the value within it.
        """
        known = [built.value.id for built in self.shelf[table].values()]
        if len(steps) < 2:
            raise BadInput(f"write {table}.ID.KEY")
        if steps[0] not in self.shelf[table]:
            raise BadInput(f"it uses no {noun(spec)} {quoted(steps[0])}{_advice(steps[0], known)}")
        return rewrite(
            self.scenario,
            lambda part: isinstance(part, spec) and fold(part.id) == steps[0],
            lambda part: self._set_in_table(part, steps[1:]),
        )

    def _set(self, shape: Shape, value: Any, steps: list[str]) -> Any:
        """A copy of `value` with the new value at the path `steps` within it."""
        if not steps:
            return self._read(shape, self._parse_text(shape), value)
        if isinstance(value, Struct):
            return self._set_in_table(value, steps)
        shape = shape.options[0] if isinstance(shape, Either) else shape
        if value is None and isinstance(shape, Table):
            # A table that is not there begins with this key, and its defaults.
            keys = keys_of(shape.spec)
            if steps[0] not in keys:
                raise BadInput(f"no key {quoted(steps[0])} to set{_advice(steps[0], list(keys))}")
            raw = to_builtins(self._set(keys[steps[0]].shape, None, steps[1:]))
            named = {"name": noun(shape.spec).capitalize()} if "name" in keys else {}
            return self._read(shape, named | {steps[0]: raw}, None)
        if isinstance(shape, Many | Fixed):
            items = list(value or ())
            index = _index(items, steps[0])
            inner = shape.item if isinstance(shape, Many) else shape.items[index]
            items[index] = self._set(inner, items[index], steps[1:])
            return type(value)(items)
        if isinstance(shape, Keyed):
            value = value or {}
            keys = {fold(str(key)): key for key in value}
            key = keys[steps[0]] if steps[0] in keys else self._read(shape.key, steps[0], None)
            if key not in value and steps[1:]:
                raise BadInput(
                    f"no {quoted(steps[0])} there{_advice(steps[0], list(map(str, value)))}"
                )
            return {**value, key: self._set(shape.item, value.get(key), steps[1:])}
        raise BadInput(f"that key holds one value, so it has no {quoted(steps[0])}")

    def _set_in_table(self, table: Struct, steps: list[str]) -> Any:
        """A copy of a struct with the new value at the path `steps` within it."""
        keys = keys_of(type(table))
        known = [name for name in keys if name not in _FIXED_KEYS]
        shorthand = getattr(table, "shorthand", "")
        main = getattr(table, shorthand, None)
        if steps[0] not in known and isinstance(main, Struct):
            # `foes.0.fortitude` is short for `foes.0.fighter.fortitude`.
            known += [name for name in keys_of(type(main)) if name not in _FIXED_KEYS]
            steps = [shorthand, *steps] if steps[0] in known else steps
        if steps[0] not in known:
            raise BadInput(f"no key {quoted(steps[0])} to set{_advice(steps[0], known)}")
        key = keys[steps[0]]
        value = getattr(table, key.attribute)
        if value is None and steps[1:]:
            # A role has its fighter's temperament until it is given one.
            value = getattr(main, key.attribute, None)
        value = self._set(key.shape, value, steps[1:])
        return replace(table, **{key.attribute: value})

    def _parse_text(self, shape: Shape) -> Any:
        """The new value's text parsed as TOML, or as it is if that fails or text is wanted."""
        try:
            data = parse(f"value = {self.text}", as_json=False)
        except Unreadable:
            data = {}
        raw = data["value"] if list(data) == ["value"] else self.text
        if isinstance(shape, Text) and not isinstance(raw, str):
            return self.text
        if raw is self.text and raw.lower() in ("true", "false"):
            return raw.lower() == "true"
        return raw

    def _read(self, shape: Shape, raw: Any, base: Any) -> Any:
        """Converts parsed data to a value of this shape. Raises `BadInput` at any fault."""
        value = self.linker.read(shape, raw, (), base)
        refuse([*self.linker.faults, *(miss.fault for miss in self.linker.misses)])
        return value


def _advice(word: str, known: Sequence[str]) -> str:
    """The end of the message for an unknown word: a similar word, or else the choices."""
    choices = f"; choose from {listed(known[:30])}" if known else ""
    return suggestion(one_line(word), known) or choices


def _index(items: Sequence[Any], step: str) -> int:
    """The index of the item that `step` names, by its number from 0 or by its ID."""
    if step.isdecimal() and len(step) < 9 and int(step) < len(items):
        return int(step)
    mains = [getattr(item, getattr(item, "shorthand", ""), item) for item in items]
    names = [getattr(main, "id", "") for main in mains]
    matches = [index for index, name in enumerate(names) if name and fold(name) == step]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise BadInput(f"{quoted(step)} is listed more than once; write {listed(matches)}")
    known = [*map(str, range(len(items))), *filter(None, dict.fromkeys(names))]
    raise BadInput(f"the list has no entry {quoted(step)}{_advice(step, known)}")


def rewrite(value: Any, wanted: Callable[[Any], bool], change: Callable[[Any], Any]) -> Any:
    """A copy of `value` with `change` applied to every `wanted` struct, at any depth."""
    if isinstance(value, Struct):
        names = value.__struct_fields__
        value = replace(value, **{n: rewrite(getattr(value, n), wanted, change) for n in names})
        return change(value) if wanted(value) else value
    if isinstance(value, dict):
        return {key: rewrite(item, wanted, change) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return type(value)(rewrite(item, wanted, change) for item in value)
    return value
