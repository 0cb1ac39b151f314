"""When the built-in policies call the retreat."""

from s3tui import Decision, Option, estimate
from s3tui.systems.s3.chase.activity import Chase
from s3tui.systems.s3.combat.activity import Fight

AS_GOOD_AS_LOST = 0.03
"""The chance to win under which a retreat is better than fighting on."""


def retreat_if_lost(decision: Decision) -> Option | None:
    """Returns the retreat if it is on offer and the heroes have next to no chance."""
    if decision.retreat is None:
        return None
    # An estimate is cheap where the heroes pick who acts. A lone hero is never asked that.
    if decision.kind != "who" and not (decision.kind in ("move", "coins") and _alone(decision)):
        return None
    return decision.retreat if estimate(decision.position) < AS_GOOD_AS_LOST else None


def _alone(decision: Decision) -> bool:
    """Whether only one hero is left to take turns."""
    activity, state = decision.activity, decision.state
    if isinstance(activity, Chase):
        return len(activity.runners(state, "heroes")) == 1
    assert isinstance(activity, Fight)
    return len(activity.standing(state, "heroes")) - len(activity.wards) == 1
