"""The `escort` objective: a ward goes along with any hero who walks towards the goal."""

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState


def taken_along(field: Field, state: FightState, who: int, to: str) -> list[int]:
    """Returns the wards who would go with the fighter on a walk to the zone `to`.

    A ward who is in somebody's hold stays, and so does one who has arrived.
    """
    if not field.wards or field.sheets[who].side != "heroes":
        return []
    ground, here = field.ground(state), state.spots[who].zone
    if ground.objective.kind != "escort":
        return []
    goal = ground.objective.zone
    if ground.way_left(to, goal) >= ground.way_left(here, goal):
        return []
    return [ward for ward in field.wards if state.spots[ward].zone == here and not state.held(ward)]


def delivered(field: Field, state: FightState) -> bool:
    """Whether the objective is `escort`, and every ward is in its zone."""
    objective = field.ground(state).objective
    if objective.kind != "escort":
        return False
    return all(state.spots[ward].zone == objective.zone for ward in field.wards)
