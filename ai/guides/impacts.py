"""What effects are worth. They are run, and what they changed is priced in knockouts."""

from collections.abc import Mapping

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState, Mark, Spot
from s3tui.systems.s3.combat.terms import PLAIN, apply_modifiers
from s3tui.systems.s3.combat.triggers import (
    after_round,
    apply_deeds,
    run_moment,
    run_pending_effects,
)
from s3tui.systems.s3.combat.turns import begin_round
from s3tui.systems.s3.combat.word import UNCAPPED
from s3tui.systems.s3.combat.words.conditions import Gain, Lose
from s3tui.systems.s3.effects import DECLARED

from .exchanges import CHOKE, CONVEXITY, harm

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
    spots, bodies = after.spots, after.bodies
    for who, was in enumerate(before.spots) if _touched(before, after) else ():
        now = spots[who]
        if was.status != "up" or (was is now and before.bodies[who] is bodies[who]):
            continue
        if now.status != "up":
            losses[who] = 1.0
        else:
            loss = _ailing(field, before, after, who, who in losses) + _placed(field, was, now, who)
            losses[who] = min(0.95, losses.get(who, 0.0) + loss)
    for hold in after.holds:
        if hold not in before.holds:
            wanted = hold.victim in field.wanted
            loss = CHOKE if hold.kind == "strangle" else 0.5 if wanted else 0.05
            losses[hold.victim] = losses.get(hold.victim, 0.0) + loss
    return losses


def _touched(before: FightState, after: FightState) -> bool:
    return before.spots is not after.spots or before.bodies is not after.bodies


def _ailing(field: Field, before: FightState, after: FightState, who: int, hurt: bool) -> float:
    was, now = before.bodies[who], after.bodies[who]
    if was is now:
        return 0.0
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
        lost, gained = _traded(field, was.traits, now.traits)
        loss = loss + lost - gained
    return loss


@owned_cache(maxsize=1024)
def _traded(field: Field, was: tuple[Mark, ...], now: tuple[Mark, ...]) -> tuple[float, float]:
    """The worth of the traits that were lost, and of those that were gained."""
    had, has = {mark.id for mark in was}, {mark.id for mark in now}
    lost = add_up(trait_worth(field, trait) for trait in sorted(had - has))
    return lost, add_up(trait_worth(field, trait) for trait in sorted(has - had))


@owned_cache(maxsize=1024)
def trait_worth(field: Field, trait: str) -> float:
    """To whoever has it."""
    terms = PLAIN
    for moment in ("always", *DECLARED):
        for power in field.powers.of_trait(trait, moment):
            terms = apply_modifiers(power, terms)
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
        after = apply_deeds(words, Occasion(field, me, rival, None, trait), state, log)
        share = 0.8 if effect.when in ("ends", "round", "turn") else 0.4
        worth += share * balance(field, impact(field, state, after, log), me)
    return max(-0.6, min(0.6, worth))


def balance(field: Field, losses: Mapping[int, float], who: int) -> float:
    """What the losses come to for that fighter's side."""
    side = field.sheets[who].side
    return add_up(
        loss * (-1 if field.sheets[one].side == side else 1) for one, loss in losses.items()
    )


def forecast(field: Field, state: FightState) -> dict[int, float]:
    """The losses that wind-ups, the ground and events will bring if nobody does anything."""
    if not field.scenario.events and field.powers.moments.isdisjoint(("ends", "round", "turn")):
        return {}
    log: Log = []
    ahead = after_round(field, state, log) if "ends" in field.powers.moments else state
    ahead = begin_round(field, ahead, log)[1]
    for who in field.powers.bearers["turn"]:
        ahead = run_moment(field, ahead, who, "turn", log)
    if not _touched(state, ahead):
        return {}
    # Traits are left out: those that run out or return would only add noise.
    spots = [*state.spots]
    for who, now in enumerate(ahead.spots):
        if now.status != spots[who].status:
            spots[who] = now
    return impact(field, state, replace(ahead, spots=tuple(spots)), log)


@owned_cache()
def linchpins(field: Field) -> dict[int, float]:
    """How many more of their side each fighter's fall would cost, where events say so."""
    if "falls" not in field.powers.moments and all(
        t.when != "falls" for t in field.scenario.events
    ):
        return {}
    start, found = run_pending_effects(field, replace(field.start(), round=1), []), {}
    for who, spot in enumerate(start.spots):
        if spot.status == "up":
            log: Log = []
            state = start.with_spot(who, status="down")
            after = run_pending_effects(field, state, log)
            ours = (after.score < 0.5) == (field.sheets[who].side == "heroes")
            cost = (
                (9 if ours else -1)
                if after.ending
                else -balance(field, impact(field, state, after, log), who)
            )
            if cost:
                found[who] = max(-0.7, cost)
    return found
