"""Reads `add` and `remove`, which change an inherited list or table instead of replacing it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from s3tui.engine.entries import Entry, Fault
from s3tui.engine.system import System
from s3tui.packs.scalars import found
from s3tui.packs.shapes import Either, Fixed, Keyed, Many, Shape, Table, Text, keys_of
from s3tui.packs.walker import FAILED, Spelled, Walker
from s3tui.packs.words import KeyPath, fold, listed, noun, quoted

ADD, REMOVE = "add", "remove"
FIXED_KEYS = ("id", "extends", "kind", "pack", "system")
"""The keys that say what an entry is, which no patch can change."""
_MOST_CHOICES = 20
_HOW_TO_EDIT = "; `{ add = [...] }` keeps what is there, and a list in [ ] replaces it"


class ListEdit(NamedTuple):
    """What one `add` and `remove` table does to a list."""

    added: Sequence[Any]
    removed: Collection[str]
    """The labels of the items to remove."""


class Miss(NamedTuple):
    """An edit that does not suit what it inherits, such as removing an item that is not there."""

    label: str
    fault: Fault


class EditReader(Walker):
    """A walker that also reads `{ add = [...], remove = [...] }` for a list, and `remove` for keys.

    A miss is kept apart from the faults, since it may be another pack's patch that caused it.
    """

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.misses: list[Miss] = []
        self.list_edits: dict[KeyPath, ListEdit] = {}
        """Every edit of a list that has been read, by its place."""

    def items(self, shape: Many | Fixed, raw: Any, trail: KeyPath, base: Any = None) -> Any:
        """Reads a whole list, or an edit of `base`."""
        if isinstance(raw, dict) and isinstance(shape, Many) and _is_edit(raw):
            return self._edited_list(shape, raw, trail, base or ())
        if isinstance(raw, dict) and isinstance(shape, Many) and (base or _holds_only_lists(raw)):
            fix = self._edit_suggestion(raw) or _HOW_TO_EDIT
            return self.fail(trail, f"expected a list, or a table of `add` and `remove`{fix}")
        return super().items(shape, raw, trail)

    def build(self, spec: type, given: Spelled, trail: KeyPath, values: dict[str, Any]) -> Any:
        """Builds a struct, after the keys listed under `remove` have lost their inherited value."""
        known_misses = len(self.misses)
        base_is_faulty = values.get("name") is FAILED
        readable = True
        if REMOVE in given and REMOVE not in keys_of(spec):
            typed, names = given.pop(REMOVE)
            readable = self._remove_fields(spec, names, (*trail, typed), values)
        value = super().build(spec, given, trail, values)
        if base_is_faulty:
            del self.misses[known_misses:]
        return value if readable else FAILED

    def keyed(self, shape: Keyed, raw: Any, trail: KeyPath, base: Any) -> Any:
        """Reads a table such as `skills` on top of `base`, less the keys listed under `remove`."""
        typed = removal_key(shape, raw)
        if typed is None:
            return super().keyed(shape, raw, trail, base)
        kept = dict(base or {})
        names = super().items(Many(shape.key), raw[typed], (*trail, typed))
        for index, name in enumerate(() if names is FAILED else names):
            held = {label_of(key): key for key in base or ()}
            if label_of(name) in held:
                kept.pop(held[label_of(name)], None)
            else:
                self._note_absent(str(name), [*map(str, base or ())], (*trail, typed, index))
        rest = {key: item for key, item in raw.items() if key != typed}
        value = super().keyed(shape, rest, trail, kept)
        return FAILED if names is FAILED else value

    def _edited_list(
        self, shape: Many, raw: dict[str, Any], trail: KeyPath, base: Sequence[Any]
    ) -> Any:
        """The list `base` with an edit applied, or `FAILED`."""
        given = self.spelled(raw, trail)
        for key, (typed, _) in given.items():
            if key not in (ADD, REMOVE):
                fix = self.suggest(key, (ADD, REMOVE)) or "; the keys here are add, remove"
                return self.fail((*trail, typed), f"unknown key {quoted(typed)}{fix}")
        typed, unwanted = given.get(REMOVE, (REMOVE, []))
        removal = self._removal(shape.item, unwanted, (*trail, typed), base)
        typed, wanted = given.get(ADD, (ADD, []))
        if not isinstance(wanted, list):
            return self.fail(
                (*trail, typed), f"expected a list, not {found(wanted)}; put it in [ ]"
            )
        added = self.items(replace(shape, least=0), wanted, (*trail, typed))
        if added is FAILED or removal is FAILED:
            return FAILED
        labels, gone = removal
        self.list_edits[trail] = ListEdit(added, labels)
        items = self._with_added(base, gone, added, (*trail, typed))
        fits = self.check_count(len(items), shape.least, shape.most, trail)
        return shape.container(items) if fits else FAILED

    def _removal(self, shape: Shape, raw: Any, trail: KeyPath, base: Sequence[Any]) -> Any:
        """The labels that a list's `remove` names and their places in `base`, or `FAILED`."""
        if not isinstance(raw, list):
            return self.fail(trail, f"expected a list, not {found(raw)}; put it in [ ]")
        places: dict[str, list[int]] = {}
        for place, item in enumerate(base):
            places.setdefault(label_of(item), []).append(place)
        labels, gone = [], set()
        for index, written in enumerate(raw):
            if isinstance(written, str) and isinstance(shape, Table | Either):
                label = fold(written.rpartition("/")[2])
                matches = places.get(label, [])
            elif (item := self.read(shape, written, (*trail, index))) is FAILED:
                return FAILED
            else:
                label = label_of(item)
                alike = places.get(label, [])
                matches = [at for at in alike if isinstance(item, str) or base[at] == item]
            if not matches:
                name = written if isinstance(written, str) else ""
                self._note_absent(name, [*map(_name_of, base)], (*trail, index), label)
            labels.append(label)
            gone.update(matches)
        return labels, gone

    def _with_added(
        self, base: Sequence[Any], gone: set[int], added: Sequence[Any], trail: KeyPath
    ) -> list[Any]:
        """The items of `base` that are not `gone`, and then the added ones.

        An added item takes the place of a removed one with its label. An entry or a word that the
        list has already is not listed twice.
        """
        items = list(base)
        vacant = {label_of(base[place]): place for place in sorted(gone, reverse=True)}
        held = {label_of(item): at for at, item in enumerate(base) if at not in gone}
        for index, item in enumerate(added):
            label = label_of(item)
            if label in vacant:
                held[label] = vacant.pop(label)
                gone = gone - {held[label]}
                items[held[label]] = item
            elif label in held and is_listed_once(item):
                if isinstance(item, Entry) and items[held[label]] != item:
                    fix = "list it under `remove` too, to replace it"
                    message = f"another {noun(type(item))} here has the ID `{item.id}`; {fix}"
                    self.misses.append(Miss(label, Fault((*trail, index), message)))
                items[held[label]] = item
            else:
                held[label] = len(items)
                items.append(item)
        return [item for place, item in enumerate(items) if place not in gone]

    def _remove_fields(self, spec: type, raw: Any, trail: KeyPath, values: dict[str, Any]) -> bool:
        """Drops the keys that `raw` lists from `values`. Returns whether the list was sound."""
        names = super().items(Many(Text()), raw, trail)
        if names is FAILED:
            return False
        keys, known_faults, inherited = keys_of(spec), len(self.faults), dict(values)
        held = [k.name for k in keys.values() if inherited.get(k.attribute, k.default) != k.default]
        for index, name in enumerate(names):
            key = keys.get(fold(name))
            if key is None:
                fix = self.suggest(name, keys) or f"; the keys here are {', '.join(keys)}"
                self.fail((*trail, index), f"no key {quoted(name)} to remove{fix}")
            elif key.required or (issubclass(spec, Entry) and key.name in FIXED_KEYS):
                self.fail((*trail, index), f"this {noun(spec)} cannot do without `{key.name}`")
            elif key.name in held:
                values.pop(key.attribute, None)
            else:
                message = f"`{key.name}` has its default already, so there is nothing to remove"
                self.misses.append(Miss(key.name, Fault((*trail, index), message)))
        return len(self.faults) == known_faults

    def _note_absent(
        self, name: str, known: Sequence[str], trail: KeyPath, label: str = ""
    ) -> None:
        """Notes a miss for something that is not there to remove. `name` is empty for a table."""
        names = list(dict.fromkeys(filter(None, known)))
        if not known:
            fix = "; nothing is inherited here"
        elif not name or not names:
            fix = "; write out its whole table, with every key as it is there"
        else:
            fix = self.suggest(name, names) or f"; choose from {listed(names[:_MOST_CHOICES])}"
        message = f"no {quoted(name) if name else 'such item'} to remove{fix}"
        self.misses.append(Miss(label or fold(name), Fault(trail, message)))

    def _edit_suggestion(self, raw: dict[str, Any]) -> str:
        """A "did you mean" ending, if a table's only key looks like `add` or `remove`."""
        return self.suggest(next(iter(raw)), (ADD, REMOVE)) if len(raw) == 1 else ""


