"""The coins that a contest throws, and what follows from them."""

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import KindOf, Log
from s3tui.systems.s3.body import Wound, knocked_out
from s3tui.systems.s3.combat.actions import reaching
from s3tui.systems.s3.combat.attacks import alike_attacks, counter_weapon, resolve_attack
from s3tui.systems.s3.combat.declaring import tricks_for
from s3tui.systems.s3.combat.endings import ending
from s3tui.systems.s3.combat.events import Cause, Contested, Hurt, Tied
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import fallen, released, removed, struck, touched
from s3tui.systems.s3.combat.moves import arrived, set_off
from s3tui.systems.s3.combat.road import DRAG_PENALTY, boarded, repositioned, wrecked
from s3tui.systems.s3.combat.state import Contest, FightState, Step
from s3tui.systems.s3.declaration import Declaration, skills_thrown, throw_of
from s3tui.systems.s3.skills import COVER_SKILLS, WEAPON_SKILLS
from s3tui.systems.s3.throws import TIE_BREAK, Effort, Score, Throw

CLIMB_PER_STORY = 3
DROP_PER_STORY = 2
CHECK_TARGET = 3
"""What a roll must beat to put out a burn, or to find an enemy by ear."""
_ATTACKS = ("attack", "finish", "wreck")


def declare_throw(field: Field, state: FightState) -> tuple[tuple[Die, ...], FightState]:
    contest = state.pending
    first, second = contest.first, contest.second
    dice = [_effort(field, state, first)]
    if second:
        dice.append(_effort(field, state, second))
        second = Declaration(second.who, second.skill, second.weapon)
    base = replace(contest, first=replace(first, coins=0), second=second)
    return tuple(dice), replace(state, contest=base)


def resolve_throw(field: Field, state: FightState, scores: tuple[Score, ...], log: Log) -> Step:
    contest = state.pending
    if contest.second is None:
        return _check(field, replace(state, contest=None), contest, scores[0][0], log)
    if contest.purpose in (*_ATTACKS, "fast"):
        state = _engaged(state, contest.first.who, contest.second.who)
    if contest.purpose == "attack":
        return resolve_attack(field, state, scores, log)
    total, against = scores[0][0], scores[1][0]
    if total == against and contest.purpose not in _ATTACKS:
        log.append(Tied(total))
        return "tie", replace(state, contest=replace(contest, tied=scores))
    return _settle(field, state, scores, total > against, log)


def alike(field: Field, state: FightState) -> KindOf:
    if state.pending.second is None or state.pending.purpose == "fast":
        return lambda *scores: scores
    if state.pending.purpose == "attack":
        return alike_attacks(field, state)
    return lambda first, second: (first[0] > second[0], first[0] < second[0])


def declare_tie_break(field: Field, state: FightState) -> tuple[tuple[Die, ...], FightState]:
    return (Effort((TIE_BREAK,), state.acting),), state


def resolve_tie_break(field: Field, state: FightState, coin: tuple[Result, ...], log: Log) -> Step:
    return _settle(field, state, state.pending.tied, coin[0][0] == 1, log)


def _effort(field: Field, state: FightState, declared: Declaration) -> Effort:
    contest, who = state.pending, declared.who
    sheet, body = field.sheets[who], state.bodies[who]
    tricks = tricks_for(field, state, who) if declared.tricks else ()
    movement = contest.purpose in ("leave", "climb", "drop") or (
        contest.purpose == "board" and who == contest.first.who
    )
    throws = []
    for skill in skills_thrown(declared, tricks):
        throw = throw_of(sheet, body, field.rules, skill, declared.coins, movement)
        if skill == declared.skill and _ungeared(contest, declared):
            throw = replace(throw, gear=sheet.knack[skill])
        if field.mounted:
            throw = _ridden(field, state, who, throw)
        bonus, damage = _armed(field, state, declared, skill)
        throws.append(replace(throw, bonus=bonus, damage=damage))
    return Effort(tuple(throws), who)


def _ungeared(contest: Contest, declared: Declaration) -> bool:
    """A dodge, or an attack with a non-weapon skill."""
    striking = bool(declared.weapon) or contest.purpose == "attack"
    return striking and declared.skill not in WEAPON_SKILLS


def _ridden(field: Field, state: FightState, who: int, throw: Throw) -> Throw:
    mount, hold = field.mount(state, who), state.holding(who)
    if mount is None or throw.skill != mount.skill:
        return throw
    drag = DRAG_PENALTY if hold and hold.kind == "drag" else 0
    return replace(throw, gear=throw.gear + mount.speed, penalty=throw.penalty + drag)


