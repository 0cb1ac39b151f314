"""Rounds, whose turn it is, and upkeep."""

from functools import lru_cache

from msgspec.structs import replace

from s3tui.engine.entries import Side, other
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.body import BURN_DAMAGE
from s3tui.systems.s3.combat.awaited import round_event, run_pending_effects
from s3tui.systems.s3.combat.endings import end_if_over, end_if_over_after_round
from s3tui.systems.s3.combat.events import ExtraAction, Left, Passed, Twisted
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import (
    apply_poison,
    deal_damage,
    expose_to_hazard,
    release_hold,
    remove_from_fight,
)
from s3tui.systems.s3.combat.reach import attackable, carry_on
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState, Stance, Transition, start_contest
from s3tui.systems.s3.combat.terms import asleep
from s3tui.systems.s3.combat.triggers import (
    after_clash,
    after_round,
    answer_cues,
    apply_deeds,
    as_round_begins,
    run_moment,
)


def begin_round(field: Field, state: FightState, log: Log) -> Transition:
    """Starts the next round, and runs its events and `round` effects. Gives `begin`."""
    state = replace(state, round=state.round + 1)
    log.append(Round(state.round))
    for number, twist in enumerate(field.scenario.events):
        if not twist.scheduled:
            state = round_event(field, state, number, log)
        if twist.round != state.round or not twist.scheduled:
            continue
        log.append(Twisted(twist.text, number))
        for who, spot in enumerate(state.spots):
            if spot.status == "waiting" and field.arrivals[who] == state.round:
                state = state.with_spot(who, status="up")
            elif twist.hazard and spot.zone == twist.zone and spot.status in ("up", "aside"):
                state = expose_to_hazard(field, state, who, twist.hazard, log)
        state = apply_deeds(twist.do, Occasion(field, None), state, log)
    if field.reactive:
        state = as_round_begins(field, run_pending_effects(field, state, log), log)
    return "begin", state


def next_turn(field: Field, state: FightState, log: Log) -> Transition:
    """Closes the last turn, and finds what comes after it.

    Gives `act` for an interrupted turn or a granted action, `draw` for a waiting table, `end` if
    the fight is over, `turn` if a side has a turn to take, `upkeep` for a fighter who had no turn
    but needs an upkeep, and `recess` to end the round. Under `telegraph` it gives `announce` before
    each hero's turn, and `announced` for each of the foes'.
    """
    if state.clash:
        state = after_clash(field, state, log)
    if state.interrupted is not None:
        state = replace(state, actor=state.interrupted, interrupted=None, moved=True, set_off=True)
        trigger, state = carry_on(field, state)
        if trigger == "act":
            return trigger, state
    if state.actor is not None:
        if state.spots[state.actor].stranded and not state.idle:
            state = _leave_behind(state, state.actor, log)
        state = replace(
            state, actor=None, idle=False, moved=False, set_off=False, heard=None, contest=None
        )
        if state.extra:
            state = replace(state, extra=False)
        if state.announced and state.announced.stage != "coming":
            state = replace(state, announced=None)
    if field.reactive:
        state = run_pending_effects(field, state, log)
        if state.draws:
            return "draw", state
    if over := end_if_over(field, state):
        return "end", replace(over, announced=None)
    while state.granted:
        who, state = state.granted[0], replace(state, granted=state.granted[1:])
        if can_act(field, state, who):
            log += [Turn(who), ExtraAction(who)]
            return "act", replace(state, actor=who, extra=True)
    side = side_to_act(field, state)
    # The foes get a turn only for a hero's, whether they go first or second.
    due = state.owed or side == "heroes" or _waiting(field, state)
    if due and (ready := ready_fighters(field, state, side)):
        if field.rules.telegraph:
            return _next_telegraphed(field, state, ready, log)
        log.append(Turn(ready[0]))
        return "turn", state
    if state.owed:
        state = replace(state, owed=False, announced=None)  # the last hero to act fell first
    for who in field.sides["foes"] + field.wards:
        body = state.bodies[who]
        ailing = body.burning or body.doses or (state.holds and _gripped(state, who))
        if ailing and who not in state.acted and state.spots[who].status == "up":
            log.append(Turn(who))
            return "upkeep", replace(state, actor=who, idle=True, acted=state.acted | {who})
    return "recess", state


