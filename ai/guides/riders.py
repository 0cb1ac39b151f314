"""What effects add to each outcome of an attack. They are run, and what they change is priced."""

from functools import lru_cache

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.state import AttackContext, FightState, Opening
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.combat.terms import attack_effects, lingers, spreads
from s3tui.systems.s3.combat.triggers import after_clash
from s3tui.systems.s3.combat.word import Deed
from s3tui.systems.s3.effects import DECLARED
from s3tui.systems.s3.throws import SUCCESSES

from .bouts import Bout
from .exchanges import OUTCOMES, Rider, Riders
from .impacts import balance, impact

_NOTHING = (0.0, 0.0, 0.0, 0.0)
_MOST_TALENTS = 4
_Case = tuple[str, tuple[bool, bool]]


def riders(
    field: Field, state: FightState, bout: Bout, memory: dict[object, Riders | None]
) -> Riders | None:
    """For the attack in hand. The memory must be of states that differ only in their turn."""
    if not field.reactive:
        return None
    effects, of = attack_effects(field, state), field.powers.of_moments
    clash = effects.clash
    who, target = clash.sides[0].who, clash.sides[1].who
    riding: tuple[tuple[int, str], ...] = ()
    powers = of(state, who, ("hit", "miss")) + of(state, target, ("struck", "missed"))
    for side in (0, 1):
        for power in effects.powers[side]:
            if lingers(power):
                riding, powers = (*riding, (target if side else who, power.key)), (*powers, power)
    if not powers:
        return None
    cases, layout, asks, spreading = _cases(field, powers)
    throw = bout.attack[0]
    force = throw.score((2 * throw.pool + 2) // 3)[1] if spreading else 0
    first, second = clash.sides
    sides = clash.sides if asks else (who, first.weapon, target, second.weapon)
    key = sides, riding, force, state.actor, state.moved, state.interrupted
    if key not in memory:
        priced = [_NOTHING]
        for case in cases:
            ended = AttackContext(clash.sides, *case, force, None, riding)
            priced.append(_priced(field, replace(state, contest=None, clash=ended)))
        memory[key] = _laid_out(tuple(priced), layout)
    return memory[key]


@lru_cache(maxsize=4096)
def _laid_out(priced: tuple[Rider, ...], layout: tuple[int, ...]) -> Riders | None:
    """Equal keys are quickest to compare if they are one object."""
    idle = priced.count(_NOTHING) == len(priced)
    return None if idle else Riders(tuple([priced[index] for index in layout]))


@owned_cache(maxsize=2048)
def _cases(
    field: Field, powers: tuple[Power, ...]
) -> tuple[list[_Case], tuple[int, ...], bool, bool]:
    """The outcomes that the effects tell apart, and which of them stands for each of `OUTCOMES`.

    They count from 1, and 0 is for an outcome that sets nothing off. Then come whether the effects
    ask what was declared, and whether they read the force of the blow.
    """
    cases: dict[_Case, int] = {}
    layout, asks = [], False
    for result, first, second in OUTCOMES:
        hit = result in SUCCESSES
        acting = [power for power in powers if _follows(power, hit)]
        # What is asked of the attacker, and of the defender.
        asked: tuple[set[str], set[str]] = set(), set()
        for power in acting:
            if power.effect.when not in DECLARED:
                side = power.effect.when in ("struck", "missed")
                asked[side].update(key for key, _ in power.own)
                asked[not side].update(key for key, _ in power.against)
        either = asked[0] | asked[1]
        asks |= not either.isdisjoint(("min_coins", "max_coins", "skill"))
        if "grade" not in either:
            result = "success" if hit else "partial_failure"
        blank = first and "blank" in asked[0], second and "blank" in asked[1]
        layout.append(cases.setdefault((result, blank), len(cases) + 1) if acting else 0)
    return list(cases), tuple(layout), asks, any(map(spreads, powers))


def _follows(power: Power, hit: bool) -> bool:
    """Whether the effect may do anything after a hit, or else after a miss."""
    effect = power.effect
    if effect.when not in DECLARED:
        return hit == (effect.when in ("hit", "struck"))
    return hit == (effect.when == "attack") or any(isinstance(word, Deed) for word in effect.do)


def _priced(field: Field, state: FightState) -> Rider:
    clash = state.clash
    assert clash
    log: Log = []
    rider = _rider(field, state, after_clash(field, state, log), log)
    best = 0.0
    if clash.grade in SUCCESSES:
        for option in talent_options(field, state, state.acting, "hit")[:_MOST_TALENTS]:
            hit = replace(state, opening=Opening(clash.sides[1].who, clash.sides[0].weapon, 0))
            log = []
            dealt, taken, elsewhere, _ = _rider(
                field, state, use_talent(field, hit, option, log), log
            )
            best = max(best, dealt + elsewhere - taken)
    return (*rider[:3], round(best, 2)) if best else rider


def _rider(field: Field, before: FightState, after: FightState, log: Log) -> Rider:
    assert before.clash
    losses = impact(field, before, after, log)
    if not losses:
        return _NOTHING
    who, target = before.clash.sides[0].who, before.clash.sides[1].who
    dealt, taken = losses.pop(target, 0.0), losses.pop(who, 0.0)
    elsewhere = round(0.8 * balance(field, losses, who), 2) if losses else 0.0
    # Rounded, so that like exchanges share their arithmetic.
    return round(dealt, 2), round(taken, 2), elsewhere, 0.0
