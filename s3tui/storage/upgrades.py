"""How stored JSON becomes today's values: upgrade steps first, and no field is passed over.

`tests/storage/manifest.txt` lists the stored names. One may go only if a step here retires it.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.packs.words import KeyPath, dotted

T = TypeVar("T")


class Upgrade(NamedTuple):
    """A step that brings one part of older stored data up to date."""

    part: str
    """What it is handed, as the manifest's lines begin: `event`, `s3/combat/state`, `record`."""
    retires: tuple[str, ...]
    """The manifest's names that it does away with, and all below them, without the part."""
    change: Callable[[Any], Any]
    """Takes plain JSON and returns it. Data that is already up to date must pass unchanged."""


def _upgrade_contest(state: Any) -> Any:
    """Drops a contest's `floors`, and tells a move that is only being tried from one made."""
    contest = state.get("contest") or {}
    contest.pop("floors", None)
    trying = contest.get("purpose") in ("leave", "enter", "climb", "drop", "reposition", "board")
    if trying and state.get("moved") and not state.get("set_off"):
        state |= {"moved": False, "set_off": True}
    return state


UPGRADES: list[Upgrade] = [
    Upgrade("s3/combat/state", ("contest.floors",), _upgrade_contest),
    Upgrade("s3/mounted/state", ("contest.floors",), _upgrade_contest),
]
"""Oldest first."""


class UnknownField(BadInput):
    """Stored data has an unknown field. The message is worded to follow the data's name."""


def apply_upgrades(part: str, data: Any) -> Any:
    """Returns the data after every upgrade step for that part. The original is not altered."""
    for step in UPGRADES:
        if step.part == part:
            data = step.change(deepcopy(data))
    return data


def read_part(part: str, data: Any, shape: type[T]) -> T:
    """Upgrades and decodes one part of stored data. Raises `UnknownField` or a msgspec error."""
    data = apply_upgrades(part, data)
    # By way of JSON, since `convert` cannot fill a `Raw` field.
    written = msgspec.json.encode(data)
    value = msgspec.json.decode(written, type=shape)
    if msgspec.json.encode(value) != written:  # mostly they are the same, and this is far quicker
        refuse_unknown(value, data, (part.rpartition("/")[2],))
    return value


def refuse_unknown(value: Any, data: Any, at: KeyPath) -> None:
    """Raises `UnknownField` if the JSON has a key that the value decoded from it has not."""
    if isinstance(value, Struct) and isinstance(data, dict):
        attributes = _attributes(type(value))
        for key, item in data.items():
            if key in attributes:
                if isinstance(item, dict | list):
                    refuse_unknown(getattr(value, attributes[key]), item, (*at, key))
            elif key != value.__struct_config__.tag_field:
                raise UnknownField(
                    f"holds `{dotted((*at, key))}`, which this version of s3tui does not know; "
                    "it may be from a newer one"
                )
    elif isinstance(value, dict) and isinstance(data, dict):
        for held, (key, item) in zip(value.values(), data.items(), strict=False):
            refuse_unknown(held, item, (*at, key))
    elif isinstance(value, tuple | list) and isinstance(data, list):
        for index, (held, item) in enumerate(zip(value, data, strict=False)):
            refuse_unknown(held, item, (*at, index))


@cache
def _attributes(kind: Any) -> dict[str, str]:
    """Maps a struct's stored field names to its attribute names."""
    return dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
