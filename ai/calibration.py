"""The coach's chances: the search's, corrected by playing the fight out a few dozen times.

An evaluator ranks the positions of one fight far better than it tells how hard that fight is.
"""

from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from s3tui.analysis.playout import Playout
from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.stages import Option
from s3tui.play.position import Position

from .evaluators import evaluator_for
from .search import Search
from .tree import Tree, after_throw

NODES = 9000
"""The search nodes after which no more is played. With over ten fighters it is fewer."""
MOST_GAMES = 100
ESTIMATE_GAMES = 4
"""The evaluator's own estimate counts as this many games."""
RESULT_SPREAD = 0.55
"""The standard deviation of a game's adjusted score, over that of an unadjusted one."""
MODEL_ERROR = 0.04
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

    def __init__(self, search: Search) -> None:
        self._search, self._calibration = search, calibration(search.activity)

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


@owned_cache()
def calibration(activity: Activity[Any, Any]) -> Calibration:
    """Has the priors play both sides from the opening, and compares their score with its value."""
    evaluator = evaluator_for(activity)
    assert evaluator is not None
    tree, rng = Tree(activity, evaluator), Random(0)
    start = tree.graph.start()
    (estimate,) = tree.values([start])
    budget = NODES * 10 // max(10, len(activity.cast))
    scores: list[float] = []
    rounds: list[int] = []
    while len(tree) < budget and len(scores) < MOST_GAMES:
        game = _AdjustedPlayout(tree, start, rng)
        while not game.over and len(tree) < 1.25 * budget:
            game.step()
        scores.append(tree.values([game.position])[0] - game.luck)
        rounds.append(game.position.state.round)
    played = max(0.01, min(0.99, fmean([*scores, *[estimate] * ESTIMATE_GAMES])))
    decay = 1 - 1 / max(2, fmean(rounds))
    return Calibration(log_odds(played) - log_odds(estimate), decay, len(scores))


class _AdjustedPlayout(Playout):
    """A playout by the best priors, which adds up the heroes' luck."""

    def __init__(self, tree: Tree, start: Position, rng: Random) -> None:
        super().__init__(start, tree.likeliest, rng)
        self._tree = tree
        self.luck = 0.0

    def throw(self, position: Position) -> Position:
        """Makes a throw, and notes how much better than expected it landed."""
        results = tuple([die.read(die.cast(self._rng)) for die in position.dice])
        before, after = self._tree.values([position, after_throw(position, results)])
        self.luck += after - before
        return position.landed(results)
