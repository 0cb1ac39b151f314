"""Every way to stake one opposed throw, weighed from a few landings.

The wagers shape only the dice, and many results do the same thing: a blow of 6 or of 7 may be the
same heavy wound. So the rules are asked about one result of each kind, and the rest is sums.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import fsum
from operator import mul

from s3tui.engine.dice import Die, Result
from s3tui.play.position import Position, kinds_of

_SUM = 8
"""The terms that it costs to begin a sum."""


def answers(position: Position) -> Iterator[Position]:
    """Yields the throw for each way that the second side can declare, ignoring its wager."""
    ask = position.ask
    if ask is None:
        yield position
        return
    for option in ask.options[:1] if ask.kind == position.activity.wager else ask.options:
        yield from answers(position.after(option))


def least_work(throw: Position) -> int:
    """Returns a lower bound on the number of results from which the throw's odds are built."""
    return sum(len(die.stakings()) ** 2 for die in throw.dice) // 4


class Showdown:
    """An opposed throw, arranged so that every pair of wagers can be valued at once."""

    def __init__(self, throw: Position) -> None:
        (firsts, self._openings), (seconds, self._answers) = (_stakings(die) for die in throw.dice)
        kind_of = kinds_of(throw)
        self.landings: list[Position] = []
        """One of each kind."""
        self.results = len(firsts) * len(seconds)
        openings, answers = len(self._openings), len(self._answers)
        self.terms = answers * (
            len(firsts) * (len(seconds) + _SUM) + openings * (len(firsts) + _SUM)
        )
        """What one call of `means` adds up."""
        self._grid: list[list[int]] = []
        found: dict[Hashable, int] = {}
        for first in firsts:
            self._grid.append(row := [])
            for second in seconds:
                row.append(index := found.setdefault(kind_of(first, second), len(found)))
                if index == len(self.landings):
                    self.landings.append(throw.landed((first, second)))

    def means(self, values: Sequence[float]) -> list[list[float]]:
        """Returns the mean of the landings' values, indexed by the first wager and then
        the second.
        """
        rows = [[values[index] for index in row] for row in self._grid]
        answered = [[fsum(map(mul, odds, row)) for row in rows] for odds in self._answers]
        return [[fsum(map(mul, odds, answer)) for answer in answered] for odds in self._openings]


@lru_cache(maxsize=2048)
def _stakings(die: Die) -> tuple[list[Result], list[list[float]]]:
    """Every result of a die, and their chances for each wager."""
    odds = [dict(staked.odds()) for staked in die.stakings()]
    results = sorted({result for chances in odds for result in chances})
    return results, [[chances.get(result, 0.0) for result in results] for chances in odds]
