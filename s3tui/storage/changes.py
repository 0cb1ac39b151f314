"""The difference between two JSON values. A history stores these, since a step changes little."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import UNSET, Struct

KeyPath = tuple[str | int, ...]


class JsonChange(Struct):
    """One value that is set or removed, at a path of keys and indexes."""

    at: KeyPath
    to: Any = UNSET
    """Left out where a key is removed."""


def changes(old: Any, new: Any, at: KeyPath = ()) -> Iterator[JsonChange]:
    """Yields the changes that turn `old` into `new`."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from changes(old.get(key, UNSET), new.get(key, UNSET), (*at, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(pair[0], pair[1], (*at, index))
    else:
        yield JsonChange(at, new)


def apply_changes(value: Any, made: Iterable[JsonChange]) -> Any:
    """Applies the changes to the value in place, and returns the result."""
    root = [value]
    for change in made:
        holder: Any = root
        *way, last = (0, *change.at)
        for key in way:
            holder = holder[key]
        if change.to is UNSET:
            del holder[last]
        else:
            holder[last] = change.to
    return root[0]