def can_act(field: Field, state: FightState, who: int) -> bool:
    """Whether the fighter could take an action now, if they were granted one."""
    spot = state.spots[who]
    if spot.status != "up" or spot.stranded or who in field.wards:
        return False
    return not (state.bodies[who].stunned or asleep(field, state, who))


def _next_telegraphed(field: Field, state: FightState, ready: list[int], log: Log) -> Transition:
    """Gives `announce`, `turn` or `announced`, whichever of the three comes next in their cycle."""
    plan = state.announced
    if plan and state.owed:
        log.append(Turn(plan.actor if plan.actor in ready else ready[0]))
        return "announced", state
    foes = ready_fighters(field, state, "foes")
    if plan or state.owed or not foes:
        log.append(Turn(ready[0]))
        return "turn", state
    log.append(Turn(foes[0]))
    # The hero's turn comes first, so a strangle on a hero will have been answered by then.
    return "announce", replace(_note_strangle_chances(field, state), announcing=())


def side_to_act(field: Field, state: FightState) -> Side:
    """Returns the side whose turn is next.

    Sides alternate, so the foes get one turn for each hero's: the Inverse Ninja Law.
    """
    return other(field.first) if state.owed else field.first


def offer_who(field: Field, state: FightState) -> Ask:
    """Asks the side to act which of its fighters takes the turn."""
    side = side_to_act(field, state)
    ready = field.distinct(state, ready_fighters(field, state, side))
    default = _default_actor(field, state, ready) if len(ready) > 1 else 0
    return Ask("who", side, ready[default], _act_options(*ready), default)


def _default_actor(field: Field, state: FightState, ready: list[int]) -> int:
    """Returns the index in `ready` of the default actor: the first who can attack."""
    able = []
    for index, who in enumerate(ready):
        if not state.bodies[who].stunned:
            if attackable(field, state, who):
                return index
            able.append(index)
    # Failing that, take turns, so that one who is stuck does not hold up the side.
    return able[state.round % len(able)] if able else 0


@lru_cache(maxsize=1024)
def _act_options(*ready: int) -> tuple[Option, ...]:
    """Returns an `act` option for each fighter who could take the next turn."""
    return tuple([Option("act", target=who) for who in ready])


