"""Looking ahead over the real rules, with exact chance, along the lines that a guide suggests."""

from collections.abc import Iterable
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from s3tui.analysis.guides import guide_for
from s3tui.analysis.guides.guide import NEUTRAL, Guide
from s3tui.analysis.guides.wagers import thinned
from s3tui.analysis.links import Links
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Option
from s3tui.flow.position import Graph, Position, Results

_MEMORY = 40_000


class Depth(Struct, frozen=True):
    """How hard to look. These are counts, never times, so every machine chooses alike."""

    options: int
    """Of the decision in hand."""
    margin: float
    """How much less appeal than the best an option may have and still be tried."""
    replies: int = 1
    """The options tried at each later decision of the turn, for either side."""
    deepened: int = 0
    """How many of the best options are followed through the next turn too."""


class Search:
    """Every value is a pure function of its position, so what is remembered only saves time."""

    def __init__(self, activity: Activity[Any, Any], guide: Guide, depth: Depth) -> None:
        self.activity = activity
        self._guide = guide
        self._depth = depth
        self._forget()

    def scores(self, position: Position) -> dict[Option, float]:
        """The heroes' chance after each option worth trying, the most appealing first."""
        position, depth = self._own(position), self._depth
        options = self._ranked(position, depth.options, depth.margin)
        scores = {o: self._step(position, position.after(o), 1, depth.replies) for o in options}
        if depth.deepened and position.ask and position.ask.kind in DEEP:
            sign = -1 if position.ask.side == "heroes" else 1
            best = sorted(scores, key=lambda option: sign * scores[option])[: depth.deepened]
            best = [o for o in best if abs(scores[o] - scores[best[0]]) < 0.05]
            if len(best) > 1:
                return {
                    o: (
                        scores[o]
                        + self._step(position, position.after(o), 2, 1)
                        - self._step(position, position.after(o), 1, 1)
                    )
                    for o in best
                }
        return scores

    def score(self, position: Position, option: Option) -> float:
        """The heroes' chance after any option, on the scale of `value`."""
        position = self._own(position)
        return self._step(position, position.after(option), 1, self._depth.replies)

    def value(self, position: Position) -> float:
        """The heroes' chance, looking to the end of the turn."""
        return self._value(self._own(position), 1, self._depth.replies)

    def candidates(self, position: Position) -> list[Option]:
        return self._ranked(self._own(position), self._depth.options, self._depth.margin)

    def _forget(self) -> None:
        # The graph is given more room than it will use, or it would forget in mid-search.
        self._graph = Graph(self.activity, memory=100 * _MEMORY)
        self._links = Links()
        self._values: dict[tuple[Position, int, int], float] = {}
        self._appeals: dict[Position, list[tuple[Option, float]]] = {}

    def _own(self, position: Position) -> Position:
        if self._graph.size > _MEMORY:
            self._graph.forget()
            self._forget()
        return self._graph.at(position.phase, position.state)

    def _ranked(self, position: Position, most: int, margin: float) -> list[Option]:
        ranked = self._appeals.get(position)
        if ranked is None:
            appeal = self._guide.appeal(position, NEUTRAL)
            ranked = self._appeals[position] = sorted(appeal.items(), key=lambda pair: -pair[1])
        return [option for option, appeal in ranked[:most] if appeal >= ranked[0][1] - margin]

    def _step(self, before: Position, after: Position, turns: int, width: int) -> float:
        if self._guide.turned(before, after):
            return self._value(after, turns - 1, 1)
        return self._value(after, turns, width)

    def _value(self, position: Position, turns: int, width: int) -> float:
        key = position, turns, width
        value = self._values.get(key)
        if value is None:
            value = self._values[key] = self._weigh(position, turns, width)
        return value

    def _weigh(self, position: Position, turns: int, width: int) -> float:
        ask, step = position.ask, self._step
        if ask is None and not position.dice:
            position = self._links.cross(position)
            if position.outcome:
                return position.outcome.score
            return (guide_for(position.activity) or self._guide).value(position)
        if not turns:
            return self._guide.value(position)
        if ask:
            options = self._ranked(position, width, INNER)
            values = [step(position, position.after(option), turns, width) for option in options]
            return max(values) if ask.side == "heroes" else min(values)
        landed = position.landed
        return sum(
            [chance * step(position, landed(r), turns, width) for r, chance in landings(position)]
        )


DEEP = {"who", "move", "action", "effect", "press"}
INNER = 0.15
MOST_RESULTS = 14


def landings(position: Position) -> Iterable[tuple[Results, float]]:
    """How the dice can land. It is exact unless one of them has a great many results."""
    for combination in product(*[thinned(die.odds(), MOST_RESULTS) for die in position.dice]):
        results, chances = zip(*combination, strict=True)
        yield results, prod(chances)
