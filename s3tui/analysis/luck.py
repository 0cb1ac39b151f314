"""The luck of a game's throws, which a score can be adjusted for, as in AIVAT and GNU Backgammon.

A throw's luck is the estimated value of what landed, less the mean of that estimate over every way
that the throw could have landed. The estimates are fixed before the dice fall and the chances are
exact, so luck averages 0 whoever plays and however wrong the estimates are. Good estimates only
make the adjusted score vary less.
"""

from collections.abc import Hashable
from math import fsum, prod
from typing import Any

from s3tui.analysis.judge import EstimatorFinder, LuckEstimator
from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.play.game import Game
from s3tui.play.position import Position, Results, kinds_of

MOST_RESULTS = 50_000
"""A throw that can land in more ways than this is not listed, and counts as having no luck."""
MOST_KINDS = 24
"""The most kinds of result that are estimated in one throw. Less likely ones count as average."""
_MOST_REMEMBERED = 10_000


class LuckMeter:
    """Measures the luck of the throws in one activity."""

    def __init__(self, estimator: LuckEstimator) -> None:
        self._estimator = estimator
        self._remembered: dict[tuple[str, Any], dict[Hashable, float]] = {}

    def luck(self, throw: Position, landed: Results) -> float | None:
        """Returns how much better than average a throw landed for the heroes.

        Returns None if the throw has too many results to list.
        """
        key = throw.phase, throw.state
        by_kind = self._remembered.get(key)
        if by_kind is None:
            if prod(len(die.odds()) for die in throw.dice) > MOST_RESULTS:
                return None
            by_kind = self._luck_by_kind(throw)
            # A graph keeps its memory only while play often passes the same way twice.
            if throw.graph.memory:
                if len(self._remembered) >= _MOST_REMEMBERED:
                    self._remembered.clear()
                self._remembered[key] = by_kind
        return by_kind.get(kinds_of(throw)(*landed), 0.0)

    def _luck_by_kind(self, throw: Position) -> dict[Hashable, float]:
        """Returns the luck of each of the likeliest kinds of result.

        The first result of a kind stands for all of it, whichever one landed. An estimate may tell
        results of one kind apart, and the luck would then not average 0.
        """
        kind_of = kinds_of(throw)
        chances: dict[Hashable, float] = {}
        examples: dict[Hashable, Results] = {}
        for results, chance in throw.results():
            kind = kind_of(*results)
            chances[kind] = chances.get(kind, 0.0) + chance
            examples.setdefault(kind, results)
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_KINDS]
        if len(likeliest) == 1:
            return {}
        estimates = self._estimator(throw, [examples[kind] for kind in likeliest])
        values = dict(zip(likeliest, estimates, strict=True))
        total = fsum(chances[kind] * values[kind] for kind in likeliest)
        mean = total / fsum(chances[kind] for kind in likeliest)
        return {kind: value - mean for kind, value in values.items()}


def meter_for(game: Game, find_estimator: EstimatorFinder) -> LuckMeter | None:
    """Returns the meter for a game's next throw, or None if its luck cannot be estimated.

    A linked scenario is measured only if those that led into it can be. The fight after a chase
    settles the game, but a fight's score in an adventure says little about the adventure's.
    """
    if all(_meter(outer.activity, find_estimator) for outer in game.waiting):
        return _meter(game.position.activity, find_estimator)
    return None


@owned_cache()
def _meter(activity: Activity[Any, Any], find_estimator: EstimatorFinder) -> LuckMeter | None:
    """Returns the activity's meter, or None if it has no estimator."""
    estimator = find_estimator(activity)
    return None if estimator is None else LuckMeter(estimator)
