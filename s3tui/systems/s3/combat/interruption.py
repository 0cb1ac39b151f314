"""When a fight can be stopped for a ruling, and how it goes on afterwards."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.awaited import run_pending_effects
from s3tui.systems.s3.combat.endings import end_if_over
from s3tui.systems.s3.combat.events import Passed
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.reach import carry_on
from s3tui.systems.s3.combat.state import FightState, Transition
from s3tui.systems.s3.combat.terms import asleep
from s3tui.systems.s3.combat.turns import ready_fighters
from s3tui.systems.s3.combat.verb import Action
from s3tui.systems.s3.combat.verbs import CONTESTS


def can_interrupt(state: FightState) -> bool:
    """Whether all that is under way is a turn being planned, for which nothing has been paid."""
    if state.ending or state.opening or state.interrupted is not None:
        return False
    contest = state.contest
    if contest is None:
        return True
    return isinstance(CONTESTS[contest.purpose], Action) and not contest.first.coins


def resume(field: Field, state: FightState, log: Log) -> Transition:
    """Takes back the action or the announcement that was being chosen, and lets effects answer.

    Gives `ready` if the actor has still to move, `act` if only to act, and otherwise `done`.
    """
    if state.announcing is not None:
        state = replace(state, actor=None, announcing=None)
    state = replace(state, contest=None)
    if field.reactive:
        state = run_pending_effects(field, state, log)
    who = state.actor
    if who is None:
        if not state.owed and not ready_fighters(field, state, "heroes"):
            # An announced turn follows a hero's, and no hero has one left in this round.
            state = replace(state, announced=None)
        return "done", state
    if state.spots[who].status != "up" or end_if_over(field, state):
        return "done", state
    if state.bodies[who].stunned:
        log.append(Passed(who, "stunned"))
    elif asleep(field, state, who):
        log.append(Passed(who, "asleep"))
        return "done", state
    return carry_on(field, *_rewound(state))


def _rewound(state: FightState) -> tuple[FightState, str]:
    """Returns the state from which the actor chooses again, and the trigger that leads there."""
    listened = state.heard is not None
    has_moved = state.moved or state.set_off or state.extra or listened
    plan = state.announced
    if plan and plan.stage in ("acting", "striking", "free") and not listened:
        has_moved = has_moved or plan.move is not None
        plan = replace(plan, stage="acting" if has_moved else "moving", guard=None)
        state = replace(state, announced=plan)
    return state, "act" if has_moved else "ready"
