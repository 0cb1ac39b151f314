"""An attack's four grades: counters, pressing a partial failure, and the effects of a hit."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Literal, cast

from msgspec.structs import replace

from s3tui.engine.stages import Ask, KindOf, Log, Option
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.actions import reaching
from s3tui.systems.s3.combat.events import Attacked, Cause, Held, Hurled, Left, Pressed
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.harm import (
    exposed,
    fallen,
    hurt,
    injured,
    placed,
    released,
    removed,
    struck,
    tainted,
    touched,
)
from s3tui.systems.s3.combat.state import FightState, Hold, Opening, Step
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.throws import Score, grade

WOUND = Option("wound")
_PRESS = (Option("disengage"), Option("press"))
_MOST_TOLL = 4
"""The most Fortitude that the first effect of a critical can cost: a fall and then a hazard."""


def counter_weapon(field: Field, state: FightState) -> Weapon:
    """The one that parried, else the defender's best that reaches, else the attacker's own."""
    attack, defence = state.pending.first, state.pending.second
    assert defence
    if defence.weapon:
        return field.arsenal(state, defence.who)[defence.weapon]
    skills = field.sheets[defence.who].skills
    own = [w for w in reaching(field, state, defence.who, attack.who) if w.skill in skills]
    turned = field.arsenal(state, attack.who)[attack.weapon]
    return max(own, key=lambda weapon: weapon.damage, default=turned)


def resolve_attack(field: Field, state: FightState, scores: tuple[Score, ...], log: Log) -> Step:
    attack, defence = state.pending.first, state.pending.second
    assert defence
    who, target = attack.who, defence.who
    (total, force), (against, counter) = scores
    result = grade(total, against)
    zone = state.spots[target].zone
    log.append(Attacked(who, target, attack.weapon, defence.skill, zone, total, against, result))
    weapon = field.arsenal(state, who)[attack.weapon]
    blow = max(0, force - field.sheets[target].protection(weapon.element))
    if total > against:
        opening = Opening(target, weapon.id, blow, 1 + (result != "success"), attack.tricks)
        return "hit", replace(state, contest=None, opening=opening)
    answer = counter_weapon(field, state)
    state = replace(state, contest=None)
    if result == "partial_failure":
        counter = max(0, counter - field.sheets[who].protection())
        opening = Opening(target, weapon.id, blow, 0, (), counter, answer.id)
        return "partial", replace(state, opening=opening)
    victim = who if weapon.range == "close" else _human_shield(field, state, who, target)
    counter -= field.sheets[victim].protection()
    cause: Cause = "counter" if victim == who else "shield"
    return "done", _countered(field, state, target, victim, answer, counter, cause, log)


def offer_press(field: Field, state: FightState) -> Ask:
    return Ask("press", field.sheets[state.acting].side, state.acting, _PRESS)


def take_press(field: Field, state: FightState, option: Option, log: Log) -> Step:
    who, opening = state.acting, opening_of(state)
    log.append(Pressed(who, opening.target, option.verb == "press"))
    state = replace(state, opening=None)
    if option.verb == "disengage":
        return "done", state
    answer = field.weapon(opening.target, opening.counter_weapon)
    weapon = field.arsenal(state, who)[opening.weapon]
    state = struck(field, state, who, opening.target, weapon, opening.blow, log)
    return "done", _countered(
        field, state, opening.target, who, answer, opening.counter, "counter", log
    )


def offer_effect(field: Field, state: FightState) -> Ask:
    who, opening = state.acting, opening_of(state)
    weapon = field.arsenal(state, who)[opening.weapon]
    options = [WOUND]
    if field.rules.injuries:
        options += _injuries(field, state, opening, weapon)
    if field.rules.grapples:
        options += _grapples(field, state, opening.target, weapon)
    return Ask("effect", field.sheets[who].side, who, tuple(options))


def take_effect(field: Field, state: FightState, option: Option, log: Log) -> Step:
    who, opening = state.acting, opening_of(state)
    target, weapon = opening.target, field.arsenal(state, who)[opening.weapon]
    match option.verb:
        case "wound":
            state = struck(field, state, who, target, weapon, opening.blow, log)
        case "injure":
            injury = cast(Literal["arm", "leg", "blind", "deaf", "stun"], option.what)
            state = injured(state, target, injury, weapon, opening.blow, log)
            state = touched(tainted(field, state, target, weapon, log), target, who)
        case "throw":
            state = _hurled(field, state, target, option.what, log)
        case "edge" | "dismount":
            how: Literal["edge", "dismounted"] = "edge" if option.verb == "edge" else "dismounted"
            log.append(Left(target, how, who, field.zone(state, target).edge))
            state = removed(state, target, "out", log)
        case _:
            kind = cast(Literal["pin", "strangle", "drag"], option.verb)
            state = _seized(state, Hold(kind, who, target, weapon.id), log)
    if opening.effects > 1 and state.spots[target].status == "up":
        return "more", replace(state, opening=replace(opening, effects=1))
    return "done", replace(state, opening=None)


def opening_of(state: FightState) -> Opening:
    assert state.opening is not None
    return state.opening


def _injuries(field: Field, state: FightState, opening: Opening, weapon: Weapon) -> list[Option]:
    body = state.bodies[opening.target]
    if severity(opening.blow, body.fortitude) != "heavy":
        return []
    tricks = [t for t in field.tricks(state, state.acting, "attack") if t.id in opening.tricks]
    special = [*weapon.injuries, *(injury for trick in tricks for injury in trick.injuries)]
    suffered = {
        "arm": body.arms == 2,
        "leg": body.legs == 2,
        "blind": body.blind,
        "deaf": body.deaf,
        "stun": body.stunned,
    }
    wanted = dict.fromkeys(["arm", "leg", *special])
    return [Option("injure", injury) for injury in wanted if not suffered[injury]]


def _grapples(field: Field, state: FightState, target: int, weapon: Weapon) -> list[Option]:
    who = state.acting
    options = []
    if weapon.allows("throw") and field.mounted:
        options.append(Option("dismount"))
        if weapon.flexible and field.drives(state, who) and not state.holding(who):
            options.append(Option("drag"))
    elif weapon.allows("throw"):
        zones = field.zones(state)
        here = zones[state.spots[target].zone]
        options += [Option("edge")] * bool(here.edge)
        options += [
            Option("throw", to) for to in field.links[here.id] if zones[to].height <= here.height
        ]
    if state.held(who):
        return options
    hold = state.held(target)
    close = field.gap(state, who, target) == CLOSE
    if weapon.allows("pin") and not hold and (close or weapon.range != "close"):
        options.append(Option("pin"))
    if (
        weapon.allows("strangle")
        and close
        and (not hold or hold == Hold("pin", who, target, hold.weapon))
    ):
        options.append(Option("strangle"))
    return options


def _seized(state: FightState, hold: Hold, log: Log) -> FightState:
    """Nobody keeps two holds, and nobody who is held keeps one."""
    earlier = state.holding(hold.holder)
    state = released(state, earlier, [] if earlier and earlier.victim == hold.victim else log)
    log.append(Held(hold.kind, hold.holder, hold.victim))
    if hold.kind == "drag":
        state = removed(state, hold.victim, "dragged", log)
    state = released(state, state.holding(hold.victim), log)
    return replace(state, holds=(*state.holds, hold))


def _hurled(field: Field, state: FightState, who: int, to: str, log: Log) -> FightState:
    drop = -field.links[state.spots[who].zone][to]
    log.append(Hurled(who, state.acting, to))
    state = fallen(field, placed(field, state, who, to, log), who, drop, log)
    hazard = field.zone(state, who).hazard
    return (
        exposed(field, state, who, hazard, log) if hazard and not state.bodies[who].down else state
    )


def _human_shield(field: Field, state: FightState, who: int, target: int) -> int:
    allies = field.standing(state, field.sheets[who].side)
    return next((a for a in allies if a != who and field.gap(state, a, target) == CLOSE), who)


def _countered(
    field: Field,
    state: FightState,
    by: int,
    who: int,
    weapon: Weapon,
    damage: int,
    cause: Cause,
    log: Log,
) -> FightState:
    armor = field.sheets[who].protection()
    return hurt(state, who, damage, log, cause, by, weapon.id, armor, weapon.lethal)


def alike_attacks(field: Field, state: FightState) -> KindOf:
    """`resolve_attack` tells blows apart only by the wounds that they could make."""
    attack, defence = state.pending.first, state.pending.second
    assert defence
    weapon = field.arsenal(state, attack.who)[attack.weapon]
    armor = field.sheets[attack.who].protection()
    target_armor = field.sheets[defence.who].protection(weapon.element)
    mine, theirs = (state.bodies[who].fortitude for who in (attack.who, defence.who))
    tolls = range(min(theirs, _MOST_TOLL if len(field.links) > 1 else 2) + 1)
    # A stray shot may hit somebody else, whose armor and Fortitude differ.
    stray = weapon.range != "close" and len(state.spots) > 2

    def kind_of(first: Score, second: Score) -> Hashable:
        result, blow = grade(first[0], second[0]), first[1] - target_armor
        if result == "success":
            return result, severity(blow, theirs)
        if result == "critical_success":
            return result, _severities(blow, theirs, tolls)
        counter = severity(second[1] - armor, mine)
        if result == "partial_failure":
            return result, severity(blow, theirs), counter
        return result, second[1] if stray else counter

    return kind_of


@lru_cache(maxsize=4096)
def _severities(blow: int, fortitude: int, tolls: range) -> Hashable:
    return tuple(severity(blow, fortitude - toll) for toll in tolls)
