"""Rules of thumb in an exchange: what to declare, whether to press, and what a hit should do."""

from collections.abc import Sequence
from math import inf

from s3tui.engine.stages import Ask, Log, Option
from s3tui.play.position import Position
from s3tui.systems.s3.combat.declaring import (
    declarer,
    largest_pool,
    offer_talent,
    take_means,
    take_stunt,
    take_talent,
)
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import FALL_DAMAGE
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import use_talent
from s3tui.systems.s3.combat.telegraph import attack_modifier
from s3tui.systems.s3.combat.terms import attack_effects
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.effects import DECLARED
from s3tui.systems.s3.temperament import Temperament

from .bouts import CAPTURE, USUAL_ANSWER, answered_plainly, bands, pending_throws, staked
from .exchanges import CHOKE, CONVEXITY, Outroll, answered, harm
from .figures import BREATH
from .guide import MOST_MEANS, UNWEIGHED, Appeal, habit
from .impacts import TALENT, impact
from .riders import riders
from .survey import Survey
from .tactics import caution
from .wagers import coin_appeal, largest, menu, trick_price, wagers

_IMPORTANCE = {"finish": 1.0, "fast": 1.0, "wreck": 0.5, "break": 0.5, "board": 0.4}
"""What winning a contest is worth, as a share of a knockout."""
_MINOR = 0.2
_MOST_TALENTS = 5
"""Those that are weighed with each weapon."""
_AFFLICTIONS = {"leg": 0.0, "blind": 0.2, "deaf": 0.0, "stun": 0.03}


def coins_appeal(survey: Survey, state: FightState, ask: Ask, temper: Temperament) -> Appeal:
    return coin_appeal(_wagers(survey, state, temper), ask.options, temper)


def declaration_appeal(
    survey: Survey, position: Position, options: Sequence[Option], temper: Temperament
) -> Appeal:
    """For a weapon, defence, skill, talent or stunt. Only those options are weighed."""
    field, state, ask = survey.field, position.state, position.ask
    assert ask is not None
    contest = state.pending
    rival = contest.second.who if contest.second else ask.actor
    stake = max(survey.worth_of(contest.first.who), survey.worth_of(rival))
    price = trick_price(0.8 * BREATH * survey.worth_of(ask.actor) / stake, temper)
    take = {"stunt": take_stunt, "talent": take_talent}.get(ask.kind, take_means)
    appeal = dict.fromkeys(ask.options, UNWEIGHED)
    for option in options:
        declared = take(field, state, option, [])[1]
        appeal[option] = max(_wagers(survey, declared, temper).values())
        if option.verb == "talent":
            appeal[option] -= 0.002  # one that the best coins would not bring on is no better
        elif (
            field.powers.choices
            and ask.kind in ("weapon", "defence")
            and contest.purpose == "attack"
        ):
            # A weapon is as good as the best talent that goes with it.
            for talent in offer_talent(field, declared).options[1 : 1 + _MOST_TALENTS]:
                gains = _wagers(survey, take_talent(field, declared, talent, [])[1], temper)
                appeal[option] = max(appeal[option], *gains.values())
        if option.verb == "trick":
            appeal[option] -= price
        elif option.verb == "weapon" and (guile := habit(temper.guile)):
            weapon = field.arsenal(state, ask.actor)[option.what]
            tricky = weapon.allows("pin") or weapon.injuries or weapon.poison
            appeal[option] += 0.1 * guile * bool(tricky)
    return appeal


def declaration_work(field: Field, state: FightState, ask: Ask) -> int:
    wagers = 1 if ask.kind == "coins" else min(len(ask.options), MOST_MEANS)
    if ask.kind in ("weapon", "defence"):
        talents = field.powers.of(state, ask.actor, DECLARED[ask.kind == "defence"])
        wagers *= 1 + min(len(talents), _MOST_TALENTS)
    return wagers * (
        150 + 10 * len(state.spots) * field.reactive + 200 * len(declarer(state).tricks)
    )


def press_appeal(survey: Survey, state: FightState, temper: Temperament) -> float:
    """How much better pressing looks than disengaging."""
    who, opening = state.acting, state.opened
    prize, risk = survey.worth_of(opening.target), survey.worth_of(who)
    dealt = _harm(survey, opening.target, opening.blow) * prize
    taken = _harm(survey, who, opening.counter) * risk
    return (dealt - caution(temper) * taken) / max(prize, risk) + 0.02 * habit(temper.aggression)


