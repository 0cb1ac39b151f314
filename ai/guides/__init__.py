"""Rules of thumb for each activity: what a position seems worth, and which options look good.

Nothing here decides what happens. A guide only orders the options and scores the positions at
which a search of the real rules stops.
"""

from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.chase.activity import Chase
from s3tui.systems.s3.combat.activity import Fight

from .campaign import CampaignGuide
from .chase import ChaseGuide
from .fight import FightGuide
from .guide import Guide


@owned_cache()
def guide_for(activity: Activity[Any, Any]) -> Guide | None:
    """None for an activity that has to be learned by playing it out."""
    if isinstance(activity, Fight):
        return FightGuide(activity)
    if isinstance(activity, Journey):
        return CampaignGuide(activity)
    return ChaseGuide(activity) if isinstance(activity, Chase) else None
