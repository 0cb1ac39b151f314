"""Seeded games of one scenario, kept as the study needs them."""

from collections.abc import Hashable
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.analysis.links import LinkCrosser
from s3tui.analysis.playout import Playout
from s3tui.analysis.priority import give_way
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position

from ..guides import guide_for
from .guided import GuidedPlay, step_cost
from .habits import Habits


class Stop(Struct):
    """A position that is valued, and what happened before the next."""

    position: Position
    luck: float = 0.0
    """The heroes'. Its mean is 0, so it can be taken out of a result without bias."""
    choices: list[tuple[str, Ask, Option]] = []


class Played(Struct):
    stops: list[Stop]
    score: float | None
    """None if the budget ran out first."""
    work: float


class _SelfPlay(Playout):
    """A playout that notes its stops, its luck and its work. Guides choose where there are any."""

    def __init__(self, graph: Graph, habits: Habits, rng: Random, met: set[Hashable]) -> None:
        super().__init__(graph.start(), self._choice, rng, LinkCrosser())
        self._graph, self._habits = graph, habits
        self._guide, self._guided = guide_for(graph.activity), GuidedPlay(met)
        self._unguided_work = 0.0
        self._at_stop = True
        self.stops: list[Stop] = []

    @property
    def work(self) -> float:
        return self._unguided_work + self._guided.work

    def step(self) -> Position:
        before = self.position
        own = before.graph is self._graph
        if self._at_stop and own:
            self.stops.append(Stop(before))
        after = super().step()
        if self._guide and own:
            self._at_stop = self._guide.turned(before, after)
        else:
            self._at_stop = not (own and before.ask)
        return after

    def throw(self, position: Position) -> Position:
        if self._guide and position.graph is self._graph:
            after, luck = self._guided.throw(self._guide, position, self._rng)
            self.stops[-1].luck += luck
            return after
        self._unguided_work += step_cost(position)
        return super().throw(position)

    def _choice(self, position: Position) -> Option:
        assert position.ask
        guide = self._guide if position.graph is self._graph else guide_for(position.activity)
        if guide:
            return self._guided.choose(guide, position)
        option = self._habits.explore(position, self._rng)
        if self.stops:
            self.stops[-1].choices.append((position.phase, position.ask, option))
        self._unguided_work += step_cost(position)
        return option


def play(
    activity: Activity[Any, Any], habits: Habits, seed: int, most: float, met: set[Hashable]
) -> Played:
    game = _SelfPlay(Graph(activity), habits, Random(seed), met)
    while not game.over and game.work < most:
        give_way()
        game.step()
    outcome = game.position.outcome
    return Played(game.stops, outcome.score if outcome else None, game.work)
