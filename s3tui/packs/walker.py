"""Turns parsed data into typed values, and notes every fault on the way."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, Final

from msgspec import Struct

from s3tui.engine.entries import Entry, Fault, Scenario
from s3tui.engine.system import System
from s3tui.engine.text import counted, suggestion
from s3tui.packs.scalars import Misread, found, read_scalar
from s3tui.packs.shapes import (
    Either,
    Fixed,
    Flag,
    Keyed,
    Many,
    Number,
    OneOf,
    Shape,
    Table,
    Text,
    clears,
    keys_of,
)
from s3tui.packs.words import MOST_DEPTH, KeyPath, fold, listed, noun, quoted

FAILED: Final[Any] = object()
"""The marker that is returned in place of a value whose fault has been noted."""
Spelled = dict[str, tuple[str, Any]]
"""A table's values by folded key, each with the key as it was typed."""

# Comparing every misspelling with every ID would make a large faulty pack slow to check.
_MOST_COMPARISONS = 20_000


class Walker:
    """Reads self-contained data, as a save holds it. `Linker` adds what only packs may do."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.faults: list[Fault] = []
        self.depth = 0
        self._comparisons = 0

    def fail(self, trail: KeyPath, message: str) -> Any:
        """Notes a fault at `trail`, and returns `FAILED`."""
        self.faults.append(Fault(trail, message))
        return FAILED

    @property
    def may_suggest(self) -> bool:
        """Whether the budget for finding spelling suggestions still has room."""
        return self._comparisons < _MOST_COMPARISONS

    def suggest(self, word: str, known: Collection[str]) -> str:
        """A "did you mean" ending for a message, or an empty string if there is none."""
        fix = suggestion(word[:80], known) if self.may_suggest else ""
        self._comparisons += len(known)
        return fix

    def read(self, shape: Shape, raw: Any, trail: KeyPath, base: Any = None, key: str = "") -> Any:
        """Converts the parsed value at `trail` to its shape, or returns `FAILED`.

        `base` is the value that this one extends, and `key` the key that gives it its ID.
        """
        match shape:
            # A save spells out every key, so half of its values are absent ones.
            case Either() if raw is None and shape.optional and not shape.words:
                return None
            case Table(spec):
                if self.depth >= MOST_DEPTH:
                    return self.fail(trail, f"nested too deeply; the limit is {MOST_DEPTH} levels")
                self.depth += 1
                value = self.table(spec, raw, trail, base, key)
                self.depth -= 1
                return value
            case Many() | Fixed():
                return self.items(shape, raw, trail, base)
            case Keyed():
                return self.keyed(shape, raw, trail, base)
            case Either(words=words) if words:
                spec = self._vocabulary_type(words, raw, trail)
                return FAILED if spec is FAILED else self.read(Table(spec), raw, trail)
            case Either(options, optional):
                option = max(options, key=lambda option: _fit(option, raw))
                if optional and raw == "" and clears(option):
                    return None
                return self.read(option, raw, trail, base, key)
        try:
            return read_scalar(shape, raw)
        except Misread as misread:
            return self.fail(trail, str(misread))

    def items(self, shape: Many | Fixed, raw: Any, trail: KeyPath, base: Any = None) -> Any:
        """Reads a list that replaces `base`, checking its length and items, or returns `FAILED`."""
        if not isinstance(raw, list | tuple):
            return self.fail(trail, f"expected a list, not {found(raw)}; put it in [ ]")
        if isinstance(shape, Fixed):
            shapes, container = shape.items, tuple
            fits = self.check_count(len(raw), len(shapes), len(shapes), trail)
        else:
            shapes, container = (shape.item,) * len(raw), shape.container  # type: ignore[assignment]
            fits = self.check_count(len(raw), shape.least, shape.most, trail)
        if not fits:
            return FAILED
        items = [self.read(shapes[i], item, (*trail, i)) for i, item in enumerate(raw)]
        return FAILED if FAILED in items else container(items)

    def table(self, spec: type, raw: Any, trail: KeyPath, base: Any, key: str) -> Any:
        """Reads a parsed table as the struct `spec`, or returns `FAILED`."""
        if not isinstance(raw, dict):
            return self.fail(trail, f"expected a table, not {found(raw)}")
        given = self.spelled(raw, trail)
        if issubclass(spec, Scenario):
            spec = self.scenario_type(spec, given, trail, "")
        return FAILED if spec is FAILED else self.build(spec, given, trail, {})

    def spelled(self, raw: Mapping[Any, Any], trail: KeyPath) -> Spelled:
        """A table's values by folded key. Two spellings of one key are a fault."""
        given: Spelled = {}
        for key, value in raw.items():
            folded = fold(str(key))
            if folded in given:
                self._report_repeated_key(str(key), given[folded][0], trail)
            given[folded] = (str(key), value)
        return given

    def scenario_type(self, spec: type, given: Spelled, trail: KeyPath, usual: str) -> Any:
        """The type that a scenario's `kind` names, among those that `spec` allows."""
        types = {
            kind: activity.scenario_type
            for kind, activity in self.system.activities.items()
            if issubclass(activity.scenario_type, spec)
        }
        if not types:
            return self.fail(trail, f"the `{self.system.id}` system has no {noun(spec)}")
        if "kind" not in given:
            if not usual and len(types) > 1:
                return self.fail(trail, f"needs a `kind`: {listed(types)}; or is its ID misspelt?")
            given["kind"] = ("kind", usual or next(iter(types)))
        typed, raw = given["kind"]
        kind = self.read(OneOf(tuple(types), {fold(k): k for k in types}), raw, (*trail, typed))
        given["kind"] = (typed, kind)
        return FAILED if kind is FAILED else types[kind]

    def build(self, spec: type, given: Spelled, trail: KeyPath, values: dict[str, Any]) -> Any:
        """Reads the `given` keys on top of `values` to make a struct, or returns `FAILED`."""
        keys = keys_of(spec)
        suggestions = ""
        for name, (typed, raw) in given.items():
            if key := keys.get(name):
                base = values.get(key.attribute)
                values[key.attribute] = self.read(key.shape, raw, (*trail, typed), base)
            else:
                known = [*keys, "extends"] if issubclass(spec, Entry) else keys
                fix = self.suggest(name, known)
                suggestions += fix
                fix = fix or f"; the keys here are {', '.join(keys)}"
                self.fail((*trail, typed), f"unknown key {quoted(typed)}{fix}")
        for key in keys.values():
            if key.attribute not in values and key.required:
                values[key.attribute] = FAILED
                if f"`{key.name}`" not in suggestions:
                    self.fail(trail, f"this {noun(spec)} needs the key `{key.name}`")
        if FAILED in values.values():
            return FAILED
        return self.finish(spec, values, trail)

    def finish(self, spec: type, values: dict[str, Any], trail: KeyPath) -> Any:
        """Creates a struct from values that are already read, and notes its own faults."""
        try:
            value = spec(**values)
        except (TypeError, ValueError) as error:
            return self.fail(trail, str(error))
        self.faults += self.faults_of(value, trail)
        return value

    def faults_of(self, value: Struct, trail: KeyPath) -> Iterator[Fault]:
        """The faults that a struct reports about itself, with paths that start at `trail`."""
        for path, message in getattr(value, "faults", tuple)():
            yield Fault((*trail, *path), message)

    def _vocabulary_type(self, words: Mapping[str, type], raw: Any, trail: KeyPath) -> Any:
        """The struct among a vocabulary's `words` that a key of `raw` names, or `FAILED`."""
        if not isinstance(raw, dict):
            near = get_close_matches(fold(raw[:80]), words, 1) if isinstance(raw, str) else []
            example = f"`{{ {(near or [*words])[0]} = ... }}`"
            return self.fail(trail, f"expected a table such as {example}, not {found(raw)}")
        keys = {fold(str(key)): str(key) for key in raw}
        named = [key for key in keys if key in words]
        if len(named) == 1:
            return words[named[0]]
        if named:
            apart = ", ".join(f"{{ {key} = ... }}" for key in named)
            return self.fail(trail, f"a table holds one word; write `{apart}`")
        others = {key for spec in words.values() for key in keys_of(spec)}
        all_words = f"the words are {', '.join(sorted(words))}"
        if unknown_keys := [key for key in keys if key not in others]:
            fixes = [(keys[key], self.suggest(key, words)) for key in unknown_keys]
            typed, fix = max(fixes, key=lambda pair: bool(pair[1]))
            return self.fail(
                (*trail, typed), f"unknown word {quoted(typed)}{fix or '; ' + all_words}"
            )
        fitting = [word for word, spec in words.items() if keys and {*keys} <= {*keys_of(spec)}]
        fix = f"add {listed(sorted(fitting))}" if fitting else all_words
        return self.fail(trail, f"this table has no word to say what it does; {fix}")

    def keyed(self, shape: Keyed, raw: Any, trail: KeyPath, base: Any) -> Any:
        """Reads a table whose keys the author chooses, on top of `base`, or returns `FAILED`."""
        if not isinstance(raw, dict):
            return self.fail(trail, f"expected a table of `key = value`, not {found(raw)}")
        values = dict(base) if isinstance(base, dict) else {}
        spellings: dict[Any, str] = {}
        failed = False
        for typed, item in raw.items():
            here = (*trail, str(typed))
            # JSON and TOML write every key as text.
            numeric = isinstance(shape.key, Number) and str(typed).removeprefix("-").isdecimal()
            key = self.read(shape.key, int(str(typed)[:18]) if numeric else typed, here)
            if key is not FAILED and spellings.setdefault(key, str(typed)) != str(typed):
                self._report_repeated_key(str(typed), spellings[key], trail)
            named = key if isinstance(key, str) else ""
            values[key] = self.read(shape.item, item, here, values.get(key), named)
            failed = failed or key is FAILED or values[key] is FAILED
        fits = self.check_count(len(values), shape.least, shape.most, trail)
        return values if fits and not failed else FAILED

    def _report_repeated_key(self, key: str, earlier: str, trail: KeyPath) -> None:
        """Notes a fault for a key that is another spelling of an earlier one."""
        self.fail((*trail, key), f"{quoted(key)} means the same as {quoted(earlier)}; keep one")

    def check_count(self, count: int, least: int, most: int | None, trail: KeyPath) -> bool:
        """Whether a number of entries is within its limits. If not, a fault is noted."""
        if count < least:
            self.fail(trail, f"needs at least {counted(least, 'entry', 'entries')}")
        elif most is not None and count > most:
            self.fail(trail, f"{count} entries; the limit is {most}")
        else:
            return True
        return False


def _fit(shape: Shape, raw: Any) -> float:
    """How well a value suits one side of a union."""
    match shape, raw:
        case Table(spec), dict():
            return 1 + sum(fold(str(key)) in keys_of(spec) for key in raw)
        case OneOf(), str():
            return 3 if fold(raw) in shape.spellings else 0.5
        case (Flag(), bool()) | (Text(), str()) | (Many() | Fixed(), list() | tuple()):
            return 2
        case (Table(), str()) | (Keyed(), dict()) | (Number() | OneOf(), int() | float()):
            return 1
    return 0
