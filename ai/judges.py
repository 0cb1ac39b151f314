"""Which judge a position gets: the solver if it reaches, else the search, else rollouts."""

from collections.abc import Callable
from typing import Any

from s3tui.analysis.judge import Judge, LuckEstimator
from s3tui.engine.activity import Activity
from s3tui.play.position import Position

from .calibration import Calibrated
from .campaigns.evaluator import CampaignEvaluator
from .evaluators import evaluator_for
from .rollouts import RolloutEvaluator
from .search import Search
from .solving import solver_for_coach

COACH_EFFORT = 10
"""The effort of the coach, which is also `master`'s."""


def estimating_judge(activity: Activity[Any, Any], effort: int) -> Judge:
    """Returns the judge of the positions that are not solved."""
    evaluator = evaluator_for(activity)
    if evaluator is None:
        return RolloutEvaluator(effort)
    if isinstance(evaluator, CampaignEvaluator):
        return evaluator
    return Search(activity, evaluator, effort)


def coach() -> Callable[[Position], Judge]:
    """Returns the function that gives the coach's judge of any position."""
    return _coach_judge


def _coach_judge(position: Position) -> Judge:
    """Returns `master`'s judge, with a solver that reaches further and calibrated chances."""
    judge = solver_for_coach(position) or estimating_judge(position.activity, COACH_EFFORT)
    return Calibrated(judge) if isinstance(judge, Search) else judge


def luck_estimator(activity: Activity[Any, Any]) -> LuckEstimator | None:
    """Returns the arena's estimator of luck in a fight or a chase, and otherwise None."""
    judge = estimating_judge(activity, 1)
    return judge.landings if isinstance(judge, Search) else None
