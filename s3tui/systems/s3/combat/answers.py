"""The plainest answers to an announced blow, for a player who just presses Enter."""

from s3tui.engine.presenter import Threat
from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.heading import destinations
from s3tui.systems.s3.combat.perils import move_cost
from s3tui.systems.s3.combat.reach import attackable
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import announced_turn, is_blow


def threat(field: Field, state: FightState, ask: Ask) -> Threat[FightState] | None:
    """Returns the announced blow with an option that answers it, if there is both."""
    plan = state.announced
    if plan is None or not is_blow(plan.action) or ask.side != "heroes":
        return None
    start = announced_turn(field, state)
    answer = _answer(field, state, ask, plan.actor, plan.action.target) if start else None
    return Threat(*start, answer) if start and answer else None


def _answer(
    field: Field, state: FightState, ask: Ask, foe: int, target: int | None
) -> Option | None:
    """Returns an attack on the foe, or failing that a step that takes the target out of reach."""
    if ask.kind == "action":
        attack = Option("attack", target=foe)
        return attack if attack in ask.options else None
    if ask.kind != "move" or ask.actor != target or foe in attackable(field, state, ask.actor):
        return None
    if destinations(field, state, ask.actor):
        return None  # a step aside would be a step away from the goal
    steps = [
        option
        for option in ask.options
        if option.verb == "go"
        and announced_turn(field, state.with_spot(ask.actor, zone=option.what)) is None
    ]
    return min(steps, key=lambda step: move_cost(field, state, ask.actor, step), default=None)
