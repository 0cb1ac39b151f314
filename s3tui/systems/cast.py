"""What systems need to keep and tell of a cast of characters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.display import Beat, Tone
from s3tui.engine.entries import Entry, Side
from s3tui.engine.events import Event, Thrown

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


def with_dice(beats: list[Beat], events: Sequence[Event], names: Sequence[str]) -> list[Beat]:
    """The first beat opens into the throw. One that awaits a choice gets a beat of its own."""
    throws = [event for event in events if isinstance(event, Thrown)]
    if not throws:
        return beats
    detail = [
        f"{names[thrown.actor]}, {row.label}: {' '.join(map(str, row.faces))} → {row.arithmetic}"
        for thrown in throws
        for row in thrown.rows
    ]
    totals = " against ".join(str(thrown.total) for thrown in throws)
    first, *rest = beats or [Beat(f"{names[throws[0].actor]} rolls {totals}.")]
    return [replace(first, detail=(*detail, *first.detail)), *rest]
