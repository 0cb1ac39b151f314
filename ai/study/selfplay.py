"""Seeded games of one scenario, kept as the study needs them."""

from collections.abc import Hashable
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.analysis.links import Links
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


def play(
    activity: Activity[Any, Any], habits: Habits, seed: int, most: float, met: set[Hashable]
) -> Played:
    graph, links, rng = Graph(activity), Links(), Random(seed)
    guide, guided = guide_for(activity), GuidedPlay(met)
    position, stops, work, fresh = links.cross(graph.start()), list[Stop](), 0.0, True
    while position.outcome is None and work + guided.work < most:
        give_way()
        own, ask = position.graph is graph, position.ask
        if fresh and own:
            stops.append(Stop(position))
        if ask and (local := guide if own else guide_for(position.activity)):
            after = position.after(guided.choose(local, position))
        elif guide and own:
            after, luck = guided.throw(guide, position, rng)
            stops[-1].luck += luck
        elif ask:
            option = habits.explore(position, rng)
            if stops:
                stops[-1].choices.append((position.phase, ask, option))
            after, work = position.after(option), work + step_cost(position)
        else:
            results = tuple([die.read(die.cast(rng)) for die in position.dice])
            after, work = position.landed(results), work + step_cost(position)
        fresh = guide.turned(position, after) if guide and own else not (own and ask)
        position = links.cross(after)
    return Played(stops, position.outcome.score if position.outcome else None, work + guided.work)
