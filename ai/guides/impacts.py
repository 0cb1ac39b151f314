"""What effects are worth. They are run, and what they changed is priced in knockouts."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from s3tui.engine.chances import add_up
from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import Clash, FightState, Opening, Spot
from s3tui.systems.s3.combat.talents import talent_options, talent_used
from s3tui.systems.s3.combat.terms import PLAIN, declared_clash, declared_powers, modified
from s3tui.systems.s3.combat.triggers import after_clash, after_round, done, fire, settled
from s3tui.systems.s3.combat.turns import begin_round
from s3tui.systems.s3.combat.word import UNCAPPED, Deed
from s3tui.systems.s3.combat.words.conditions import Gain, Lose
from s3tui.systems.s3.effects import DECLARED
from s3tui.systems.s3.throws import SUCCESSES

from .exchanges import CHOKE, CONVEXITY, OUTCOMES, Rider, harm

TALENT = 0.07
"""The share of a fighter's strength that a point of Breath adds, with talents to spend it on."""
_TERMS = {"bonus": 0.05, "power": 0.04, "pierce": 0.025, "armor": 0.045}
_REACTION = 0.08


def impact(field: Field, before: FightState, after: FightState, log: Log) -> dict[int, float]:
    """Each fighter's loss between the two states, as a share of a knockout. A gain is below 0."""
    losses: dict[int, float] = {}
    convexity = CONVEXITY[field.rules.adrenaline]
    for event in log:
        if type(event) is Hurt and event.damage > 0:
            loss = harm(event.damage, event.fortitude, convexity) + 0.03
            losses[event.who] = losses.get(event.who, 0.0) + loss
    for who, (was, now) in enumerate(zip(before.spots, after.spots, strict=True)):
        if was.status == "up" != now.status:
            losses[who] = 1.0
        elif was.status == "up" and (was is not now or before.bodies[who] is not after.bodies[who]):
            loss = _ailing(field, before, after, who, who in losses) + _placed(field, was, now, who)
            losses[who] = min(0.95, losses.get(who, 0.0) + loss)
    for hold in after.holds:
        if hold not in before.holds:
            wanted = hold.victim in field.wanted
            loss = CHOKE if hold.kind == "strangle" else 0.5 if wanted else 0.05
            losses[hold.victim] = losses.get(hold.victim, 0.0) + loss
    return losses


def _ailing(field: Field, before: FightState, after: FightState, who: int, hurt: bool) -> float:
    was, now = before.bodies[who], after.bodies[who]
    # A stun costs a hero their turn, but a foe's side gives the turn to another.
    alone = field.sheets[who].side == "heroes" or not field.standing(after, "foes")[1:]
    return (
        (0.22 if alone else 0.06) * (now.stunned - was.stunned)
        + 0.2 * (now.blind - was.blind)
        + 0.08 * (now.arms - was.arms)
        + 0.02 * (now.legs - was.legs)
        + 0.1 * (bool(now.burning) - bool(was.burning))
        + 0.05 * (len(now.doses) - len(was.doses))
        + 0.05 * (was.breath - now.breath)
        + 0.05 * (was.adrenaline - now.adrenaline) * (not hurt)
        - 0.07 * max(0, now.fortitude - was.fortitude)
    )


def _placed(field: Field, was: Spot, now: Spot, who: int) -> float:
    loss = 0.08 * (was.hidden - now.hidden)
    for mark in now.dropped[len(was.dropped) :]:
        weapon = field.weapon(who, mark.id)
        lost = 0.1 + 0.03 * (weapon.offense + weapon.defense + weapon.damage)
        loss += lost if mark.rounds else 1.5 * lost
    if was.traits != now.traits:
        had, has = ({mark.id for mark in spot.traits} for spot in (was, now))
        loss += add_up(trait_worth(field, trait) for trait in sorted(had - has))
        loss -= add_up(trait_worth(field, trait) for trait in sorted(has - had))
    return loss


@lru_cache(maxsize=1024)
def trait_worth(field: Field, trait: str) -> float:
    """To whoever has it."""
    terms = PLAIN
    for moment in ("always", *DECLARED):
        for power in field.powers.of_trait(trait, moment):
            terms = modified(terms, power)
    worth = add_up(weight * getattr(terms, key) for key, weight in _TERMS.items())
    worth += 0.25 * (terms.cap < UNCAPPED) + 0.02 * len(terms.immune)
    # Its deeds are tried on a hero and a foe who stand together.
    me, rival = field.sides["foes"][0], field.sides["heroes"][0]
    state = field.start()
    state = state.with_spot(rival, zone=state.spots[me].zone)
    for effect in field.powers.traits[trait].effects:
        words = [
            word
            for word in (*effect.do, *effect.then)
            if not word.moments and not isinstance(word, Gain | Lose)
        ]
        log: Log = []
        after = done(words, Occasion(field, me, rival, None, trait), state, log)
        share = 0.8 if effect.when in ("ends", "round", "turn") else 0.4
        worth += share * balance(field, impact(field, state, after, log), me)
    return max(-0.6, min(0.6, worth))


