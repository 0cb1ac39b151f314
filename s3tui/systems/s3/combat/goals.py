"""How a fight's optional goals stand, and which of them a finished fight has met."""

from typing import Literal

from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Outcome
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal import Goal
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState

Progress = Literal["open", "met", "failed"]


def goals_met(scenario: Scenario, outcome: Outcome) -> list[Goal]:
    """Returns the goals that a finished scenario met. Only a fight that was won meets any."""
    if not isinstance(scenario, Skirmish):
        return []
    return [scenario.goals[index] for index in outcome.goals]


def met_indexes(field: Field, state: FightState) -> tuple[int, ...]:
    """Returns the places in the scenario's `goals` of those that the finished fight met."""
    goals = enumerate(field.scenario.goals)
    return tuple(index for index, goal in goals if progress(field, state, goal) == "met")


def progress(field: Field, state: FightState, goal: Goal) -> Progress:
    """Returns how a goal stands. While the fight goes on, `met` still depends on winning it."""
    passes = _passes(field, state, goal)
    if state.ending:
        return "met" if passes and state.score == 1 else "failed"
    if goal.felled or goal.has:
        gone = any(state.spots[who].status == "fled" for who in named(field, goal.felled))
        return "met" if passes else "failed" if gone else "open"
    return "open" if passes else "failed"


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


def _passes(field: Field, state: FightState, goal: Goal) -> bool:
    """Whether the goal's test holds now."""
    if goal.within:
        return state.round <= goal.within
    if goal.lacks:
        return not any(spot.has(goal.lacks) for spot in state.spots)
    # Whoever was carried in unconscious is no part of any test.
    tested = [who for who in named(field, goal.who or "heroes") if not state.came_in[who].down]
    if goal.has:
        return any(state.spots[who].has(goal.has) and not _fallen(state, who) for who in tested)
    if goal.keep_breath:
        return all(state.bodies[who].breath >= state.came_in[who].breath for who in tested)
    if goal.felled:
        beaten = [
            _beaten(state, who)
            for who in tested
            if state.spots[who].status not in ("waiting", "absent")
        ]
        return bool(beaten) and all(beaten)
    if any(_fallen(state, who) for who in tested):
        return False
    return not (goal.unhurt and any(_hurt(state, who) for who in tested))


def _fallen(state: FightState, who: int) -> bool:
    """Whether the fighter has been knocked out, thrown out or killed."""
    return state.bodies[who].down or state.spots[who].status in ("out", "dragged", "killed")


def _beaten(state: FightState, who: int) -> bool:
    """Whether the fighter has fallen or given up."""
    return _fallen(state, who) or state.spots[who].status in ("yielded", "spared")


def _hurt(state: FightState, who: int) -> bool:
    """Whether the fighter has less Fortitude, or more injuries, than they came with."""
    was, now = state.came_in[who], state.bodies[who]
    injured = any(
        getattr(now, key) > getattr(was, key) for key in ("arms", "legs", "blind", "deaf")
    )
    return injured or now.fortitude < was.fortitude
