"""Events that every system shares. A system adds its own by subclassing `Event`."""

from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest

from msgspec import Struct


def _untagged(name: str) -> str:
    """Refuses an event class that has no tag, unless it is a base class named `...Event`."""
    if not name.endswith("Event"):  # those are bases, and are never stored
        raise TypeError(f'the event `{name}` needs a `tag="..."` to be stored under')
    return name


class Event(Struct, frozen=True, tag_field="event", tag=_untagged):
    """Something that happened. Each kind gives a stored `tag` that no other has, in any system.

    Fighters are named by their index in the activity's cast.
    """


class Round(Event, frozen=True, tag="round"):
    """A new round begins."""

    number: int


class Turn(Event, frozen=True, tag="turn"):
    """Somebody's turn, or a new scene, begins. Previews and drafts do not look past it."""

    actor: int
    """Where a side has yet to pick who acts, the first who could."""


_TURN_ENDERS = frozenset({Turn, Round})


def ends_turn(events: Iterable[Event]) -> bool:
    """Whether the turn in progress ends among the events, because a turn or a round begins."""
    return not _TURN_ENDERS.isdisjoint(map(type, events))


def this_turn(events: Iterable[Event]) -> list[Event]:
    """Returns the events that come before the turn in progress ends."""
    return list(takewhile(lambda event: type(event) not in _TURN_ENDERS, events))


class ThrownRow(Struct, frozen=True):
    """One handful of coins or dice as it landed."""

    label: str
    faces: tuple[int, ...]
    """Pips, or 1 for heads and 0 for tails."""
    arithmetic: str
    worths: tuple[int, ...] = ()
    """What each coin counts for. Empty for dice."""

    def pips(self, die_names: Sequence[str] = ()) -> str:
        """Returns the faces of dice, each after its name if they have names: "Hot 10 Cold 6"."""
        named = zip_longest(die_names, self.faces, fillvalue="")
        return " ".join(f"{name} {face}".strip() for name, face in named)


class Thrown(Event, frozen=True, tag="thrown"):
    """Coins or dice landed. The game records this itself, ahead of what the rules make of it."""

    actor: int
    rows: tuple[ThrownRow, ...]
    total: int