def balance(field: Field, losses: Mapping[int, float], who: int) -> float:
    """What the losses come to for that fighter's side."""
    side = field.sheets[who].side
    return add_up(
        loss * (-1 if field.sheets[one].side == side else 1) for one, loss in losses.items()
    )


def riders(field: Field, base: FightState, force: int) -> tuple[Rider, ...]:
    """What follows each of the `OUTCOMES` of the attack in hand, besides its blow or counter."""
    clash = declared_clash(base)
    who, target = (side.who for side in clash.sides)
    joined = tuple(
        (clash.sides[side].who, power.key)
        for side in (0, 1)
        for power in declared_powers(field, base, clash, side)
        if power.effect.then or any(isinstance(word, Deed) for word in power.effect.do)
    )
    of = field.powers.of
    answers = of(base, who, "hit") + of(base, who, "miss")
    answers += of(base, target, "struck") + of(base, target, "missed")
    if not (joined or answers):
        return ()
    heeded = any(key == "blank" for power in answers for key, _ in (*power.own, *power.against))
    found: dict[object, Rider] = {}
    for result, *blanks in OUTCOMES:
        blank = (blanks[0] and heeded, blanks[1] and heeded)
        if (result, blank) not in found:
            state = replace(
                base, contest=None, clash=Clash(clash.sides, result, blank, force, None, joined)
            )
            log: Log = []
            rider = _rider(field, state, after_clash(field, state, log), log)
            choices = [_chosen(field, state, o) for o in _hit_talents(field, state, result)]
            best = max((c.dealt + c.elsewhere - c.taken for c in choices), default=0.0)
            found[result, blank] = rider._replace(instead=round(max(0.0, best), 2))
    return tuple([found[result, (a and heeded, d and heeded)] for result, a, d in OUTCOMES])


def _hit_talents(field: Field, state: FightState, result: str) -> list[Option]:
    return talent_options(field, state, state.acting, "hit") if result in SUCCESSES else []


def _chosen(field: Field, state: FightState, option: Option) -> Rider:
    assert state.clash
    opening = Opening(state.clash.sides[1].who, state.clash.sides[0].weapon, 0)
    log: Log = []
    return _rider(
        field, state, talent_used(field, replace(state, opening=opening), option, log), log
    )


def _rider(field: Field, before: FightState, after: FightState, log: Log) -> Rider:
    assert before.clash
    who, target = (side.who for side in before.clash.sides)
    losses = impact(field, before, after, log)
    dealt, taken = losses.pop(target, 0.0), losses.pop(who, 0.0)
    # Rounded, so that like exchanges share their arithmetic.
    return Rider(round(dealt, 2), round(taken, 2), round(0.8 * balance(field, losses, who), 2), 0.0)


def forecast(field: Field, state: FightState) -> dict[int, float]:
    """The losses that wind-ups, the ground and events will bring if nobody does anything."""
    log: Log = []
    ahead = after_round(field, state, log) if "ends" in field.powers.moments else state
    ahead = begin_round(field, ahead, log)[1]
    for who in range(len(state.spots)) if "turn" in field.powers.moments else ():
        ahead = fire(field, ahead, who, "turn", log)
    # Traits are left out: those that run out or return would only add noise.
    spots = tuple(
        was if was.status == now.status else now
        for was, now in zip(state.spots, ahead.spots, strict=True)
    )
    return impact(field, state, replace(ahead, spots=spots), log)


@lru_cache(maxsize=16)
def linchpins(field: Field) -> dict[int, float]:
    """How many more of their side each fighter's fall would cost, where events say so."""
    if "falls" not in field.powers.moments and all(
        t.when != "falls" for t in field.scenario.events
    ):
        return {}
    start, found = settled(field, replace(field.start(), round=1), []), {}
    for who, spot in enumerate(start.spots):
        if spot.status == "up":
            log: Log = []
            state = start.with_spot(who, status="down")
            after = settled(field, state, log)
            ours = (after.score < 0.5) == (field.sheets[who].side == "heroes")
            cost = (
                (9 if ours else -1)
                if after.ending
                else -balance(field, impact(field, state, after, log), who)
            )
            if cost:
                found[who] = max(-0.7, cost)
    return found
