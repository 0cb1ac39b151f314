"""Where a hero's objective lies, for the plain choice of a move."""

from collections.abc import Sequence

from s3tui.engine.stages import Option
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.ground import Ground, step_cost
from s3tui.systems.s3.combat.state import FightState


def destinations(field: Field, state: FightState, who: int) -> list[str]:
    """Returns the zones that a hero makes for before all else. It is empty if they should fight.

    In an escort that is the ward's zone, and from there the objective's.
    """
    if not (field.wards or field.rules.goal_first) or field.sheets[who].side != "heroes":
        return []
    ground = field.ground(state)
    objective = ground.objective
    if objective.kind == "escort":
        on_the_way = {state.spots[ward].zone for ward in field.wards} - {objective.zone}
        return [objective.zone] if state.spots[who].zone in on_the_way else sorted(on_the_way)
    if not field.rules.goal_first or field.mounted:
        return []
    return objective_zones(ground)


def objective_zones(ground: Ground) -> list[str]:
    """Returns the zones of which the heroes must come to one. Many objectives have none."""
    objective = ground.objective
    if objective.kind == "escape":
        return [zone.id for zone in ground.zones.values() if zone.exit in ("heroes", "both")]
    return [objective.zone] if objective.kind in ("reach", "escort") else []


def move_to_goal(field: Field, state: FightState, options: Sequence[Option]) -> Option | None:
    """Returns the option that takes the actor soonest to one of their `destinations`.

    One who is there leaves by the exit in an escape, and otherwise stays. It is None if there is
    no destination, or no option leads nearer.
    """
    goals = destinations(field, state, state.acting)
    if not goals:
        return None
    ground, here = field.ground(state), state.spots[state.acting].zone
    if here in goals:
        wanted = ("flee",) if ground.objective.kind == "escape" else ("stay", "wait")
        return next((option for option in options if option.verb in wanted), None)

    def left_from(zone: str) -> float:
        return min(ground.way_left(zone, goal) for goal in goals)

    nearer = [o for o in options if o.verb == "go" and left_from(o.what) < left_from(here)]
    ways = ground.ways[here]
    return min(nearer, key=lambda o: step_cost(ways[o.what]) + left_from(o.what), default=None)
