"""Which evaluator each activity has."""

from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Scenario
from s3tui.play.position import Graph, TurnEnd
from s3tui.play.turns import start_in_phase
from s3tui.systems import open_activity
from s3tui.systems.s3.body import Carried
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.chase.activity import Chase
from s3tui.systems.s3.combat.activity import Fight

from .campaigns.evaluator import CampaignEvaluator
from .chases import ChaseEvaluator
from .evaluator import Evaluator
from .fights.evaluator import FightEvaluator
from .fights.networks import shipped_weights
from .fights.tuning import tuned_evaluator
from .search import CROWD

HUGE_POOL = 30
"""The largest pool at which a search goes beyond the least effort."""


@owned_cache()
def evaluator_for(activity: Activity[Any, Any]) -> Evaluator | None:
    """Returns the activity's evaluator, or None if it can only be judged by rollouts."""
    if isinstance(activity, Fight):
        return FightEvaluator(activity, shipped_weights())
    if isinstance(activity, Chase):
        return ChaseEvaluator(activity, _fight_value)
    return CampaignEvaluator(activity) if isinstance(activity, Journey) else None


def tuned_evaluator_for(activity: Activity[Any, Any]) -> Evaluator | None:
    """Returns an evaluator that is tuned to the activity, if it is a fight of a usual size."""
    if isinstance(activity, Fight) and len(activity.cast) <= CROWD and not has_huge_pools(activity):
        return tuned_evaluator(activity)
    return None


def has_huge_pools(activity: Activity[Any, Any]) -> bool:
    """Whether the odds of somebody's throws take too long to count for any but a quick search."""
    sheets = activity.sheets if isinstance(activity, Fight | Chase) else ()
    return any(pool > HUGE_POOL for sheet in sheets for pool in sheet.skills.values())


def _fight_value(scenario: Scenario, carried: Carried) -> float:
    """Returns the heroes' chance as a fight opens."""
    fight = open_activity(scenario)
    assert isinstance(fight, Fight)
    opening = start_in_phase(Graph(fight), fight.flow.initial, fight.start(carried))
    leaf = TurnEnd(opening.phase, opening.state)
    return FightEvaluator(fight, shipped_weights()).values([leaf])[0]
