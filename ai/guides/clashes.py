"""Rules of thumb in an exchange: what to declare, whether to press, and what a hit should do."""

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.play.position import Position
from s3tui.systems.s3.combat.declaring import (
    declarer,
    largest_pool,
    offer_talent,
    take_means,
    take_stunt,
    take_talent,
)
from s3tui.systems.s3.combat.harm import FALL_DAMAGE
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import talent_used
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.temperament import Temperament

from .exchanges import CHOKE, CONVEXITY, Exchange, Outroll, harm
from .guide import Appeal, habit
from .impacts import TALENT, impact
from .matchups import CAPTURE, banded, floors, grapple_worth, pending_throws, tried
from .survey import BREATH, Survey
from .tactics import caution
from .wagers import Payoff, answers, coin_appeal, spread, trick_price, wagers

_IMPORTANCE = {"attack": 1.0, "finish": 1.0, "fast": 1.0, "wreck": 0.5, "break": 0.5, "board": 0.4}
"""What winning a contest is worth, as a share of a knockout."""
_MINOR = 0.2
_AFFLICTIONS = {"leg": 0.0, "blind": 0.2, "deaf": 0.0, "stun": 0.03}


def declaration_appeal(survey: Survey, position: Position, temper: Temperament) -> Appeal:
    """For a weapon, defence, skill, stunt or number of coins."""
    field, state, ask = survey.field, position.state, position.ask
    assert ask is not None
    if ask.kind == "coins":
        return coin_appeal(_wagers(survey, state, temper), ask.options, temper)
    contest = state.pending
    rival = contest.second.who if contest.second else ask.actor
    stake = max(survey.worth_of(contest.first.who), survey.worth_of(rival))
    price = trick_price(0.8 * BREATH * survey.worth_of(ask.actor) / stake, temper)
    take = {"stunt": take_stunt, "talent": take_talent}.get(ask.kind, take_means)
    appeal = {}
    for option in ask.options:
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
            for talent in offer_talent(field, declared).options[1:]:
                gains = _wagers(survey, take_talent(field, declared, talent, [])[1], temper)
                appeal[option] = max(appeal[option], *gains.values())
        if option.verb == "trick":
            appeal[option] -= price
        elif option.verb == "weapon" and (guile := habit(temper.guile)):
            weapon = field.arsenal(state, ask.actor)[option.what]
            tricky = weapon.allows("pin") or weapon.injuries or weapon.poison
            appeal[option] += 0.1 * guile * bool(tricky)
    return appeal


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
        # A knockout is taken by anyone, however fond of tricks.
        return 2.0 if share == 1 else _harm(survey, target, opening.blow) - 0.02
    appeal = 0.25 * habit(temper.guile)
    if option.verb == "talent":
        log: Log = []
        losses = impact(field, state, talent_used(field, state, option, log), log)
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
    contest = state.pending
    if survey.field.reactive and contest.purpose == "attack":
        return _wagers_with_effects(survey, state, temper)
    first, second = pending_throws(survey.field, state)
    payoff, scale = _payoff(survey, state, temper)
    gains = wagers(first, contest.first.coins, second, payoff)
    return {count: gain * scale for count, gain in gains.items()}


def _wagers_with_effects(
    survey: Survey, state: FightState, temper: Temperament
) -> dict[int, float]:
    """Which effects hold may depend on the coins, so each band of them is tried by itself."""
    field, coins, declared = survey.field, state.pending.first.coins, declarer(state)
    plain, scale = _payoff(survey, state, temper)
    assert isinstance(plain, Exchange)
    stake = max(survey.worth_of(state.acting), survey.worth_of(state.pending.rival))
    price = max(0.0, trick_price(0.8 * TALENT * survey.worth_of(declared.who) / stake, temper))
    pool, gains = largest_pool(field, state, declared), {}
    for counts in banded(field, (1, 2, 3, pool), pool):
        it = tried(field, state, coins or counts[0], counts[0] if coins else 3, survey.memory)
        exchange = replace(
            plain,
            armor=it.armor,
            target_armor=it.target_armor,
            effects=it.effects,
            floors=floors(it.first, it.second),
        )
        for count in counts:
            if coins:
                gain = -exchange.mean(spread(it.first, coins), spread(it.second, count))
            else:
                gain = min(answers(it.first, count, it.second, exchange).values())
            gains[count] = gain * scale - price * it.paid
    return gains


def _payoff(survey: Survey, state: FightState, temper: Temperament) -> tuple[Payoff, float]:
    field, contest = survey.field, state.pending
    who, purpose = contest.first.who, contest.purpose
    importance = _IMPORTANCE.get(purpose, _MINOR)
    if contest.second is None:
        rule = CONTESTS[purpose]
        assert isinstance(rule, Check)
        return Outroll(1.0, rule.needs(field, state)), importance
    if purpose != "attack":
        fleeing = purpose == "leave" and not contest.goal
        return Outroll(0.0 if purpose in ("finish", "wreck") else 0.5), fleeing or importance
    target = contest.second.who
    weapon = field.arsenal(state, who)[contest.first.weapon]
    ratio = survey.worth_of(who) / survey.worth_of(target)
    if declarer(state).who == who:
        ratio *= caution(temper)
    exchange = Exchange(
        state.bodies[who].fortitude,
        field.sheets[who].protection(),
        state.bodies[target].fortitude,
        field.sheets[target].protection(weapon.element),
        CONVEXITY[field.rules.adrenaline],
        grapple_worth(field, state, target, weapon),
        # Rounded, so that like exchanges share their arithmetic.
        rough := float(f"{ratio:.1g}"),
    )
    return exchange, 1 / max(1.0, rough)
