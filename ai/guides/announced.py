"""What the foes' next turn is worth to them under `telegraph`, and what an answer to it saves."""

from s3tui.systems.s3.combat.state import Announcement, FightState
from s3tui.systems.s3.combat.telegraph import announced_bonus, announcement_status, is_blow

from .survey import Survey

WEAK = 0.25
"""What a weak turn is worth, beside the best plain one."""
UNANSWERED = 0.6
"""The share of its worth that a turn yet to be announced is expected to keep."""
CONTESTED = 0.5
"""The chance that a move which an enemy can contest succeeds."""
_ANY_DISTANCE = 99


def foes_turn(survey: Survey, state: FightState) -> float:
    """Returns what the foes stand to gain from their turn: the one in hand, or else the next."""
    plan = state.announced
    if plan is None or plan.stage == "trial":
        bonus = announced_bonus(survey.field, state)
        return UNANSWERED * max(survey.threat(foe, bonus) for foe in survey.standing["foes"])
    if plan.stage != "coming":
        target = plan.action.target if plan.guard is None else plan.guard
        return weak_turn(survey) if plan.setback else _as_announced(survey, state, plan, target)
    status = announcement_status(survey.field, state)
    assert status
    if status.kind in ("stopped", "spoiled"):
        return weak_turn(survey)
    return _as_announced(survey, state, plan, status.target)


def weak_turn(survey: Survey) -> float:
    """Returns what the foes stand to gain from the turn that replaces a stopped or spoiled one."""
    return WEAK * max(0.0, *map(survey.threat, survey.standing["foes"]))


def at_stake(survey: Survey, state: FightState) -> float:
    """Returns what the heroes would save by stopping or spoiling the announced turn."""
    if state.announced is None or state.announced.stage != "coming":
        return 0.0
    return foes_turn(survey, state) - weak_turn(survey)


def _as_announced(
    survey: Survey, state: FightState, plan: Announcement, target: int | None
) -> float:
    """Returns the worth of a turn that is carried out, with its action aimed at `target`."""
    who = plan.actor
    if who not in survey.like:
        return 0.0
    if plan.action.verb in ("talent", "finish"):
        return max(0.0, survey.threat(who, announced_bonus(survey.field, state)))
    if target not in survey.like or not is_blow(plan.action):
        return 0.0
    assert target is not None
    moving = plan.move if plan.stage != "striking" else None
    moves = _ANY_DISTANCE if moving else 0
    gain = survey.gain(who, target, 1.0, moves, announced_bonus(survey.field, state)) or 0.0
    if moving and moving.verb != "talent" and survey.cornered(who):
        return CONTESTED * gain + (1 - CONTESTED) * weak_turn(survey)
    return gain
