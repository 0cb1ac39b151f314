"""Rules of thumb in an exchange: what to declare, whether to press, and what a hit should do."""

from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.combat.declaring import declarer, take_means, take_stunt
from s3tui.systems.s3.combat.harm import FALL_DAMAGE
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.temperament import Temperament

from .exchanges import CHOKE, CONVEXITY, Exchange, Outroll, harm
from .guide import Appeal, habit
from .matchups import CAPTURE, grapple_worth, pending_throws
from .survey import BREATH, Survey
from .tactics import caution
from .wagers import Payoff, coin_appeal, trick_price, wagers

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
    take = take_stunt if ask.kind == "stunt" else take_means
    appeal = {}
    for option in ask.options:
        declared = take(field, state, option, [])[1]
        appeal[option] = max(_wagers(survey, declared, temper).values())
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
    first, second = pending_throws(survey.field, state)
    payoff, scale = _payoff(survey, state, temper)
    gains = wagers(first, contest.first.coins, second, payoff)
    return {count: gain * scale for count, gain in gains.items()}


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
