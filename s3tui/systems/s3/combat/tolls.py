"""What a fight's events cost each side, for comparing plans and wagers."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.figures import Toll
from s3tui.systems.s3.body import Body, Wound, add_wound
from s3tui.systems.s3.combat.events import (
    Affected,
    Afflicted,
    Attacked,
    Contested,
    Held,
    Hurt,
    Left,
)
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.throws import SUCCESSES

# What each thing is worth, where putting a fighter out is worth 1.
WOUND = 0.8
"""Multiplied by the share of the fighter's remaining Fortitude that the wound takes."""
AFFLICTION = 0.15
HIT = 0.05
"""Added for any hit, which could also be used for a hold, an injury or a talent."""
CONTEST = 0.3
"""For winning a throw that is not an attack."""
USUAL_FORTITUDE = 10
"""Whatever befalls a fighter counts in proportion to their full Fortitude, with this as 1."""


def toll(field: Field, state: FightState, events: Sequence[Event], side: Side) -> Toll:
    """Returns what the events, which follow `state`, cost the side and its enemies."""
    dealt = taken = fells = falls = worth = 0.0
    bodies = list(state.bodies)
    for event in events:
        lost, out, cost = 0, False, 0.0
        match event:
            case Hurt(who=who):
                lost, out = fortitude_lost(bodies[who], event), event.severity == "knockout"
                cost = 1.0 if out else WOUND * lost / (event.fortitude + 1)
                bodies[who] = replace(
                    _wounded(bodies[who], event), fortitude=event.fortitude - lost
                )
            case Left(who=who, how="fled"):
                cost = 1.0 if field.sheets[who].side == side else 0.0
            case (
                Left(who=who)
                | Held(kind="drag", victim=who)
                | Affected(who=who, how="yielded" | "turned")
            ):
                lost, out, cost = bodies[who].fortitude, True, 1.0
            case Afflicted(who=who):
                cost = AFFLICTION
            case Attacked(target=who, grade=grade) if grade in SUCCESSES:
                cost = HIT
            case Contested(who=who, won=True):
                worth += CONTEST if field.sheets[who].side == side else -CONTEST
                continue
            case _:
                continue
        if who in field.bystanders:
            continue
        cost *= field.sheets[who].fortitude / USUAL_FORTITUDE
        if field.sheets[who].side == side:
            taken, falls, worth = taken + lost, falls + out, worth - cost
        elif state.spots[who].status != "dragged":  # whoever is dragged was counted as they fell
            dealt, fells, worth = dealt + lost, fells + out, worth + cost
    return Toll(dealt, taken, fells, falls, worth)


def fortitude_lost(body: Body, hurt: Hurt) -> int:
    """Returns the Fortitude that a wound takes from the body. A knockout takes all of it."""
    if hurt.severity == "knockout":
        return hurt.fortitude
    return hurt.fortitude - _wounded(body, hurt).fortitude


def _wounded(body: Body, hurt: Hurt) -> Body:
    """Returns the body after a light or heavy wound, which may reopen a patched one."""
    body = replace(body, fortitude=hurt.fortitude)
    if hurt.severity == "light" or hurt.severity == "heavy":
        return add_wound(body, Wound(hurt.severity, hurt.damage))
    return body
