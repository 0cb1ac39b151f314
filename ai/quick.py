"""The judge with which the arena estimates luck. It is asked about every result of every throw."""

from typing import Any

from s3tui.analysis.judge import Judge
from s3tui.engine.activity import Activity

from .guides import guide_for
from .guides.campaign import CampaignGuide
from .search import Search


def quick(activity: Activity[Any, Any]) -> Judge | None:
    """Returns a cheap judge of a fight or a chase, and None for any other activity.

    Its values must depend on the position alone, so that a run gives the same figures at any
    number of jobs.
    """
    guide = guide_for(activity)
    if guide is None or isinstance(guide, CampaignGuide):
        return None
    return Search(activity, guide, 1)
