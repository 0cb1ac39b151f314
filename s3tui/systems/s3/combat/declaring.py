"""Each side of a contest declares its weapon or skill, its stunt and its coins."""

from functools import lru_cache

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Contest, FightState, Step
from s3tui.systems.s3.combat.talents import chosen_power, talent_options
from s3tui.systems.s3.combat.terms import PLAIN, declared_clash, declared_powers, modified
from s3tui.systems.s3.combat.triggers import paid_for
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.declaration import (
    NO_MORE,
    Declaration,
    coin_options,
    declared_event,
    pay_for_stunt,
    pool_of,
    skill_options,
    skills_thrown,
    stunt_funds,
    stunt_options,
    with_trick,
)
from s3tui.systems.s3.effects import DECLARED
from s3tui.systems.s3.gear import Trick


def answering(contest: Contest) -> bool:
    """Whether the actor has finished declaring, so that it is the rival's say."""
    return contest.first.coins > 0


def declarer(state: FightState) -> Declaration:
    contest = state.contest
    assert contest
    return contest.second if contest.first.coins and contest.second else contest.first


def tricks_for(field: Field, state: FightState, who: int) -> tuple[Trick, ...]:
    contest = state.pending
    use = CONTESTS[contest.purpose].uses[who != contest.first.who]
    return field.tricks(state, who, use)


def largest_pool(field: Field, state: FightState, declared: Declaration) -> int:
    who = declared.who
    sheet, body = field.sheets[who], state.bodies[who]
    if not declared.tricks:
        return pool_of(sheet, body, declared.skill)
    skills = skills_thrown(declared, tricks_for(field, state, who))
    return max([pool_of(sheet, body, skill) for skill in skills])


def offer_weapon(field: Field, state: FightState) -> Ask:
    who, weapons = state.acting, CONTESTS[state.pending.purpose].weapons(field, state)
    return Ask("weapon", field.sheets[who].side, who, _weapon_options(*weapons))


@lru_cache(maxsize=1024)
def _weapon_options(*weapons: str) -> tuple[Option, ...]:
    return tuple([Option("weapon", weapon) for weapon in weapons])


def offer_skill(field: Field, state: FightState) -> Ask:
    who = state.pending.first.who
    sheet, skills = field.sheets[who], CONTESTS[state.pending.purpose].skills(field, state, who)
    return Ask("skill", sheet.side, who, skill_options(sheet, skills))


def offer_defence(field: Field, state: FightState) -> Ask:
    who = state.pending.rival
    kind, options = CONTESTS[state.pending.purpose].answers(field, state, who)
    return Ask(kind, field.sheets[who].side, who, options)


def take_means(field: Field, state: FightState, option: Option, log: Log) -> Step:
    """Takes the weapon, defence or skill to throw with."""
    who = declarer(state).who
    if option.verb in ("weapon", "parry"):
        weapon = field.kit(state, who).weapons[option.what]
        state = _declare(state, Declaration(who, weapon.skill, weapon.id))
    else:
        state = _declare(state, Declaration(who, option.what))
    talented = field.powers.choices and state.pending.purpose == "attack"
    return "talent" if talented else "declare", state


def offer_talent(field: Field, state: FightState) -> Ask:
    who = declarer(state).who
    options = talent_options(field, state, who, DECLARED[answering(state.pending)])
    return Ask("talent", field.sheets[who].side, who, (NO_MORE, *options))


def take_talent(field: Field, state: FightState, option: Option, log: Log) -> Step:
    """It is paid for with the coins, and only if they are ones that it works with."""
    if option.verb != "talent":
        return "declare", state
    declared = declarer(state)
    skill = modified(chosen_power(field, state, declared.who, option.what), PLAIN).skill
    return "declare", _declare(
        state, replace(declared, talent=option.what, skill=skill or declared.skill)
    )


def offer_stunt(field: Field, state: FightState) -> Ask:
    declared = declarer(state)
    who, body = declared.who, state.bodies[declared.who]
    options: tuple[Option, ...] = (NO_MORE,)
    if stunt_funds(body, field.rules) and (tricks := tricks_for(field, state, who)):
        if declared.talent:
            cost = chosen_power(field, state, who, declared.talent).breath
            body = replace(body, breath=body.breath - cost)
        if stunt_funds(body, field.rules):
            options = stunt_options(declared, tricks, body, field.rules)
    return Ask("stunt", field.sheets[who].side, who, options)


def take_stunt(field: Field, state: FightState, option: Option, log: Log) -> Step:
    if option.verb == "trick":
        return "more", _declare(state, with_trick(declarer(state), option))
    return "declare", state


def offer_coins(field: Field, state: FightState) -> Ask:
    declared = declarer(state)
    options = coin_options(largest_pool(field, state, declared))
    return Ask("coins", field.sheets[declared.who].side, declared.who, options, len(options) - 1)


def ruled_out_talent(field: Field, state: FightState, coins: Option) -> Option | None:
    """The declared talent, if it does not work with those coins."""
    declared = replace(declarer(state), coins=coins.count)
    if not declared.talent:
        return None
    state, clash = _stunt_paid(field, state, declared), declared_clash(_declare(state, declared))
    power = chosen_power(field, state, declared.who, declared.talent)
    if power in declared_powers(field, state, clash, answering(state.pending)):
        return None
    return Option("talent", declared.talent)


def take_coins(field: Field, state: FightState, option: Option, log: Log) -> Step:
    contest = state.pending
    declared = replace(declarer(state), coins=option.count)
    ruled_out = ruled_out_talent(field, state, option)
    log.append(declared_event(declared, largest_pool(field, state, declared)))
    state = _stunt_paid(field, state, declared)
    if ruled_out:
        declared = replace(declared, talent="")
    elif declared.talent:
        power = chosen_power(field, state, declared.who, declared.talent)
        state = paid_for(state, power, declared.who, log)
    trigger = "oppose" if contest.second and not answering(contest) else "throw"
    return trigger, _declare(state, declared)


def _stunt_paid(field: Field, state: FightState, declared: Declaration) -> FightState:
    if not declared.tricks:
        return state
    return state.with_body(
        declared.who, pay_for_stunt(state.bodies[declared.who], declared, field.rules)
    )


def _declare(state: FightState, declared: Declaration) -> FightState:
    contest = state.contest
    assert contest
    if contest.first.coins:
        return replace(state, contest=replace(contest, second=declared))
    return replace(state, contest=replace(contest, first=declared))
