"""The tests of a fight's optional goals, and which of them a finished fight has met."""

from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Outcome
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal import Goal
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState


def goals_met(scenario: Scenario, outcome: Outcome) -> list[Goal]:
    """Returns the goals that a finished scenario met. Only a fight that was won meets any."""
    if not isinstance(scenario, Skirmish):
        return []
    return [scenario.goals[index] for index in outcome.goals]


def met_indexes(field: Field, state: FightState) -> tuple[int, ...]:
    """Returns the places in the scenario's `goals` of those that the finished fight met."""
    won = state.ending and state.score == 1
    goals = enumerate(field.scenario.goals if won else ())
    return tuple(index for index, goal in goals if passes_now(field, state, goal))


def named(field: Field, name: str) -> list[int]:
    """Returns the fighters whom a goal's name or group stands for. `heroes` leaves out wards."""
    if not name:
        return []
    if name == "heroes":
        return [who for who in field.sides["heroes"] if who not in field.wards]
    if name == "foes":
        return [*field.sides["foes"]]
    if name == "bystanders":
        return [*field.bystanders]
    sheets = enumerate(field.sheets)
    return [who for who, sheet in sheets if name in (sheet.fighter.id, sheet.role.name)]


def passes_now(field: Field, state: FightState, goal: Goal) -> bool:
    """Whether the goal's test holds now."""
    if goal.within:
        return state.round <= goal.within
    if goal.lacks:
        return not bearers_of(state, goal.lacks)
    tested = tested_by(field, state, goal)
    if goal.has:
        return any(state.spots[who].has(goal.has) and not has_fallen(state, who) for who in tested)
    if goal.keep_breath:
        return all(state.bodies[who].breath >= state.came_in[who].breath for who in tested)
    if goal.felled:
        beaten = [
            _beaten(state, who)
            for who in tested
            if state.spots[who].status not in ("waiting", "absent")
        ]
        return bool(beaten) and all(beaten)
    if any(has_fallen(state, who) for who in tested):
        return False
    return not (goal.unhurt and any(is_hurt(state, who) for who in tested))


def tested_by(field: Field, state: FightState, goal: Goal) -> list[int]:
    """Returns those whom the goal tests. Whoever was carried in unconscious is no part of it."""
    return [who for who in named(field, goal.who or "heroes") if not state.came_in[who].down]


def bearers_of(state: FightState, trait: str) -> list[int]:
    """Returns those who have the trait, apart from any who have not come into the fight."""
    spots = enumerate(state.spots)
    return [who for who, s in spots if s.has(trait) and s.status not in ("waiting", "absent")]


def has_fallen(state: FightState, who: int) -> bool:
    """Whether the fighter has been knocked out, thrown out or killed."""
    return state.bodies[who].down or state.spots[who].status in ("out", "dragged", "killed")


def _beaten(state: FightState, who: int) -> bool:
    """Whether the fighter has fallen or given up."""
    return has_fallen(state, who) or state.spots[who].status in ("yielded", "spared")


def is_hurt(state: FightState, who: int) -> bool:
    """Whether the fighter has less Fortitude, or more injuries, than they came with."""
    return is_injured(state, who) or state.bodies[who].fortitude < state.came_in[who].fortitude


def is_injured(state: FightState, who: int) -> bool:
    """Whether the fighter has more injuries than they came with. Nothing in a fight mends one."""
    was, now = state.came_in[who], state.bodies[who]
    return any(getattr(now, key) > getattr(was, key) for key in ("arms", "legs", "blind", "deaf"))
