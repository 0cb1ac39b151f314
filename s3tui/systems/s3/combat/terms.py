"""What effects add to a throw, and take off the harm that a fighter meets."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.counters import stacks_against
from s3tui.systems.s3.combat.counting import times_counted
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.requirements import Occasion, holds
from s3tui.systems.s3.combat.state import AttackContext, FightState, Mark
from s3tui.systems.s3.combat.word import UNCAPPED, Adjustments, Deed, Modifier
from s3tui.systems.s3.effects import DECLARED
from s3tui.systems.s3.gear import Element
from s3tui.systems.s3.throws import MOST_HEADS

GUARD_DEFENSE = 2
ASSIST_BONUS = 3
READY_OFFENSE = 2
PLAIN = Adjustments()


class Soak(Struct, frozen=True, cache_hash=True, gc=False):
    """A fighter's armor and damage cap against one kind of harm."""

    armor: int
    cap: int = UNCAPPED
    block: int = 0
    """The damage that the fighter's traits will absorb as it lands."""

    def through(self, force: int) -> int:
        """Returns the damage that is left to wound the fighter, once `block` is taken off too."""
        return self.of(force) - self.block

    def of(self, force: int) -> int:
        """Returns the damage that gets through from a blow of this force. It may be negative."""
        damage = force - self.armor
        return damage if damage < self.cap else self.cap

    def stopped(self, force: int) -> int:
        """Returns the armor that counted against the blow, which is 0 if the cap decided."""
        return self.armor if force - self.armor < self.cap else 0


def lasting_adjustments(field: Field, state: FightState, who: int) -> Adjustments:
    """Returns the adjustments that the fighter's `always` effects make now."""
    if "always" not in field.powers.moments:
        return PLAIN
    terms = PLAIN
    for power in field.powers.of(state, who, "always"):
        if holds(field, state, power, who):
            terms = add_modifiers(power, terms, field, state, who)
    return terms


def counted_armor(field: Field, state: FightState, who: int) -> int:
    """Returns the fighter's armor, without the lasting effects that themselves ask about armor."""
    terms = PLAIN
    for power in field.powers.of(state, who, "always"):
        if not power.effect.asks_armor and holds(field, state, power, who):
            terms = add_modifiers(power, terms, field, state, who)
    return max(0, field.sheets[who].protection() + terms.armor)


def asleep(field: Field, state: FightState, who: int) -> bool:
    """Whether a lasting effect keeps the fighter asleep."""
    return field.powers.sleeps and lasting_adjustments(field, state, who).asleep


def immune(field: Field, state: FightState, who: int, to: str) -> bool:
    """Whether a lasting effect makes the fighter immune to `to`, such as "fire" or "throw"."""
    if state.bodies[who].inert and to not in ("fire", "acid", "plain"):
        return True
    return "always" in field.powers.moments and to in lasting_adjustments(field, state, who).immune


def declared_clash(state: FightState) -> AttackContext:
    """Returns the attack that is being declared, in the form that requirements read."""
    contest = state.contest
    assert contest and contest.second
    return AttackContext((contest.first, contest.second))


def declared_powers(
    field: Field, state: FightState, clash: AttackContext, side: int
) -> list[Power]:
    """The effects that join the attack (side 0) or the defence (side 1)."""
    declared, rival = clash.sides[side], clash.sides[1 - side].who
    found = []
    for power in field.powers.of(state, declared.who, DECLARED[side]):
        wanted = not power.chosen or power.source.id == declared.talent
        if wanted and holds(field, state, power, declared.who, rival, clash):
            found.append(power)
    return found


class AttackEffects(Struct, frozen=True, gc=False):
    """What effects bring to the attack in hand. Each pair is the attacker's and the defender's."""

    clash: AttackContext
    powers: tuple[list[Power], list[Power]]
    terms: tuple[Adjustments, Adjustments]


@owned_cache(maxsize=64)
def attack_effects(field: Field, state: FightState) -> AttackEffects:
    """Returns the effects that join the declared attack and defence, with their adjustments.

    It is cached because the dice, the soaks and each result of one throw all need it.
    """
    clash = declared_clash(state)
    ours, theirs = declared_powers(field, state, clash, 0), declared_powers(field, state, clash, 1)
    terms = (
        _clash_adjustments(field, state, clash, 0, ours),
        _clash_adjustments(field, state, clash, 1, theirs),
    )
    return AttackEffects(clash, (ours, theirs), terms)


