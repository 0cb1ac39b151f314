"""The coach's chances: the search's, corrected by playing the fight out a few dozen times.

An evaluator ranks the positions of one fight far better than it tells how hard that fight is.
"""

from contextlib import nullcontext
from statistics import fmean
from threading import Lock
from typing import Any, NamedTuple

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.stages import Option
from s3tui.play.position import Position

from .evaluators import evaluator_for, has_huge_pools
from .search import Search
from .self_play import self_play
from .tree import Tree

WORK = 64_000
"""How much of a tree's work self-play may take."""
HURRIED_WORK = 7000
"""The same, for a hint that is asked for before that is done."""
SLOW_DIVISOR = 4
"""A chase, or a fight with huge pools, gets this many times less. Its priors can be far slower."""
ESTIMATE_GAMES = 1
"""The evaluator's own estimate counts as this many games."""
RESULT_SPREAD = 0.55
"""The standard deviation of a game's adjusted score, over that of an unadjusted one."""
MODEL_ERROR = 0.03
"""The standard error of an even chance, however many games are played."""


class Calibration(NamedTuple):
    """How far the evaluator's opinion of a fight's opening is from its games."""

    shift: float
    """The log odds that are added in the first round."""
    decay: float
    """The share of the shift that is kept with each round, as less of the fight is left."""
    games: int


class Calibrated:
    """A `Judge` that moves all of a search's figures alike, and so makes the same choices."""

    def __init__(self, search: Search, hurried: bool = False) -> None:
        self._search, self._calibration = search, calibration(search.activity, hurried)

    def value(self, position: Position) -> float:
        """Returns the heroes' chance."""
        return self._shifted(self._search.value(position), position)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Returns the heroes' chance after each option that the search compares."""
        scores = self._search.scores(position, also)
        return {option: self._shifted(score, position) for option, score in scores.items()}

    def after(self, before: Position, position: Position) -> float:
        """Returns the heroes' chance in a position, as that of the one before counted it."""
        return self._shifted(self._search.after(before, position), before)

    def margin(self, chance: float) -> float:
        """Returns about one standard error of such a chance."""
        variance = chance * (1 - chance)
        sampling = RESULT_SPREAD**2 * variance / (self._calibration.games + ESTIMATE_GAMES)
        return float((sampling + 4 * MODEL_ERROR**2 * variance) ** 0.5)

    def _shifted(self, chance: float, position: Position) -> float:
        """Returns a chance with the shift that is left in the position's round."""
        shift, decay, _ = self._calibration
        if not 0 < chance < 1:
            return chance
        return logistic(log_odds(chance) + shift * decay ** max(0, position.state.round - 1))


def calibration(activity: Activity[Any, Any], hurried: bool) -> Calibration:
    """Returns the activity's calibration. A hurried caller gets a rough one until that is ready."""
    known, lock = _calibrations(activity)
    work = HURRIED_WORK if hurried and WORK not in known else WORK
    # A review waits for the background thread's games, and does not play them again.
    with nullcontext() if hurried else lock:
        if work not in known:
            known[work] = _measured(activity, work)
    return known[work]


@owned_cache()
def _calibrations(activity: Activity[Any, Any]) -> "tuple[dict[int, Calibration], Lock]":
    """Returns the calibrations so far by their work, and the lock that guards the full one."""
    return {}, Lock()


def _measured(activity: Activity[Any, Any], work: int) -> Calibration:
    """Has the quickest search play both sides, and compares its score with the opening's value."""
    evaluator = evaluator_for(activity)
    assert evaluator is not None
    tree = Tree(activity, evaluator)
    (estimate,) = tree.values([tree.graph.start()])
    if activity.scenario.kind == "chase" or has_huge_pools(activity):
        work //= SLOW_DIVISOR
    games = self_play(tree, Search(activity, evaluator, 1, tree).best, work)
    scores = [game.adjusted_score for game in games]
    played = max(0.01, min(0.99, fmean([*scores, *[estimate] * ESTIMATE_GAMES])))
    rounds = [game.turns[-1].leaf.state.round for game in games]
    decay = 1 - 1 / max(2, fmean(rounds or [0]))
    return Calibration(log_odds(played) - log_odds(estimate), decay, len(games))
