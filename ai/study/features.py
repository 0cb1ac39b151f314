"""Any state as named numbers. Nothing here knows what a field means."""

from typing import Any

from msgspec import Struct

from s3tui.engine.caches import Owner, owned_cache

Features = tuple[tuple[str, float], ...]


def features(owner: Owner, state: Struct) -> list[tuple[str, float]]:
    """The numbers that describe a state. Those of its parts are cached on `owner`."""
    found: list[tuple[str, float]] = []
    for name in state.__struct_fields__:
        value = getattr(state, name)
        if type(value) is tuple and value and isinstance(value[0], Struct):
            # One by one, since most are as they were a step ago.
            for index, item in enumerate(value):
                found += _of(owner, f"{name}.{index}", item)
        elif value:
            found += _of(owner, name, value)
    return found


@owned_cache(maxsize=20_000)
def _of(owner: Owner, path: str, value: Any) -> Features:
    if not value and not isinstance(value, Struct):
        return ()
    if isinstance(value, Struct):
        parts = ((f"{path}.{name}", getattr(value, name)) for name in value.__struct_fields__)
    elif isinstance(value, frozenset):
        return tuple(sorted((f"{path}={item}", 1.0) for item in value))
    elif isinstance(value, tuple):
        if isinstance(value[0], str):
            return tuple((f"{path}={item}", 1.0) for item in dict.fromkeys(value))
        parts = ((f"{path}.{index}", item) for index, item in enumerate(value))
    elif isinstance(value, str):
        return ((f"{path}={value}", 1.0),)
    else:
        return ((path, float(value)),)
    return tuple(feature for part, item in parts for feature in _of(owner, part, item))