def take_who(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Starts the chosen fighter's turn. Gives `act`."""
    who = option.target
    assert who is not None
    rested = state.rested
    if field.rules.foe_turns == "rotate" and field.sheets[who].side == "foes":
        rested = frozenset({who}) if who in rested else rested | {who}
    if state.holds:
        state = _note_strangle_chances(field, state)
    acted = state.acted | {who}
    return "act", replace(state, actor=who, acted=acted, rested=rested, owed=not state.owed)


def turn_given(field: Field, state: FightState, who: int) -> FightState:
    """Returns the state in which the fighter begins a turn now, in place of any turn under way."""
    between = replace(
        state,
        owed=field.first != field.sheets[who].side,
        idle=False,
        extra=False,
        moved=False,
        set_off=False,
        heard=None,
        contest=None,
        opening=None,
        clash=None,
        interrupted=None,
    )
    return take_who(field, between, Option("act", target=who), [])[1]


def upkeep(field: Field, state: FightState, log: Log) -> Transition:
    """Applies the actor's `turn` effects, burn, poison, stun and drag.

    Gives `contest` if the actor is pinned and may escape, `done` if the turn is lost or was only an
    upkeep, and otherwise `ready`.
    """
    who = state.acting
    if (stance := state.spots[who].stance) and not state.idle:
        state = state.with_spot(who, stance=None if stance.kind == "resting" else Stance("resting"))
    if "turn" in field.powers.moments and not state.idle:
        state = run_moment(field, state, who, "turn", log)
        if state.cues:
            state = answer_cues(field, state, log)
        if state.spots[who].status != "up" or state.ending or not field.enemies(state, who):
            return "done", state
    body = state.bodies[who]
    if body.burning:
        state = deal_damage(state, who, BURN_DAMAGE, log, "burn")
        body = state.bodies[who]
        if body.down:
            return "done", state
    if body.doses:
        acting = [dose for dose in body.doses if dose.due and dose.waited]
        later = tuple(replace(dose, waited=True) for dose in body.doses if dose not in acting)
        state = state.with_body(who, replace(body, doses=later))
        for dose in acting:
            state = apply_poison(field, state, who, dose.poison, log)
        body = state.bodies[who]
    if body.stunned and not state.idle:
        log.append(Passed(who, "stunned"))
        return "done", state.with_body(who, replace(body, stunned=False))
    if not state.idle and asleep(field, state, who):
        log.append(Passed(who, "asleep"))
        return "done", state
    if state.holds:
        if (drag := state.holding(who)) and drag.kind == "drag":
            chain = field.weapon(who, drag.weapon)
            armor = field.sheets[drag.victim].protection(chain.element)
            state = deal_damage(
                state, drag.victim, drag.blow, log, "drag", who, chain.id, armor, chain.lethal
            )
        if (pin := state.held(who)) and pin.kind == "pin" and not body.stunned:
            return "contest", start_contest(state, "escape", pin.holder)
    return "done" if state.idle else "ready", state


def end_round(field: Field, state: FightState, log: Log) -> Transition:
    """Ages holds, poison, wrecks, stances and traits, and then goes on as `close_round`."""
    for hold in state.holds:
        if hold.kind == "strangle" and hold.ripe:
            state = release_hold(state, hold, log)
    for who, body in enumerate(state.bodies):
        if body.doses:
            due = tuple(replace(dose, due=True) for dose in body.doses)
            state = state.with_body(who, replace(body, doses=due))
    for who, spot in enumerate(state.spots) if field.mounted else ():
        if spot.stranded == 1:
            state = _leave_behind(state, who, log)
        elif spot.stranded:
            state = state.with_spot(who, stranded=spot.stranded - 1)
    if state.holds:
        holds = tuple([replace(hold, ripe=hold.kind == "strangle") for hold in state.holds])
        state = replace(state, holds=holds)
    state = replace(state, acted=frozenset())
    if field.reactive:
        state = after_round(field, _age_stances(state), log)
    return close_round(field, state, log)


def close_round(field: Field, state: FightState, log: Log) -> Transition:
    """Runs the round's last effects, and then checks whether the fight is over.

    Gives `draw` while a table is waiting, and then `end` or `again`.
    """
    if field.reactive:
        state = run_pending_effects(field, state, log)
        if state.draws:
            return "draw", state
    if over := end_if_over_after_round(field, state):
        return "end", over
    return "again", state


def _age_stances(state: FightState) -> FightState:
    """Takes a round off each stance, so that a foe who gets no turn does not keep one."""
    for who, spot in enumerate(state.spots):
        if (stance := spot.stance) and stance.kind not in ("spent", "resting"):
            aged = replace(stance, rounds=1) if stance.rounds > 1 else Stance("spent")
            state = state.with_spot(who, stance=aged)
    return replace(state, teamed=frozenset()) if state.teamed else state


def _note_strangle_chances(field: Field, state: FightState) -> FightState:
    """Records that strangled fighters whom the side could have given this turn had their chance."""
    heroes = side_to_act(field, state) == "heroes"
    able = [*_waiting(field, state), *field.wards] if heroes else field.sides["foes"]
    holds = [
        replace(hold, answered=True) if hold.kind == "strangle" and hold.victim in able else hold
        for hold in state.holds
    ]
    return replace(state, holds=tuple(holds))


def _waiting(field: Field, state: FightState) -> list[int]:
    """Returns the heroes who have yet to take a turn this round. Wards take none."""
    waiting = []
    for who in field.lineup(state).standing["heroes"]:
        if who not in state.acted and who not in field.wards:
            waiting.append(who)
    return waiting


def ready_fighters(field: Field, state: FightState, side: Side, bound: bool = True) -> list[int]:
    """Returns the fighters who could take the side's next turn.

    If the fight's first announcement is aimed at a hero, that hero is `bound` to go first.
    """
    if side == "heroes":
        waiting, plan = _waiting(field, state), state.announced
        if bound and plan and state.round == 1 and not state.acted:
            return [who for who in waiting if who == plan.action.target] or waiting
        return waiting
    foes = field.standing(state, "foes")
    if field.powers.sleeps:
        foes = [who for who in foes if not asleep(field, state, who)] or foes
    if not state.rested:
        return foes
    return [who for who in foes if who not in state.rested] or foes


def _gripped(state: FightState, who: int) -> bool:
    """Whether the fighter has a pin to escape, or a victim to drag."""
    return any(
        (hold.kind, who) in (("pin", hold.victim), ("drag", hold.holder)) for hold in state.holds
    )


def _leave_behind(state: FightState, who: int, log: Log) -> FightState:
    """Takes a stranded rider out of the fight."""
    log.append(Left(who, "stranded"))
    return remove_from_fight(state, who, "out", log)
