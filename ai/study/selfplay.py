"""Seeded games of one scenario, kept as the study needs them."""

from collections.abc import Hashable
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.analysis.links import Links
from s3tui.analysis.priority import give_way
from s3tui.engine.activity import Activity
from s3tui.engine.chances import add_up
from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position, Results

from ..guides import guide_for
from ..guides.guide import NEUTRAL, Work
from ..guides.haste import hasty
from .habits import Habits

_GUIDED = 2
"""The steps that a choice by a guide counts for, besides the work that the guide reckons."""
_STEP_WORK = 250
"""So much of that work counts as one step. Most of it is remembered from game to game."""
_CROWD = 12
"""Each so many fighters add a step's cost to every step."""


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


def play(activity: Activity[Any, Any], habits: Habits, seed: int, most: float) -> Played:
    graph, links, rng = Graph(activity), Links(), Random(seed)
    guide, done = guide_for(activity), set[Hashable]()
    position, stops, work, fresh = links.cross(graph.start()), list[Stop](), 0.0, True
    while position.outcome is None and work < most:
        give_way()
        own = position.graph is graph
        if fresh and own:
            stops.append(Stop(position))
        cost = 1 + len(position.activity.cast) / _CROWD
        if ask := position.ask:
            if local := guide if own else guide_for(position.activity):
                appeal = hasty(local).appeal(position, NEUTRAL)
                option, cost = (
                    max(appeal, key=appeal.__getitem__),
                    cost * _GUIDED + _new(local.work(position, True), done),
                )
            else:
                option = habits.explore(position, rng)
                if stops:
                    stops[-1].choices.append((position.phase, ask, option))
            after = position.after(option)
        else:
            results = tuple([die.read(die.cast(rng)) for die in position.dice])
            after = position.landed(results)
            if guide and own:
                stops[-1].luck += luck_of(position, results)
        fresh = guide.turned(position, after) if guide and own else not (own and ask)
        position = links.cross(after)
        work += cost
    return Played(stops, position.outcome.score if position.outcome else None, work)


def _new(pieces: Work, done: set[Hashable]) -> float:
    fresh = pieces.keys() - done
    done |= fresh
    return sum(pieces[piece] for piece in fresh) / _STEP_WORK


def luck_of(throw: Position, results: Results) -> float:
    """How far above the middle the results lie, for the heroes."""
    return add_up(_luck(throw, *pair) for pair in zip(throw.dice, results, strict=True))


def _luck(position: Position, die: Die, result: Result) -> float:
    """Odds list the lowest result first."""
    rank = -0.5
    for listed, chance in die.odds():
        if listed == result:
            rank += chance / 2
            break
        rank += chance
    return rank if position.activity.cast[getattr(die, "actor", 0)][1] == "heroes" else -rank
