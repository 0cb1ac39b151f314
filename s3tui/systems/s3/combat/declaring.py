"""Each side of a contest declares its weapon or skill, its stunt and its coins."""

from functools import lru_cache, partial

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Contest, FightState, Transition
from s3tui.systems.s3.combat.talents import chosen_power, talent_options
from s3tui.systems.s3.combat.terms import PLAIN, apply_modifiers, declared_clash, declared_powers
from s3tui.systems.s3.combat.triggers import pay_for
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
from s3tui.systems.s3.gear import Trick


def answering(contest: Contest) -> bool:
    """Whether the actor has finished declaring, so that the rival declares next."""
    return contest.first.coins > 0


def declarer(state: FightState) -> Declaration:
    """Returns the declaration that is being made: the actor's, and then the rival's."""
    contest = state.pending
    return contest.second if contest.first.coins and contest.second else contest.first


def tricks_for(field: Field, state: FightState, who: int) -> tuple[Trick, ...]:
    """Returns the tricks that the fighter could add to their throw in the current contest."""
    contest = state.pending
    actor_use, rival_use = CONTESTS[contest.purpose].uses
    return field.tricks(state, who, actor_use if who == contest.first.who else rival_use)


def largest_pool(field: Field, state: FightState, declared: Declaration) -> int:
    """Returns the largest pool among the skills that the declaration throws."""
    who = declared.who
    sheet, body = field.sheets[who], state.bodies[who]
    if not declared.tricks:
        return pool_of(sheet, body, declared.skill)
    skills = skills_thrown(declared, tricks_for(field, state, who))
    return max(map(partial(pool_of, sheet, body), skills))


def offer_weapon(field: Field, state: FightState) -> Ask:
    """Asks which weapon the actor attacks with."""
    who, weapons = state.acting, CONTESTS[state.pending.purpose].weapons(field, state)
    return Ask("weapon", field.sheets[who].side, who, _weapon_options(*weapons))


@lru_cache(maxsize=1024)
def _weapon_options(*weapons: str) -> tuple[Option, ...]:
    """Returns a `weapon` option for each weapon ID."""
    return tuple([Option("weapon", weapon) for weapon in weapons])


def offer_skill(field: Field, state: FightState) -> Ask:
    """Asks which skill opens a contest that uses no weapon."""
    who = state.pending.first.who
    sheet, skills = field.sheets[who], CONTESTS[state.pending.purpose].skills(field, state, who)
    return Ask("skill", sheet.side, who, skill_options(sheet, skills))


def offer_defence(field: Field, state: FightState) -> Ask:
    """Asks how the rival answers: with a defence, a weapon or a skill, as the contest has it."""
    who = state.pending.rival
    kind, options = CONTESTS[state.pending.purpose].answers(field, state, who)
    return Ask(kind, field.sheets[who].side, who, options)


def take_means(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Declares the chosen weapon, defence or skill.

    Gives `talent` in an attack if the fighter has effects to choose, and otherwise `declare`.
    """
    who = declarer(state).who
    if option.verb in ("weapon", "parry"):
        weapon = field.kit(state, who).weapons[option.what]
        state = _declare(state, Declaration(who, weapon.skill, weapon.id))
    else:
        state = _declare(state, Declaration(who, option.what))
    contest = state.pending
    if field.powers.choices and contest.purpose == "attack":
        for power in field.powers.of(state, who, "defend" if contest.first.coins else "attack"):
            if power.chosen:
                return "talent", state
    return "declare", state


def offer_talent(field: Field, state: FightState) -> Ask:
    """Asks which talent, if any, joins the attack or the defence."""
    who = declarer(state).who
    options = talent_options(field, state, who, "defend" if answering(state.pending) else "attack")
    return Ask("talent", field.sheets[who].side, who, (NO_MORE, *options))


def take_talent(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Declares the chosen talent, if any. Gives `declare`.

    The talent is paid for when the coins are declared, and only if it works with them.
    """
    if option.verb != "talent":
        return "declare", state
    declared = declarer(state)
    skill = apply_modifiers(chosen_power(field, state, declared.who, option.what), PLAIN).skill
    return "declare", _declare(
        state, replace(declared, talent=option.what, skill=skill or declared.skill)
    )


def offer_stunt(field: Field, state: FightState) -> Ask:
    """Asks for another trick, out of those that the fighter can afford besides any talent."""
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


def take_stunt(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Adds the chosen trick and gives `more`, or ends the stunt and gives `declare`."""
    if option.verb == "trick":
        return "more", _declare(state, with_trick(declarer(state), option))
    return "declare", state


def offer_coins(field: Field, state: FightState) -> Ask:
    """Asks how many coins to throw. The default is the whole pool."""
    declared = declarer(state)
    options = coin_options(largest_pool(field, state, declared))
    return Ask("coins", field.sheets[declared.who].side, declared.who, options, len(options) - 1)


def ruled_out_talent(field: Field, state: FightState, coins: Option) -> Option | None:
    """The declared talent, if it does not work with those coins."""
    declared = replace(declarer(state), coins=coins.count)
    if not declared.talent:
        return None
    state, clash = _pay_for_stunt(field, state, declared), declared_clash(_declare(state, declared))
    power = chosen_power(field, state, declared.who, declared.talent)
    side = 1 if answering(state.pending) else 0
    if power in declared_powers(field, state, clash, side):
        return None
    return Option("talent", declared.talent)


def take_coins(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Declares the coins, and pays for the stunt and the talent.

    Gives `oppose` if a rival has yet to declare, and otherwise `throw`.
    """
    contest = state.pending
    declared = replace(declarer(state), coins=option.count)
    ruled_out = declared.talent and ruled_out_talent(field, state, option)
    log.append(declared_event(declared, largest_pool(field, state, declared)))
    if declared.tricks:
        state = _pay_for_stunt(field, state, declared)
    if ruled_out:
        declared = replace(declared, talent="")
    elif declared.talent:
        power = chosen_power(field, state, declared.who, declared.talent)
        state = pay_for(state, power, declared.who, log)
    trigger = "oppose" if contest.second and not answering(contest) else "throw"
    return trigger, _declare(state, declared)


def _pay_for_stunt(field: Field, state: FightState, declared: Declaration) -> FightState:
    """Returns the state with the declared stunt, if any, paid for and recorded as used."""
    if not declared.tricks:
        return state
    return state.with_body(
        declared.who, pay_for_stunt(state.bodies[declared.who], declared, field.rules)
    )


def _declare(state: FightState, declared: Declaration) -> FightState:
    """Stores the declaration in the contest, for whichever party is declaring."""
    contest = state.pending
    if contest.first.coins:
        return replace(state, contest=replace(contest, second=declared))
    return replace(state, contest=replace(contest, first=declared))
