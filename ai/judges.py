"""Which judge a position gets: the solver if it reaches, else the search, else rollouts."""

from collections.abc import Callable
from functools import cache
from typing import Any

from s3tui.analysis.judge import Judge, LuckEstimator
from s3tui.engine.activity import Activity
from s3tui.play.position import Position

from .calibration import Calibrated
from .campaigns.evaluator import CampaignEvaluator
from .evaluators import evaluator_for, has_huge_pools, tuned_evaluator_for
from .rollouts import RolloutEvaluator
from .search import Search
from .solving import solver_for_coach

COACH_EFFORT = 10
"""The effort of the coach, which is also `master`'s."""
TUNING_EFFORT = 10
"""The least effort at which a policy tunes the evaluator to each fight."""


def estimating_judge(activity: Activity[Any, Any], effort: int) -> Judge:
    """Returns the judge of the positions that are not solved."""
    evaluator = evaluator_for(activity)
    if evaluator is None:
        return RolloutEvaluator(effort)
    if isinstance(evaluator, CampaignEvaluator):
        return evaluator
    return Search(activity, evaluator, 1 if has_huge_pools(activity) else effort)


def judge_for_play(activity: Activity[Any, Any], effort: int) -> Judge:
    """Like `estimating_judge`, but a great effort goes partly into learning the fight."""
    if effort >= TUNING_EFFORT and (tuned := tuned_evaluator_for(activity)):
        return Search(activity, tuned, effort)
    return estimating_judge(activity, effort)


def coach(hurried: bool = False) -> Callable[[Position], Judge]:
    """Returns the function that gives the coach's judge of any position.

    That is a far-reaching solver, or else a calibrated search. It does not tune its evaluator,
    which would keep the first hint waiting.
    """

    @cache  # so that one hint does not mix a rough calibration with the full one
    def estimator(activity: Activity[Any, Any]) -> Judge:
        judge = estimating_judge(activity, COACH_EFFORT)
        return Calibrated(judge, hurried) if isinstance(judge, Search) else judge

    return lambda position: solver_for_coach(position) or estimator(position.activity)


def luck_estimator(activity: Activity[Any, Any]) -> LuckEstimator | None:
    """Returns the arena's estimator of luck in a fight or a chase, and otherwise None."""
    judge = estimating_judge(activity, 1)
    return judge.landings if isinstance(judge, Search) else None
