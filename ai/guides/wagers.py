"""How many coins to stake, when the opener declares first and the rival answers."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import product
from math import log
from typing import Protocol, TypeVar

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Option
from s3tui.play.position import Position, Results, kinds_of
from s3tui.systems.s3.temperament import Temperament
from s3tui.systems.s3.throws import Effort, Score, Throw

from .guide import Appeal, habit

T = TypeVar("T")
Throws = tuple[Throw, ...]
Spread = Sequence[tuple[Score, float]]
DETAIL = 7
"""The most results of one effort that a rule of thumb looks at."""
MOST_RESULTS = 16
"""A die with more results than this is read at that many evenly spaced points."""
_MOST_COINS = 20
_UNTRIED = -2.0


class Payoff(Hashable, Protocol):
    def mean(self, first: Spread, second: Spread) -> float:
        """What the opener can expect from the two efforts."""


def thinned(odds: Sequence[tuple[T, float]], most: int) -> Sequence[tuple[T, float]]:
    """At most that many results, each standing for an equal share of the chance."""
    if len(odds) <= most:
        return odds
    kept, below, taken = [], 0.0, 0
    for result, chance in odds:
        below += chance
        if (reached := int(below * most + 0.5)) > taken:
            kept.append((result, (reached - taken) / most))
            taken = reached
    return kept


def ways(position: Position) -> Sequence[tuple[Results, float]]:
    """How the dice can land, with one result standing for all of its kind."""
    first, *others = (thinned(_odds(die), MOST_RESULTS) for die in position.dice)
    if not others:
        return [((result,), chance) for result, chance in first]
    kind_of = kinds_of(position)
    found: dict[Hashable, tuple[Results, float]] = {}
    for (mine, chance), (theirs, share) in product(first, *others):
        kind = kind_of(mine, theirs)
        results, so_far = found.get(kind) or ((mine, theirs), 0.0)
        found[kind] = results, so_far + chance * share
    return list(found.values())


def throws_of(die: Die) -> Throws:
    """An effort's throws, whatever coins were declared."""
    assert isinstance(die, Effort)
    return tuple([replace(throw, coins=1, skill="") for throw in die.throws])


@lru_cache(maxsize=8192)
def lifted(throws: Throws, lift: int) -> Throws:
    """With that for Adrenaline, and in one form for all that have the same odds."""
    return tuple(
        [replace(t, adrenaline=0, gear=t.gear + lift - t.penalty, penalty=0) for t in throws]
    )


@lru_cache(maxsize=8192)
def spread(throws: Throws, coins: int, most: int = DETAIL) -> Spread:
    return thinned(_odds(Effort(throws).staked(coins)), most)


def _odds(die: Die) -> Sequence[tuple[Result, float]]:
    """Exact, unless it is a stunt with so many coins that its odds would take long to build."""
    throws = die.throws if isinstance(die, Effort) else ()
    if len(throws) > 1 and max([throw.coins for throw in throws]) > _MOST_COINS:
        die = Effort(throws).staked(_MOST_COINS)
    return die.odds()


def largest(throws: Throws) -> int:
    return throws[0].pool if len(throws) == 1 else max([1, *(throw.pool for throw in throws)])


def menu(pool: int) -> tuple[int, ...]:
    """The numbers of coins that differ enough to be worth comparing."""
    return (1, 2, 3, pool) if pool > 3 else (1, 2, 3)[: pool or 1]


@lru_cache(maxsize=16384)
def answers(first: Throws, coins: int, second: Throws, payoff: Payoff) -> dict[int, float]:
    """The opener's payoff against each answer to that many coins."""
    opened = spread(first, coins)
    return {count: payoff.mean(opened, spread(second, count)) for count in menu(largest(second))}


@lru_cache(maxsize=8192)
def openings(first: Throws, second: Throws, payoff: Payoff) -> dict[int, float]:
    """The opener's payoff from each number of coins, against the best answer."""
    return {
        count: min(answers(first, count, second, payoff).values()) for count in menu(largest(first))
    }


def wagers(first: Throws, coins: int, second: Throws, payoff: Payoff) -> dict[int, float]:
    """What each number of coins is worth to whoever is declaring: the opener if `coins` is 0."""
    if not coins:
        return openings(first, second, payoff)
    return {count: -gain for count, gain in answers(first, coins, second, payoff).items()}


def coin_appeal(gains: dict[int, float], options: Sequence[Option], temper: Temperament) -> Appeal:
    pull = habit(temper.risk) / log(len(options))
    worst = min(gains.values()) + _UNTRIED
    if not pull:
        return {option: gains.get(option.count, worst) for option in options}
    return {option: gains.get(option.count, worst) - pull * log(option.count) for option in options}


def trick_price(price: float, temper: Temperament) -> float:
    """What a trick must gain to be worth its Breath to this fighter."""
    pull = habit(temper.thrift)
    return price + pull * (0.2 if pull < 0 else 0.6)
