"""Which weapons are not worth offering a player, because another is as good in every respect."""

from typing import get_args

from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.combat.declaring import offer_stunt, take_means
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.gear import GrappleKind, Weapon


def outdone(field: Field, state: FightState, ask: Ask) -> frozenset[Option]:
    """Returns the weapons and parries that another outdoes. Of two equals, the first is kept."""
    armed = [option for option in ask.options if option.verb in ("weapon", "parry")]
    kept: list[Option] = []
    for option in armed:
        if not any(_as_good(field, state, ask.actor, other, option) for other in kept):
            kept = [other for other in kept if not _as_good(field, state, ask.actor, option, other)]
            kept.append(option)
    return frozenset(armed) - frozenset(kept)


def _as_good(field: Field, state: FightState, who: int, first: Option, second: Option) -> bool:
    """Whether the first option's weapon can do all that the second's can, and at least as well."""
    sheet, arsenal = field.sheets[who], field.arsenal(state, who)
    one, other = arsenal[first.what], arsenal[second.what]
    attacking = first.verb == "weapon"

    def figures(weapon: Weapon) -> tuple[int, ...]:
        shift = sheet.shift(weapon.skill, not weapon.improvised)
        bonus = weapon.offense if attacking else weapon.defense
        return sheet.pool(weapon.skill), shift + bonus, shift + weapon.damage

    return (
        all(ours >= theirs for ours, theirs in zip(figures(one), figures(other), strict=True))
        and _nature(one) == _nature(other)
        and not (one.effects or other.effects)
        and (not attacking or _uses(field, one) >= _uses(field, other))
        and not _effects_tell_apart(field, state, one.skill, other.skill)
        and _stunts(field, state, first) >= _stunts(field, state, second)
    )


def _nature(weapon: Weapon) -> tuple[object, ...]:
    """Returns the qualities of a weapon that are not better or worse, only different."""
    return weapon.range, weapon.element, weapon.poison, weapon.lethal


def _uses(field: Field, weapon: Weapon) -> set[str]:
    """Returns the injuries and grapples that a hit with the weapon allows, and whether it drags."""
    uses: set[str] = set(weapon.injuries)
    if field.rules.grapples:
        uses.update(kind for kind in get_args(GrappleKind) if weapon.allows(kind))
    if weapon.flexible:
        uses.add("drag")
    return uses


def _effects_tell_apart(field: Field, state: FightState, skill: str, other: str) -> bool:
    """Whether an effect of either party to the contest needs one of the skills and not both."""
    return any(
        (skill in need.skill) != (other in need.skill)
        for who in (state.pending.first.who, state.pending.rival)
        for moment in field.powers.moments
        for power in field.powers.of(state, who, moment)
        for need in (power.effect.own, power.effect.against)
        if need.skill
    )


def _stunts(field: Field, state: FightState, option: Option) -> set[Option]:
    """Returns the tricks that could begin a stunt with the option's weapon."""
    _, declared = take_means(field, state, option, [])
    return set(offer_stunt(field, declared).options)
