"""What systems need to keep a cast of characters: distinct names, and one record each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.display import Tone
from s3tui.engine.entries import Entry, Side

T = TypeVar("T", bound=Struct)


def roll_call(heroes: Sequence[Entry], foes: Sequence[Entry]) -> tuple[tuple[str, Side], ...]:
    """Everyone's name and side, the heroes first. Namesakes are numbered."""
    names = [entry.name for entry in (*heroes, *foes)]
    totals, seen = Counter(names), Counter[str]()
    cast: list[tuple[str, Side]] = []
    for index, name in enumerate(names):
        seen[name] += 1
        side: Side = "heroes" if index < len(heroes) else "foes"
        cast.append((f"{name} {seen[name]}" if totals[name] > 1 else name, side))
    return tuple(cast)


def altered(records: tuple[T, ...], who: int, **changes: Any) -> tuple[T, ...]:
    return (*records[:who], replace(records[who], **changes), *records[who + 1 :])


def listed(names: Iterable[str]) -> str:
    """ "A", "A and B", "A, B and C"."""
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last


def favouring(side: Side, favoured: bool = True) -> Tone:
    """The tone of something that goes well, or badly, for a side."""
    return "good" if (side == "heroes") == favoured else "bad"
