"""Which of a fight's decisions are routine, and when they matter all the same."""

from typing import get_args

from msgspec.structs import replace

from s3tui.engine.routines import OBVIOUS, Routine
from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.body import Severity, severity
from s3tui.systems.s3.combat.contests import effort_of
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.stakes import ALLY_FALLS, HURT, YOU_FALL
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import is_throwing_to_move
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS

_SCRATCH, _LIGHT, _HEAVY, _KNOCKOUT = range(4)
_OUSTING = ("edge", "dismount")
"""The verbs that take their target out of the fight at once."""
_PERILS = {YOU_FALL: 0.1, ALLY_FALLS: 0.1, "Wrecked": 0.25, "Aboard": 0.5, "You lose": 0.1}
_WORTH_A_TALENT = {HURT: 0.5}


def recommended_option(field: Field, state: FightState, ask: Ask) -> Option:
    """Returns the default option, unless another puts the foe out at no cost."""
    plain = ask.options[ask.default]
    if ask.kind == "press" and _exchange(state) == (_KNOCKOUT, _SCRATCH):
        return Option("press")
    if ask.kind != "effect" or _exchange(state)[0] == _KNOCKOUT:
        return plain
    # Somebody who is wanted would be lost over the edge.
    ousting = (option for option in ask.options if option.verb in _OUSTING)
    return plain if state.opened.target in field.wanted else next(ousting, plain)


def routine(field: Field, state: FightState, ask: Ask) -> Routine | None:
    """Returns the kind of routine that a decision is, or None if it is not routine."""
    if ask.kind == "press":
        dealt, taken = _exchange(state)
        if dealt == _SCRATCH or (dealt, taken) == (_KNOCKOUT, _SCRATCH):
            return OBVIOUS
        return Routine("follow_up", matters=dealt > taken or dealt == _KNOCKOUT)
    if ask.kind == "effect":
        dealt = _exchange(state)[0]
        if dealt == _KNOCKOUT:
            return OBVIOUS
        return Routine("follow_up", matters=dealt == _SCRATCH or _tempting(field, state, ask))
    if ask.kind == "coins" and is_throwing_to_move(state) and _cannot_pass(field, state):
        return OBVIOUS
    if not field.defending(state):
        return None
    contest = state.pending
    if CONTESTS[contest.purpose].armed or contest.purpose in ("land", "wreck", "board"):
        return Routine(
            "defence",
            perils=_WORTH_A_TALENT if ask.kind == "talent" else _PERILS,
            knockouts=(YOU_FALL, ALLY_FALLS),
            announced_by=_announced_attacker(state, ask.actor),
        )
    return Routine("block", matters=_decisive(field, state))


def _cannot_pass(field: Field, state: FightState) -> bool:
    """Whether the declared throw is a check that would fail even on all heads."""
    rule = CONTESTS[state.pending.purpose]
    if not isinstance(rule, Check):
        return False
    effort = effort_of(field, state, replace(state.pending.first, coins=1))
    return max(score[0] for score, _ in effort.odds()) < rule.needs(field, state)


def _announced_attacker(state: FightState, defender: int) -> int | None:
    """Returns the attacker if their blow is the announced one, on its announced target."""
    plan = state.announced
    if plan is None or plan.stage != "striking" or plan.action.target != defender:
        return None
    return plan.actor if state.pending.first.who == plan.actor else None


def _exchange(state: FightState) -> tuple[int, int]:
    """Returns the severity, from 0 to 3, of the current blow and of its counter."""
    opening, rank = state.opened, get_args(Severity).index
    dealt = severity(opening.blow, state.bodies[opening.target].fortitude)
    return rank(dealt), rank(severity(opening.counter, state.bodies[state.acting].fortitude))


def _tempting(field: Field, state: FightState, ask: Ask) -> bool:
    """Whether the hit could do more than wear down a foe who is nearly finished anyway."""
    opening = state.opened
    if opening.target in field.wanted:
        return True
    here, zones = field.zone(state, opening.target), field.zones(state)
    for option in ask.options:
        if option.verb in (*_OUSTING, "drag", "talent"):
            return True
        if option.verb == "throw" and (
            zones[option.what].hazard or zones[option.what].height < here.height
        ):
            return True
    # A hold or an injury pays off only on a foe who will last.
    lasting = state.bodies[opening.target].fortitude >= state.bodies[state.acting].fortitude
    return lasting and any(option.verb not in ("wound", "throw") for option in ask.options)


def _decisive(field: Field, state: FightState) -> bool:
    """Whether the foe is getting away, or getting at somebody under the heroes' protection."""
    contest = state.pending
    if contest.first.who in field.wanted or (contest.purpose == "leave" and not contest.goal):
        return True
    return any(state.spots[ward].zone == contest.goal for ward in field.wards)
