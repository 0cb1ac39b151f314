"""What the Table's rules hand to its screen: rolls to make, and what comes of them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from s3tui.engine.dice import Result
from s3tui.engine.display import Beat
from s3tui.engine.entries import Entry
from s3tui.engine.system import Roll
from s3tui.storage.table_state import Change


class Offer(NamedTuple):
    """A sheet that can be brought to the table."""

    sheet: Entry
    origin: str
    """Where it comes from, such as the name of its pack."""


class Means(NamedTuple):
    """A skill or a weapon that a character can roll."""

    name: str
    """What is typed for it."""
    label: str


class Risk(NamedTuple):
    """The exact chances that a roll hurts a character, and that it puts them out."""

    name: str
    hurt: float
    out: float


class Fork(NamedTuple):
    """A choice that the rules leave to somebody at the table."""

    prompt: str
    labels: Sequence[str]
    details: Sequence[str]
    take: Callable[[int], "Step"]


class Step(NamedTuple):
    """All that has followed from a roll or an action so far, and any choice that comes next."""

    told: Sequence[Beat] = ()
    changes: Sequence[Change] = ()
    fork: Fork | None = None


Action = Callable[[Random], Step]


def _nothing_follows(results: tuple[Result, ...], rng: Random) -> Step:
    return Step()


class TableRoll(NamedTuple):
    """A roll that is ready to be made."""

    roll: Roll
    title: str = ""
    """Who rolls what, if it was typed by name."""
    risks: Sequence[Risk] = ()
    """Of an attack: the target's, and then the attacker's."""
    wagers: Sequence[tuple[int, str]] = ()
    """The numbers of coins that the first side could throw, each with a label."""
    settle: Callable[[tuple[Result, ...], Random], Step] = _nothing_follows
