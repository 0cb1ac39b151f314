"""The expected value of the rest of a turn, over the real rules and with the likeliest choices."""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import Any, NamedTuple

from s3tui.analysis.priority import give_way
from s3tui.engine.activity import Activity
from s3tui.engine.chances import add_up
from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Option
from s3tui.play.position import Graph, Position, Results, TurnEnd, kinds_of, landing_of
from s3tui.play.turns import TurnStep, land_throw, take_option

from .evaluator import Evaluator
from .temperaments import NEUTRAL

MOST_RESULTS = 16
"""A die with more results than this is read at that many evenly spaced points."""
MOST_OUTCOMES = 20
"""The most kinds of result that are followed from one throw."""
UNLIKELY = 0.008
"""A kind of result with less chance than this is not followed."""
MOST_THROWS = 4
"""After this many throws in one turn, only the likeliest result of each is followed."""
Place = Position | TurnEnd


class Node:
    """A place's value for the heroes, or the results of a throw from which it is worked out."""

    __slots__ = ("chances", "children", "value")

    def __init__(self, children: Sequence["Node"] = (), chances: Sequence[float] = ()) -> None:
        self.children, self.chances = children, chances
        self.value: float | None = None

    def backed_up(self) -> float:
        """Returns the value, once every leaf below has one."""
        if self.value is None:
            pairs = zip(self.chances, self.children, strict=True)
            self.value = add_up([chance * child.backed_up() for chance, child in pairs])
        return self.value


class Tree:
    """The turns searched so far in one activity. What it remembers only saves time."""

    def __init__(self, activity: Activity[Any, Any], evaluator: Evaluator) -> None:
        self.graph, self._evaluator = Graph(activity), evaluator
        self._nodes: dict[Hashable, Node] = {}
        self._landings: dict[Hashable, dict[Hashable, Node]] = {}
        self._priors: dict[Hashable, dict[Option, float]] = {}
        self._unvalued: dict[TurnEnd, Node] = {}
        self.work = 0
        """The nodes expanded and the options weighed so far, which cost about the same."""

    def __len__(self) -> int:
        return len(self._nodes) + len(self._priors)

    def adopt(self, position: Position) -> Position:
        """Returns the same position in the tree's graph, so that no other graph fills up."""
        return self.graph.at(position.phase, position.state)

    def priors(self, position: Position) -> dict[Option, float]:
        """Returns the decision's options with their priors, the best first."""
        key = position.phase, position.state
        priors = self._priors.get(key)
        if priors is None:
            assert position.ask is not None
            self.work += len(position.ask.options)
            pairs = zip(
                position.ask.options, self._evaluator.priors(position, NEUTRAL), strict=True
            )
            priors = self._priors[key] = dict(sorted(pairs, key=lambda pair: -pair[1]))
        return priors

    def likeliest(self, position: Position) -> Option:
        """Returns the option with the best prior, which the search takes both sides to choose."""
        return next(iter(self.priors(position)))

    def values(self, places: Sequence[Place]) -> list[float]:
        """Searches each place to the end of its turn. All new leaves are valued in one batch."""
        nodes = [self._node(place, MOST_THROWS) for place in places]
        if self._unvalued:
            values = self._evaluator.values(list(self._unvalued))
            for leaf, value in zip(self._unvalued.values(), values, strict=True):
                leaf.value = value
            self._unvalued = {}
        return [node.backed_up() for node in nodes]

    def _node(self, place: Place, throws: int) -> Node:
        """Returns the place's node, which is expanded if it is new."""
        if isinstance(place, Position) and not (place.ask or place.dice or place.outcome):
            place = TurnEnd(place.phase, place.state)
        key = place if isinstance(place, TurnEnd) else (place.phase, place.state, throws)
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = self._expand(place, throws)
        return node

    def _expand(self, place: Place, throws: int) -> Node:
        """Works out the place's node. `throws` is how many more may be followed in full."""
        give_way()
        self.work += 1
        if isinstance(place, TurnEnd):
            return self._unvalued.setdefault(place, Node())
        if place.outcome:
            node = Node()
            node.value = place.outcome.score
            return node
        if place.ask:
            return self._node(after_option(place, self.likeliest(place)), throws)
        followed = outcomes(place, MOST_OUTCOMES if throws else 1)
        left = max(0, throws - 1)
        # Throws that differ only in their coins lead to the same places.
        landings = self._landings.setdefault((landing_of(place), left), {})
        for outcome in followed:
            if outcome.kind not in landings:
                landings[outcome.kind] = self._node(after_throw(place, outcome.results), left)
        children = [landings[outcome.kind] for outcome in followed]
        return Node(children, [outcome.chance for outcome in followed])


def after_option(position: Position, option: Option) -> Place:
    """Returns where an option leads. An announcement is judged by the turn that answers it."""
    if position.activity.rehearsal(position.state):
        return position.after(option)
    return place_of(take_option(position, option))


def after_throw(throw: Position, results: Results) -> Place:
    """Returns where a throw leads."""
    return place_of(land_throw(throw, results))


def place_of(step: TurnStep) -> Place:
    """Returns where a step stopped."""
    return TurnEnd(step.phase, step.state) if step.turn_ended else step.position


class Outcome(NamedTuple):
    """One kind of result of a throw, with an example of it."""

    chance: float
    kind: Hashable
    results: Results


def outcomes(throw: Position, most: int = MOST_OUTCOMES) -> list[Outcome]:
    """Returns the likeliest kinds of result of a throw, which share the chance of the rest."""
    chances: dict[Hashable, float] = {}
    examples: dict[Hashable, Results] = {}
    if len(throw.dice) == 1:
        for result, chance in _thinned(throw.dice[0]):
            chances[result], examples[result] = chance, (result,)
    else:
        kind_of = kinds_of(throw)
        for (first, chance), (second, share) in product(*map(_thinned, throw.dice)):
            kind = kind_of(first, second)
            if kind in chances:
                chances[kind] += chance * share
            else:
                chances[kind], examples[kind] = chance * share, (first, second)
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:most]
    kinds = [kind for kind in likeliest if chances[kind] >= UNLIKELY] or likeliest
    total = add_up([chances[kind] for kind in kinds])
    return [Outcome(chances[kind] / total, kind, examples[kind]) for kind in kinds]


def _thinned(die: Die) -> Sequence[tuple[Result, float]]:
    """Returns at most `MOST_RESULTS` of a die's results, with the chance that each stands for."""
    odds = die.odds()
    if len(odds) <= MOST_RESULTS:
        return odds
    kept, below, taken = [], 0.0, 0
    for result, chance in odds:
        below += chance
        reached = int(below * MOST_RESULTS + 0.5)
        if reached > taken:
            kept.append((result, (reached - taken) / MOST_RESULTS))
            taken = reached
    return kept
