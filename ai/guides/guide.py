"""What a search needs to be told about an activity."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import count
from typing import Protocol

from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position
from s3tui.systems.s3.declaration import NO_MORE
from s3tui.systems.s3.temperament import Temperament

NEUTRAL = Temperament(name="Neutral")
Appeal = dict[Option, float]
"""How good each option looks to whoever chooses. A gap of 1 is about a knockout."""
Work = Mapping[Hashable, int]
"""Pieces of work, each in about a microsecond's worth. Positions that name one piece share it."""
MOST_MEANS, _LONGEST_STUNT = 12, 3
UNWEIGHED = -9.0
"""The appeal of an option that a long list left no time for."""


class Guide(Hashable, Protocol):
    def value(self, position: Position) -> float:
        """The heroes' chance as a turn begins."""

    def appeal(self, position: Position, temperament: Temperament | None) -> Appeal:
        """Without a temperament, each fighter follows the one that the pack gives."""

    def work(self, position: Position, choosing: bool) -> Work:
        """What its `appeal`, or else its `value`, would cost if nothing were remembered."""

    def turned(self, before: Position, after: Position) -> bool:
        """Whether a new turn began in the step between the two."""


def habit(weight: float) -> float:
    """A temperament's weight as a pull from −1 to 1, which is gentle near the middle."""
    pull = 2 * weight - 1
    return pull * abs(pull)


def shortlist(options: Sequence[Option], most: int) -> Sequence[Option]:
    """At most that many, in their order. Each verb gets a turn, and within it each `what`."""
    if len(options) <= most:
        return options
    uses = _numbered(options, lambda option: (option.verb, option.what))
    turns = _numbered(sorted(options, key=uses.__getitem__), lambda option: option.verb)
    kept = set(sorted(options, key=turns.__getitem__)[:most])
    return [option for option in options if option in kept]


def _numbered(options: Sequence[Option], kind: Callable[[Option], Hashable]) -> dict[Option, int]:
    counters: dict[Hashable, Iterator[int]] = defaultdict(count)
    return {option: next(counters[kind(option)]) for option in options}


def means_weighed(ask: Ask, tricks: int) -> Sequence[Option]:
    """The options of a declaration to weigh. A stunt is left to grow only so far."""
    if tricks >= _LONGEST_STUNT and NO_MORE in ask.options:
        return (NO_MORE,)
    return shortlist(ask.options, MOST_MEANS)
