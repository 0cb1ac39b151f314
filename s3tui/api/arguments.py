"""Python's values as the text that the command line would be given."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from s3tui.arena.plan import owner_of
from s3tui.arena.request import NUMBERS
from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.packs.library import Library
from s3tui.play.arguments import literal

PathArgument = str | PathLike[str]
Packs = PathArgument | Iterable[PathArgument]


def native(given: object) -> Any:
    """The value with Python's own types in place of NumPy's arrays and scalars, at any depth."""
    if tolist := getattr(type(given), "tolist", None):
        given = tolist(given)
    if type(given) is list or type(given) is tuple:
        return type(given)(map(native, given))
    if isinstance(given, Mapping):
        return {native(key): native(value) for key, value in given.items()}
    return given


def several(given: object) -> list[Any]:
    """The items of an iterable as a list. A string or a lone value becomes a list of one."""
    given = native(given)
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [native(each) for each in given]
    return [given]


def library_of(packs: Packs | None) -> Library:
    """A library with the packs at these paths added. It warns of patches that fail to load."""
    library = Library([user_path(str(pack)) for pack in several(() if packs is None else packs)])
    library.warn_of_lost_patches()
    return library


def scenario_of(given: object, library: Library) -> Scenario:
    """The scenario that an argument means: itself, or the one with that ID."""
    if isinstance(given, str):
        return library.find(given)
    if not isinstance(given, Scenario):
        raise BadInput(f"{given!r:.80} is not a scenario; give its ID, or what `load` returns")
    return given


def number(name: str, given: object) -> Any:
    """Checks the numeric argument `name` against its limits, and converts it. None stays None."""
    try:
        return None if given is None else NUMBERS[name](given)
    except BadInput as error:
        raise BadInput(f"argument {name}: {error}") from None


def keyed(name: str, given: object) -> dict[str, Any]:
    """Checks that the argument `name` is a mapping or None, and returns it with text keys."""
    if given is not None and not isinstance(given, Mapping):
        raise BadInput(f"argument {name}: give a dict from keys to values, not {given!r:.80}")
    return {str(key): value for key, value in (given or {}).items()}


def typed(key: str, value: object) -> str:
    """A setting's value as the text that `--set` would take.

    A policy's arguments are written in Python, and a scenario's values in TOML.
    """
    value = native(value)
    if isinstance(value, str):
        return value if owner_of(key) is None or literal(value) == value else repr(value)
    return _to_toml(value) if owner_of(key) is None else str(value)


def _to_toml(value: object) -> str:
    """Returns a Python value written as an inline TOML value."""
    if isinstance(value, Mapping):
        return (
            "{" + ", ".join(f"{_to_toml(str(k))} = {_to_toml(v)}" for k, v in value.items()) + "}"
        )
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_to_toml, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
