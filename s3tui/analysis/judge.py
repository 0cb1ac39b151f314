"""What the coach and reviews need of whoever puts figures on positions."""

from collections.abc import Callable, Sequence
from importlib.metadata import entry_points
from typing import Any, Protocol

from s3tui.analysis.solver import TIE, Solver
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position, Results


class Judge(Protocol):
    """An evaluator of positions. Every figure that it gives is the heroes' score."""

    def value(self, position: Position) -> float:
        """Returns the heroes' expected score from a position."""

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """After each option that is worth weighing, and after that one too."""

    def after(self, before: Position, position: Position) -> float:
        """The value of a position that follows from another, as the other's value counted it."""

    def margin(self, chance: float) -> float:
        """About one standard error of such a value. It is 0 for an exact one."""


LuckEstimator = Callable[[Position, Sequence[Results]], list[float]]
"""A function that cheaply values some results of a throw. It must be pure, so that a run gives the
same figures at any number of jobs."""
EstimatorFinder = Callable[[Activity[Any, Any]], LuckEstimator | None]
"""A function that returns an activity's estimator, or None if it has none."""


def best_of(ask: Ask, scores: dict[Option, float]) -> Option:
    """Returns the best option for the side that is asked. A tie goes to the default option."""
    best = (max if ask.side == "heroes" else min)(scores.values())
    tied = [option for option, score in scores.items() if abs(score - best) < TIE]
    plain = ask.options[ask.default]
    return plain if plain in tied else tied[0]


def margin_of(judge: Judge, chance: float) -> float:
    """Returns the margin of error of a judge's figure, which is 0 only if the figure is exact."""
    if isinstance(judge, Solver):
        return 0.0
    # A sum of chances can be rounded to just past 0 or 1, where a variance is negative.
    return max(0.005, judge.margin(max(0.0, min(1.0, chance))))


def coach_judges(hurried: bool = False) -> Callable[[Position], Judge]:
    """Gives the coach's judge of any position.

    A `hurried` judge does not wait for the slow first work on a scenario. Until that is done, it
    makes the same choices with rougher chances.
    """
    coach = entry_points(group="s3tui.judges")["coach"].load()
    judges: Callable[[Position], Judge] = coach(hurried)
    return judges


def luck_estimators() -> EstimatorFinder:
    """Returns the finder of the built-in estimators of luck."""
    find_estimator: EstimatorFinder = entry_points(group="s3tui.judges")["luck"].load()
    return find_estimator
