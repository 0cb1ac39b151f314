"""Every way to stake coins on one opposed throw, weighed from a few landings.

The coins shape only the dice, and many results do the same thing: a blow of 6 or of 7 may be the
same heavy wound. So the rules are asked about one result of each kind, and the rest is sums.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from operator import mul

from s3tui.analysis.guides.wagers import Throws, staked, throws_of
from s3tui.flow.position import Position
from s3tui.rules.body import severity
from s3tui.rules.chase.running import ChaseState, lead_after
from s3tui.rules.combat.field import Field
from s3tui.rules.combat.state import FightState
from s3tui.rules.throws import Score, grade

Kinds = Callable[[Score, Score], Hashable]
_MOST_TOLL = 4
"""The most Fortitude that the first effect of a critical can cost: a fall and then a hazard."""


def opens_showdown(position: Position) -> bool:
    """Whether the choice is the first side's coins for a throw that the other side will answer."""
    state = position.state
    if position.ask is None or position.ask.kind != "coins":
        return False
    if isinstance(state, FightState):
        return state.pending.second is not None and not state.pending.first.coins
    return isinstance(state, ChaseState) and len(state.declared) == 1


def answers(position: Position) -> Iterator[Position]:
    """A throw for each way that the second side can declare, coins aside."""
    ask = position.ask
    if ask is None:
        yield position
        return
    for option in ask.options[:1] if ask.kind == "coins" else ask.options:
        yield from answers(position.after(option))


class Showdown:
    def __init__(self, throw: Position) -> None:
        (firsts, self._openings), (seconds, self._answers) = (
            _stakings(throws_of(die)) for die in throw.dice
        )
        kind_of = kinds(throw)
        self.landings: list[Position] = []
        """One of each kind."""
        self.work = len(firsts) * len(seconds)
        self._grid: list[list[int]] = []
        found: dict[Hashable, int] = {}
        for first in firsts:
            self._grid.append(row := [])
            for second in seconds:
                row.append(index := found.setdefault(kind_of(first, second), len(found)))
                if index == len(self.landings):
                    self.landings.append(throw.landed((first, second)))

    def means(self, values: Sequence[float]) -> list[list[float]]:
        """By the first side's coins and then the second's, given the value of each landing."""
        rows = [[values[index] for index in row] for row in self._grid]
        answered = [[sum(map(mul, odds, row)) for row in rows] for odds in self._answers]
        return [[sum(map(mul, odds, answer)) for answer in answered] for odds in self._openings]


@lru_cache(maxsize=2048)
def _stakings(throws: Throws) -> tuple[list[Score], list[list[float]]]:
    """Every result of an effort, and their chances for each number of coins."""
    pool = max(1, *(throw.pool for throw in throws))
    odds = [dict(staked(throws, coins).odds()) for coins in range(1, pool + 1)]
    results = sorted({result for chances in odds for result in chances})
    return results, [[chances.get(result, 0.0) for result in results] for chances in odds]


def kinds(throw: Position) -> Kinds:
    """Sorts the results of an opposed throw. Those of one kind lead to the same value."""
    state, field = throw.state, throw.activity
    if isinstance(state, ChaseState):
        return lambda quarry, pursuer: lead_after(state.lead, quarry[0], pursuer[0])
    assert isinstance(field, Field)
    attack, defence = state.pending.first, state.pending.second
    if state.pending.purpose == "fast":
        return lambda first, second: (first, second)
    if state.pending.purpose != "attack":
        return lambda first, second: (first[0] > second[0], first[0] < second[0])
    weapon = field.arsenal(state, attack.who)[attack.weapon]
    armor = field.sheets[attack.who].protection()
    target_armor = field.sheets[defence.who].protection(weapon.element)
    mine, theirs = (state.bodies[who].fortitude for who in (attack.who, defence.who))
    tolls = range(min(theirs, _MOST_TOLL if len(field.links) > 1 else 2) + 1)
    # A stray shot may hit somebody else, whose armor and Fortitude differ.
    stray = weapon.range != "close" and len(state.spots) > 2

    def kind_of(first: Score, second: Score) -> Hashable:
        result, blow = grade(first[0], second[0]), first[1] - target_armor
        if result == "success":
            return result, severity(blow, theirs)
        if result == "critical_success":
            return result, _severities(blow, theirs, tolls)
        counter = severity(second[1] - armor, mine)
        if result == "partial_failure":
            return result, severity(blow, theirs), counter
        return result, second[1] if stray else counter

    return kind_of


@lru_cache(maxsize=4096)
def _severities(blow: int, fortitude: int, tolls: range) -> Hashable:
    return tuple(severity(blow, fortitude - toll) for toll in tolls)
