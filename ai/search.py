"""The search: it compares a decision's likeliest options, and looks further at the closest."""

from collections.abc import Iterator, Sequence
from itertools import islice
from threading import local
from typing import Any, NamedTuple

from s3tui.analysis.judge import best_of
from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Option
from s3tui.play.position import Position, Results, TurnEnd

from .evaluator import Evaluator
from .tree import MOST_THROWS, Place, Tree, after_option, after_throw, outcomes


class Reach(NamedTuple):
    """How far a search goes. It is all counts, never times, so every machine chooses alike."""

    options: int
    """The most options that are compared."""
    margin: float
    """How far an option's prior may be behind the best."""
    turns: int
    """How many turns the closest options are followed through."""


REACHES = {
    1: Reach(options=2, margin=0.04, turns=1),
    3: Reach(options=2, margin=0.08, turns=2),
    10: Reach(options=5, margin=0.3, turns=2),
    100: Reach(options=8, margin=0.6, turns=3),
}
"""By effort, which is about what each costs."""
FINAL_MARGIN = 0.05
"""How far an option's score may be behind the best, for it to be followed into later turns."""
UNLIKELY_LEAF = 0.015
"""A leaf that is reached less often than this is not searched further."""
LATER_TURN_WEIGHT = 0.75
"""The share of a leaf's value that comes from searching on. The rest is the evaluator's, which
errs in another way."""
CROWD = 24
"""With more fighters than this, a search looks only at the turn in hand."""
_MEMORY = 200_000
"""The most nodes that a tree keeps, times the number of fighters."""
_MOST_RESULTS = 400
"""The most results of a throw that are tried, to find the one that led to a position."""
_STANDARD_ERROR = 0.8
"""The log odds by which a value tends to err."""


class Search:
    """A `Judge` of one activity. Every figure is a pure function of its position."""

    def __init__(
        self,
        activity: Activity[Any, Any],
        evaluator: Evaluator,
        effort: int,
        tree: Tree | None = None,
    ) -> None:
        """Without a `tree` of its own, it shares one with the thread's other searches."""
        self.activity, self._evaluator, self._own_tree = activity, evaluator, tree
        crowd = len(activity.cast)
        reach = REACHES[max(least for least in REACHES if least <= effort)]
        self._reach = reach._replace(turns=1) if crowd > CROWD else reach
        self._room = _MEMORY // crowd

    def candidates(self, position: Position) -> list[Option]:
        """Returns the options worth comparing, the best by prior first."""
        ranked = list(self._tree().priors(position).items())[: self._reach.options]
        return [option for option, prior in ranked if prior >= ranked[0][1] - self._reach.margin]

    def best(self, position: Position) -> Option:
        """Returns the best option. One that has no rival need not be searched."""
        assert position.ask is not None
        options = self.candidates(position)
        return options[0] if len(options) == 1 else best_of(position.ask, self.scores(position))

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Returns the heroes' chance after each option that was compared to the end."""
        tree = self._tree()
        position = tree.adopt(position)
        assert position.ask is not None
        extra = [also] if also else []
        options = [*self.candidates(position), *extra]
        places = {option: after_option(position, option) for option in options}
        scores = dict(zip(places, tree.values(list(places.values())), strict=True))
        best = (max if position.ask.side == "heroes" else min)(scores.values())
        finalists = [option for option in scores if abs(scores[option] - best) <= FINAL_MARGIN]
        if self._reach.turns < 2 or len(finalists) < 2:
            return scores
        return {
            option: scores[option] + self._correction(tree, places[option], self._reach.turns)
            for option in (*finalists, *extra)
        }

    def value(self, position: Position) -> float:
        """Returns the heroes' chance, from a search to the end of the turn."""
        tree = self._tree()
        return tree.values([tree.adopt(position)])[0]

    def deep_value(self, position: Position) -> float:
        """Returns the heroes' chance, from a search of as many turns as the effort allows."""
        tree = self._tree()
        deeper = self._correction(tree, tree.adopt(position), self._reach.turns)
        return max(0.0, min(1.0, self.value(position) + deeper))

    def after(self, before: Position, position: Position) -> float:
        """Returns the value of a position that follows from another, as that one counted it.

        If the step ended the turn, that is the value of its leaf, and not of the next turn.
        """
        tree = self._tree()
        before = tree.adopt(before)
        places: Iterator[Place] = iter(())
        if before.ask:
            places = (after_option(before, option) for option in before.ask.options)
        elif before.dice and position.activity.throw_is_settled(position.state, position.ask):
            results = islice(before.results(), _MOST_RESULTS)
            places = (after_throw(before, landed) for landed, _ in results)
        for leaf in dict.fromkeys(places):
            if isinstance(leaf, TurnEnd) and tree.graph.at(*leaf).state == position.state:
                return tree.values([leaf])[0]
        return self.value(position)

    def landings(self, throw: Position, results: Sequence[Results]) -> list[float]:
        """Returns the value of each of these results of a throw."""
        tree = self._tree()
        throw = tree.adopt(throw)
        return tree.values([after_throw(throw, landed) for landed in results])

    def margin(self, chance: float) -> float:
        """Returns about one standard error of a value."""
        return _STANDARD_ERROR * chance * (1 - chance)

    def _correction(self, tree: Tree, place: Place, turns: int, chance: float = 1.0) -> float:
        """Returns what searching so many turns in all adds to a place's value, times `chance`."""
        if turns < 2:
            return 0.0
        leaves = list(_likely_leaves(tree, place, chance))
        starts = [tree.graph.at(*leaf) for leaf, _ in leaves]
        estimates = tree.values([leaf for leaf, _ in leaves])
        searched = tree.values(starts)
        correction = 0.0
        for (_, share), start, old, new in zip(leaves, starts, estimates, searched, strict=True):
            correction += share * (new - old) + self._correction(tree, start, turns - 1, share)
        return LATER_TURN_WEIGHT * correction

    def _tree(self) -> Tree:
        """Returns the tree in which to search."""
        if self._own_tree is not None:
            return self._own_tree
        kept = _trees(self.activity, self._evaluator)
        if not hasattr(kept, "tree") or len(kept.tree) > self._room:
            kept.tree = Tree(self.activity, self._evaluator)
        tree: Tree = kept.tree
        return tree


@owned_cache(maxsize=4)
def _trees(activity: Activity[Any, Any], evaluator: Evaluator) -> local:
    """Returns the holder of each thread's tree. The coach and the opponent think at once."""
    return local()


def _likely_leaves(
    tree: Tree, place: Place, chance: float, throws: int = MOST_THROWS
) -> Iterator[tuple[TurnEnd, float]]:
    """Yields the likely leaves that the turn reaches from a place, each with its chance."""
    if chance < UNLIKELY_LEAF:
        return
    if isinstance(place, TurnEnd):
        yield place, chance
    elif place.ask:
        yield from _likely_leaves(tree, after_option(place, tree.likeliest(place)), chance, throws)
    elif place.dice and throws:
        for outcome in outcomes(place):
            landing = after_throw(place, outcome.results)
            yield from _likely_leaves(tree, landing, chance * outcome.chance, throws - 1)