def _armed(field: Field, state: FightState, declared: Declaration, skill: str) -> tuple[int, int]:
    """The bonus and the Damage of one throw of a declaration."""
    contest, who = state.pending, declared.who
    if contest.purpose == "attack" and who != contest.first.who:
        counter = counter_weapon(field, state)
        if declared.weapon:
            return counter.defense, counter.damage
        return field.zone(state, who).cover * (declared.skill in COVER_SKILLS), counter.damage
    if not declared.weapon or contest.second is None:
        return 0, 0
    weapon = field.arsenal(state, who)[declared.weapon]
    if skill != weapon.skill:
        # A stunt's throw brings its own weapon if it has one, and otherwise borrows the first.
        rival = contest.second.who if who == contest.first.who else contest.first.who
        own = (w for w in reaching(field, state, who, rival) if w.skill == skill)
        weapon = next((w for w in own if not w.improvised), weapon)
    return weapon.offense, weapon.damage


def _engaged(state: FightState, who: int, target: int) -> FightState:
    """An attack gives the attacker away, even to the blind."""
    if state.spots[who].hidden:
        state = state.with_spot(who, hidden=False)
    return touched(state, target, who)


def _check(field: Field, state: FightState, contest: Contest, total: int, log: Log) -> Step:
    """A throw against a number."""
    who, purpose = state.acting, contest.purpose
    stories = abs(field.links[state.spots[who].zone].get(contest.goal, 0))
    needs = {
        "climb": CLIMB_PER_STORY * stories,
        "drop": DROP_PER_STORY * (stories - field.sheets[who].safe_fall),
    }.get(purpose, CHECK_TARGET + 1)
    won = total >= needs
    log.append(Contested(purpose, who, contest.patient, total, needs, won))
    if purpose == "listen":
        return "act", replace(state, heard=won)
    if purpose in ("douse", "treat"):
        patient = who if contest.patient is None else contest.patient
        cured = state.with_body(patient, replace(state.bodies[patient], burning=""))
        return "done", cured if won else state
    if purpose == "climb":
        return "act", arrived(field, state, contest.goal, log) if won else state
    state = arrived(field, state, contest.goal, log)
    state = fallen(field, state, who, stories - total // DROP_PER_STORY, log)
    return "done" if state.bodies[who].down else "act", state


def _settle(
    field: Field, state: FightState, scores: tuple[Score, ...], won: bool, log: Log
) -> Step:
    """A throw against a rival."""
    contest, who = state.pending, state.acting
    assert contest.second
    rival, purpose = contest.second.who, contest.purpose
    log.append(Contested(purpose, who, rival, scores[0][0], scores[1][0], won))
    state = replace(state, contest=None)
    if purpose == "fast":
        winner, loser = (contest.first, rival) if won else (contest.second, who)
        return "done", _fast(field, state, winner, loser, scores[not won][1], log)
    if purpose == "finish":
        if not won:
            return "done", released(state, state.holding(who), log)
        wound = Wound("heavy", scores[0][1], lethal=False)
        return "done", _felled(state, rival, contest.first, wound, "strangle", log)
    if won:
        match purpose:
            case "leave":
                return set_off(field, state, contest.goal, log)
            case "escape" | "break":
                state = released(state, state.held(who), [])
            case "hide":
                state = state.with_spot(who, hidden=True)
            case "search":
                state = state.with_spot(rival, hidden=False)
            case "wreck":
                state = wrecked(field, state, rival, log)
            case "reposition":
                state = repositioned(field, state, contest.goal, log)
            case "board":
                state = boarded(state, rival, log)
    if purpose == "escape" and not state.idle:
        return "ready", state
    return "act" if purpose in ("leave", "reposition", "board") else "done", state


def _fast(
    field: Field, state: FightState, winner: Declaration, loser: int, force: int, log: Log
) -> FightState:
    weapon = field.arsenal(state, winner.who)[winner.weapon]
    blow = force - field.sheets[loser].protection(weapon.element)
    if field.rules.fast == "exchange":
        return struck(field, state, winner.who, loser, weapon, blow, log)
    state = _felled(state, loser, winner, Wound("heavy", max(1, blow), weapon.lethal), "blow", log)
    return ending(state, "won" if field.sheets[loser].side == "foes" else "beaten")


def _felled(
    state: FightState, who: int, by: Declaration, wound: Wound, cause: Cause, log: Log
) -> FightState:
    """A knockout that owes nothing to the damage."""
    body = state.bodies[who]
    log.append(Hurt(who, by.who, cause, by.weapon, 0, 0, body.fortitude, "knockout"))
    return removed(state.with_body(who, knocked_out(body, wound)), who, "down", log)
