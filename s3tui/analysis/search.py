"""Looking ahead over the real rules, with exact chance, along the lines that a guide suggests."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

from s3tui.analysis.guides.guide import NEUTRAL, Guide
from s3tui.analysis.guides.wagers import thinned
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Option
from s3tui.flow.position import Graph, Position, Results

MOST_RESULTS = 16
"""A die with more results than this is read at that many evenly spaced points."""
_MEMORY = 40_000


class Beam(NamedTuple):
    """The options that are tried at a decision."""

    most: int
    margin: float
    """How much less appeal than the best one may have."""


class Reach(NamedTuple):
    """How far a search goes. It is all counts, never times, so every machine chooses alike."""

    first: Beam
    """At the decision in hand."""
    turns: tuple[Beam, ...]
    """At the later decisions of this turn, for both sides, and then of each turn that follows."""


_SINGLE = Beam(1, 0.0)
REACHES = {
    1: Reach(Beam(2, 0.08), (_SINGLE,)),
    3: Reach(Beam(4, 0.25), (_SINGLE,)),
    10: Reach(Beam(6, 0.4), (Beam(2, 0.15),)),
    100: Reach(Beam(6, 0.4), (Beam(2, 0.15), _SINGLE)),
}
"""By effort, which is about what each costs."""


class Search:
    """Every value is a pure function of its position, so what is remembered only saves time."""

    def __init__(self, activity: Activity[Any, Any], guide: Guide, effort: int) -> None:
        self.activity = activity
        self._guide = guide
        self._reach = REACHES[max(least for least in REACHES if least <= effort)]
        # The graph is given more room than it will use, or it would forget in mid-search.
        self._graph = Graph(activity, memory=100 * _MEMORY)
        self._values: dict[tuple[Position, int], float] = {}
        self._rankings: dict[Position, list[tuple[Option, float]]] = {}

    def candidates(self, position: Position) -> list[Option]:
        """The options worth weighing, the most appealing first."""
        return self._options(self._own(position), self._reach.first)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        position = self._own(position)
        options = self._options(position, self._reach.first) + ([also] if also else [])
        return {option: self._step(position, position.after(option), 0) for option in options}

    def value(self, position: Position) -> float:
        return self._value(self._own(position), 0)

    def after(self, before: Position, position: Position) -> float:
        return self._step(before, self._own(position), 0)

    def _own(self, position: Position) -> Position:
        if self._graph.size > _MEMORY:
            self._graph.forget()
            self._values.clear()
            self._rankings.clear()
        return self._graph.at(position.phase, position.state)

    def _options(self, position: Position, beam: Beam) -> list[Option]:
        ranked = self._rankings.get(position)
        if ranked is None:
            appeal = self._guide.appeal(position, NEUTRAL)
            ranked = self._rankings[position] = sorted(appeal.items(), key=lambda pair: -pair[1])
        least = ranked[0][1] - beam.margin
        return [option for option, appeal in ranked[: beam.most] if appeal >= least]

    def _step(self, before: Position, after: Position, turn: int) -> float:
        return self._value(after, turn + self._guide.turned(before, after))

    def _value(self, position: Position, turn: int) -> float:
        value = self._values.get((position, turn))
        if value is None:
            value = self._values[position, turn] = self._weigh(position, turn)
        return value

    def _weigh(self, position: Position, turn: int) -> float:
        ask, step, turns = position.ask, self._step, self._reach.turns
        if position.outcome:
            return position.outcome.score
        if turn == len(turns) or not (ask or position.dice):
            return self._guide.value(position)
        if ask:
            options = self._options(position, turns[turn])
            values = [step(position, position.after(option), turn) for option in options]
            return max(values) if ask.side == "heroes" else min(values)
        landed = position.landed
        return sum([chance * step(position, landed(way), turn) for way, chance in _ways(position)])


def _ways(position: Position) -> Iterator[tuple[Results, float]]:
    for combination in product(*[thinned(die.odds(), MOST_RESULTS) for die in position.dice]):
        results, chances = zip(*combination, strict=True)
        yield results, prod(chances)