def _clash_adjustments(
    field: Field, state: FightState, clash: AttackContext, side: int, powers: list[Power]
) -> Adjustments:
    """Sums the effects and teamwork bonuses of the attacker (side 0) or the defender (side 1)."""
    who = clash.sides[side].who
    terms = lasting_adjustments(field, state, who)
    for power in powers:
        terms = add_modifiers(power, terms, field, state, who, clash)
    if terms.brace and (parry := clash.sides[side].weapon):
        braced = terms.brace * max(0, field.arsenal(state, who)[parry].damage)
        terms = replace(terms, armor=terms.armor + braced)
    if not (field.rules.teamwork and (field.lineup(state).posted or state.interrupted is not None)):
        return terms
    if side:
        stance = state.spots[who].stance
        guarding = stance and who in helpers(field, state, stance.ally, "guard")
        return replace(terms, bonus=terms.bonus + GUARD_DEFENSE) if guarding else terms
    helped = ASSIST_BONUS if helpers(field, state, who, "assist") else 0
    sprung = 0 if state.interrupted is None else READY_OFFENSE
    return replace(terms, bonus=terms.bonus + helped + sprung, power=terms.power + helped)


def helpers(field: Field, state: FightState, who: int | None, kind: str) -> list[int]:
    """Returns the fighters who hold this kind of stance for `who`, and are not stunned or held.

    With None for `who`, it returns those whose stance is for no ally: guarding a zone, or ready.
    """
    found = []
    for helper in field.lineup(state).posted if field.rules.teamwork else ():
        stance = state.spots[helper].stance
        if stance and stance.kind == kind and stance.ally == who:  # noqa: SIM102
            if not (state.bodies[helper].stunned or state.held(helper)):
                found.append(helper)
    return found


def add_modifiers(
    power: Power,
    terms: Adjustments,
    field: Field,
    state: FightState,
    who: int,
    clash: AttackContext | None = None,
) -> Adjustments:
    """Returns the adjustments with the effect's modifiers added, each as often as it counts."""
    if not power.counts:
        return apply_modifiers(power, terms)
    rival = next(side.who for side in clash.sides if side.who != who) if clash else None
    on = Occasion(field, who, rival, clash, trait=Mark(power.trait, stacks=0))
    for word in power.effect.do:
        if not isinstance(word, Modifier):
            continue
        if (count := word.counting) is None:
            terms = word.modify(terms)
        elif count.of == "heads":
            so_far = terms.power_by_heads or (0,) * (MOST_HEADS + 1)
            added = [more + word.times(count.times(n)).amount for n, more in enumerate(so_far)]
            terms = replace(terms, power_by_heads=tuple(added))
        elif times := times_counted(count, on, state):
            terms = word.times(times).modify(terms)
    return terms


@owned_cache(maxsize=256)
def apply_modifiers(power: Power, terms: Adjustments) -> Adjustments:
    """Returns the adjustments with the effect's modifiers added, each counted once."""
    for word in power.effect.do:
        if isinstance(word, Modifier):
            terms = word.modify(terms)
    return terms


@owned_cache()
def lingers(power: Power) -> bool:
    """Whether a declared effect has more to do once the coins have fallen."""
    return bool(power.effect.then) or any(isinstance(word, Deed) for word in power.effect.do)


@owned_cache()
def spreads(power: Power) -> bool:
    """Whether the effect needs the blow's force, to deal it to other fighters."""
    words = (*power.effect.do, *power.effect.then)
    return any(isinstance(word, Deed) and word.spreads for word in words)


def soak(
    field: Field,
    state: FightState,
    who: int,
    element: Element = "plain",
    terms: Adjustments | None = None,
    pierce: int = 0,
) -> Soak:
    """Returns the fighter's armor and damage cap against an element, less any `pierce`.

    `terms` are the fighter's adjustments in an attack. By default only `always` effects count.
    """
    armor = field.sheets[who].protection(element)
    if not field.reactive:
        return Soak(armor)
    terms = terms or lasting_adjustments(field, state, who)
    cap = 0 if element in terms.immune else terms.cap
    block = stacks_against(field, state, who, "damage") if "damage" in field.powers.stops else 0
    return Soak(max(0, armor + terms.armor - pierce), cap, block)