def effect_appeal(survey: Survey, state: FightState, option: Option, temper: Temperament) -> float:
    field, opening = survey.field, state.opened
    target = opening.target
    body, wanted = state.bodies[target], target in field.wanted
    if option.verb == "wound":
        share = _harm(survey, target, opening.blow, opening.effects)
        if _harm(survey, target, opening.blow) == 1 and survey.fatal(target):
            return -2.0
        # A knockout is taken by anyone, however fond of tricks.
        return 2.0 if share == 1 else _harm(survey, target, opening.blow) - 0.02
    appeal = 0.25 * habit(temper.guile)
    if option.verb == "talent":
        log: Log = []
        losses = impact(field, state, use_talent(field, state, option, log), log)
        return appeal + min(1.9, survey.swing(losses, state.acting) / survey.worth_of(target))
    match option.verb:
        case "edge" | "dismount":
            return -2.0 if wanted else 1.5
        case "drag":
            return 1.5 if wanted else 1.3 + appeal * 2
        case "injure" if option.what == "arm":
            weapon = next(iter(field.arsenal(state, target).values()))
            lost = 0.04 * (weapon.offense + weapon.defense + weapon.damage) - 0.03
            armed = all(weapon.id != kept.id for kept in field.sheets[target].handless)
            appeal += 0.3 * armed if body.arms else lost + 0.05 * armed
        case "injure":
            appeal += _AFFLICTIONS[option.what] - 0.06
        case "throw":
            zone = field.zones(state)[option.what]
            stories = (
                -field.links[state.spots[target].zone][zone.id] - field.sheets[target].safe_fall
            )
            appeal += _harm(survey, target, FALL_DAMAGE * stories) + 0.05 * bool(zone.edge) - 0.02
            if hazard := zone.hazard:
                damage = hazard.damage - field.sheets[target].protection(hazard.element)
                appeal += _harm(survey, target, damage)
        case "pin":
            appeal += CAPTURE if wanted else 0.0
        case "strangle":
            appeal += CHOKE
    return appeal


def _harm(survey: Survey, who: int, damage: int, blows: int = 1) -> float:
    convexity = CONVEXITY[survey.field.rules.adrenaline]
    return harm(damage, survey.state.bodies[who].fortitude, convexity, blows)


def _wagers(survey: Survey, state: FightState, temper: Temperament) -> dict[int, float]:
    """What each number of coins is worth to the declarer, as a share of the greater stake."""
    key = (
        attack_modifier(survey.field, state),
        state.contest,
        state.actor,
        state.moved,
        state.interrupted,
        temper.aggression,
        temper.thrift,
    )
    gains: dict[int, float] | None = survey.memory.get(key)
    if gains is None:
        weigh = _attack_wagers if state.pending.purpose == "attack" else _other_wagers
        gains = survey.memory[key] = weigh(survey, state, temper)
    return gains


def _other_wagers(survey: Survey, state: FightState, temper: Temperament) -> dict[int, float]:
    field, contest = survey.field, state.pending
    purpose = contest.purpose
    scale = _IMPORTANCE.get(purpose, _MINOR)
    if contest.second is None:
        rule = CONTESTS[purpose]
        assert isinstance(rule, Check)
        payoff = Outroll(1.0, rule.needs(field, state))
    else:
        payoff = Outroll(0.0 if purpose in ("finish", "wreck") else 0.5)
        scale = 1.0 if purpose == "leave" and not contest.goal else scale
    first, second = pending_throws(field, answered_plainly(field, state))
    gains = wagers(first, contest.first.coins, second, payoff)
    return {count: gain * scale for count, gain in gains.items()}


def _attack_wagers(survey: Survey, state: FightState, temper: Temperament) -> dict[int, float]:
    """Which effects hold may depend on the coins, so each band of them is tried by itself."""
    field, bouts, declared = survey.field, survey.matchups.bouts, declarer(state)
    who, target, coins = state.pending.first.who, state.pending.rival, state.pending.first.coins
    mine, theirs = survey.worth_of(who), survey.worth_of(target)
    # Rounded, so that like exchanges share their arithmetic.
    ratio = float(f"{mine / theirs if coins else mine / theirs * caution(temper):.1g}")
    pressing = _roughly(ratio) if field.reactive else ratio
    scale = 1 / ratio if ratio > 1 else 1.0
    conditions = bouts.condition(state.bodies[who]), bouts.condition(state.bodies[target])
    state, gains = answered_plainly(field, state), {}
    for counts in bands(field, state, coins > 0, menu(largest_pool(field, state, declared))):
        thrown = staked(state, coins or counts[0], counts[0] if coins else USUAL_ANSWER)
        bout, price = bouts.of(thrown), 0.0
        after = riders(field, thrown, bout, survey.memory)
        exchange = bout.exchange(*conditions, bout.grapple, after, pressing)
        if declared.talent:
            share = 0.8 * TALENT * survey.worth_of(declared.who) / max(mine, theirs)
            price = max(0.0, trick_price(share, temper)) * _outlay(field, thrown, coins > 0)
        if coins:
            for index, (dealt, taken) in enumerate(answered(field, exchange, coins, counts)):
                gains[counts[index]] = -(dealt - ratio * taken) * scale - price
            continue
        answers = menu(largest(exchange.defence))
        for count in counts:
            worst = inf
            for dealt, taken in answered(field, exchange, count, answers):
                if dealt - ratio * taken < worst:
                    worst = dealt - ratio * taken
            gains[count] = worst * scale - price
    return gains


def _roughly(ratio: float) -> float:
    return 3.0 if ratio > 2 else 1.0 if ratio >= 0.5 else 0.3 if ratio else 0.0


def _outlay(field: Field, state: FightState, side: int) -> float:
    """The Breath that the side's talent would cost with those coins, and half for a limited use."""
    for power in attack_effects(field, state).powers[side]:
        if power.chosen:
            return power.breath + 0.5 * (bool(power.effect.uses) and power.effect.per == "fight")
    return 0.0