def removal_key(shape: Keyed, raw: Any) -> str | None:
    """The key that lists what a table such as `skills` loses, as typed, if there is one.

    Where authors choose the keys, `remove` may be one of them, but its value is never a list.
    """
    for typed, value in raw.items() if isinstance(raw, dict) else ():
        if fold(typed) == REMOVE and (isinstance(value, list) or not isinstance(shape.key, Text)):
            return str(typed)
    return None


def is_listed_once(item: Any) -> bool:
    """Whether a second copy in a list would mean nothing. That of a role or an effect would."""
    return isinstance(item, Entry | str)


def label_of(item: Any) -> str:
    """What `remove` knows an item by: its folded name, or else all that it holds."""
    return fold(_name_of(item)) or msgspec.json.encode(item, order="sorted").decode()


def _name_of(item: Any) -> str:
    """A word itself, an entry's ID, or the name of what a table is short for. May be empty."""
    if isinstance(item, str):
        return item
    if isinstance(item, Entry):
        return item.id
    shorthand = getattr(item, "shorthand", "")
    return _name_of(getattr(item, shorthand)) if shorthand else ""


def _holds_only_lists(raw: dict[str, Any]) -> bool:
    """Whether a table looks like an edit in other words, such as `{ append = [...] }`."""
    return bool(raw) and all(isinstance(value, list) for value in raw.values())


def _is_edit(raw: dict[str, Any]) -> bool:
    """Whether a table that stands for a list has an `add` or a `remove`."""
    return any(fold(key) in (ADD, REMOVE) for key in raw)
