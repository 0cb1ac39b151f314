"""A fight's state as named numbers, such as `2.fortitude` or `0.zone=bridge`, for a linear model.

Unlike the networks' features, these mean something in one fight only.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState

Fact = tuple[str, float]
_SHARED = ("round", "holds", "acted", "rested", "owed", "changes", "used", "teamed")
"""The parts of a state that outlast a turn and belong to no one fighter."""


def facts(field: Field, state: FightState) -> list[Fact]:
    """Returns the state's numbers, and a 1 for each of its flags, names and members of sets."""
    found: list[Fact] = []
    for who, (body, spot) in enumerate(zip(state.bodies, state.spots, strict=True)):
        found += _facts_of(field, who, body)
        found += _facts_of(field, who, spot)
    for name in _SHARED:
        found += _facts_of(field, name, getattr(state, name))
    return found


@owned_cache(maxsize=8192)
def _facts_of(field: Field, owner: int | str, part: Any) -> list[Fact]:
    """Caches the facts of one part of a state, since a turn changes few of the parts."""
    return list(_flattened(str(owner), part))


def _flattened(path: str, value: Any) -> Iterator[Fact]:
    """Yields the facts in a value, each named by the path that leads to it."""
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from _flattened(f"{path}.{name}", getattr(value, name))
    elif isinstance(value, tuple | frozenset):
        for item in value:
            yield from _flattened(path, item if isinstance(item, Struct) else str(item))
    elif value and isinstance(value, str):
        yield f"{path}={value}", 1.0
    elif value:
        yield path, float(value)
