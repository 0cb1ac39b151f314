"""An attack: its defences, its four grades, and the counter."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import KindOf, Log, Option
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.events import Affected, Attacked, Cause
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.harm import land_blow
from s3tui.systems.s3.combat.kit import Kit
from s3tui.systems.s3.combat.state import (
    AttackContext,
    FightState,
    Opening,
    Scores,
    Stance,
    Transition,
    start_contest,
)
from s3tui.systems.s3.combat.terms import (
    PLAIN,
    Soak,
    attack_effects,
    helpers,
    lingers,
    soak,
    spreads,
)
from s3tui.systems.s3.combat.triggers import announce, record_use
from s3tui.systems.s3.combat.verb import Action, ContestRule, register, trick_weapons
from s3tui.systems.s3.declaration import Declaration, mean_roll
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.skills import COVER_SKILLS, DODGE_SKILLS, PARRY_SKILLS
from s3tui.systems.s3.throws import SUCCESSES, Score, Throw, grade, heads_in, no_heads

_MOST_TOLL = 4
"""The most Fortitude that the first effect of a critical can cost: a fall and then a hazard."""


@register
class Attack(Action, ContestRule):
    """An attack with a weapon, which the target parries, dodges or takes cover from."""

    name, order, forced, armed, dodged = "attack", 20, True, True, True
    aims = ("Attack {rival}", "{who} attacks {rival}")
    uses = ("attack", "defence")

    def applies(self, field: Field) -> bool:
        """Whether the rules allow full attacks, and not only fast combat."""
        return field.rules.fast != "only"

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers an attack on each target."""
        return [Option("attack", "", target) for target in targets]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Attack" with the target's name."""
        return f"Attack {field.name(option.target)}"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Starts an attack on the target. Gives `attack`."""
        return "attack", start_contest(state, self.name, option.target)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        """Returns the skills that can dodge an attack."""
        return DODGE_SKILLS

    def answers(self, field: Field, state: FightState, who: int) -> tuple[str, tuple[Option, ...]]:
        """Returns the `defence` decision, with the target's defences, the best first."""
        return "defence", tuple(defences(field, state, who))

    def equipped(self, field: Field, state: FightState, by: Declaration, throw: Throw) -> Throw:
        """Returns the throw with the bonus and damage of its weapon, cover and effects."""
        defending = by.who != state.pending.first.who
        if defending:
            throw = _defence_throw(field, state, by, throw)
        else:
            throw = super().equipped(field, state, by, throw)
        if not field.reactive:
            return throw
        attacker_terms, defender_terms = attack_effects(field, state).terms
        terms = defender_terms if defending else attacker_terms
        if terms is PLAIN:
            return throw
        return replace(throw, bonus=throw.bonus + terms.bonus, damage=throw.damage + terms.power)

    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Transition:
        """Grades the attack. Gives `hit`, `partial`, or `done` after landing the counter."""
        attack, defence = state.pending.first, state.pending.second
        assert defence
        who, target = attack.who, defence.who
        (total, force), (against, counter) = scores[0][:2], scores[1][:2]
        result = grade(total, against)
        declared = state
        weapon, answer, own, theirs = exchange_of(field, declared)
        blow = max(0, theirs.of(force))
        if field.reactive:
            state = _record_clash(field, state, scores, (own, theirs), log)
        zone = state.spots[target].zone
        log.append(Attacked(who, target, weapon.id, defence.skill, zone, total, against, result))
        if total > against:
            if force - theirs.armor > theirs.cap:
                log.append(Affected(target, "blunted", str(theirs.cap)))
            effects = 1 if result == "success" else 2
            opening = Opening(target, weapon.id, blow, effects, attack.tricks)
            return "hit", replace(state, contest=None, opening=opening)
        state = replace(state, contest=None)
        if state.bodies[target].inert:
            return "done", state
        if result == "partial_failure":
            opening = Opening(target, weapon.id, blow, 0, (), max(0, own.of(counter)), answer.id)
            return "partial", replace(state, opening=opening)
        victim, met = counter_victim(field, declared)
        cause: Cause = "counter" if victim == who else "shield"
        return "done", land_blow(field, state, target, victim, answer, met.of(counter), log, cause)

    def alike(self, field: Field, state: FightState) -> KindOf:
        """Groups scores by grade and by the wounds that they could make, where that is exact."""
        contest = state.pending
        weapon, _, own, met = exchange_of(field, state)
        mine, theirs = (state.bodies[who].fortitude for who in (state.acting, contest.rival))
        tolls = range(min(theirs, _MOST_TOLL if len(field.links) > 1 else 2) + 1)
        # A stray shot may hit somebody else, whose armor and Fortitude differ.
        stray = weapon.range != "close" and len(state.spots) > 2
        # A drag goes on dealing the very blow that began it, and a sweep spreads it.
        exact = (field.mounted and weapon.flexible) or _spreads(field, state)
        # A talent taken as a critical's first effect may do anything before the blow lands.
        open_ended = any(power.chosen for power in field.powers.of(state, state.acting, "hit"))

        # Each point of damage takes a stack off a trait that stops it.
        blocked = met.block or own.block

        def kind_of(first: Score, second: Score) -> Hashable:
            result, blow = grade(first[0], second[0]), met.of(first[1])
            if blocked:
                return result, first[1], None if result in SUCCESSES else second[1]
            if exact and result in SUCCESSES:
                return result, first[1]
            if result == "success":
                return result, severity(blow, theirs)
            if result == "critical_success":
                return result, blow if open_ended else _severities(blow, theirs, tolls)
            counter = severity(own.of(second[1]), mine)
            if result == "partial_failure":
                return result, severity(blow, theirs), counter
            return result, second[1] if stray else counter

        if not field.powers.counts_heads:
            return kind_of
        return lambda *scores: (kind_of(*scores), _blanks(scores), _heads(scores))


@owned_cache(maxsize=64)
def exchange_of(field: Field, state: FightState) -> tuple[Weapon, Weapon, Soak, Soak]:
    """The attack's weapon, the counter's, and how the attacker and the target take harm."""
    contest = state.pending
    who, target = contest.first.who, contest.rival
    weapon = field.kit(state, who).weapons[contest.first.weapon]
    answer = _counter_weapon(field, state)
    ours, theirs = attack_effects(field, state).terms if field.reactive else (PLAIN, PLAIN)
    own = soak(field, state, who, answer.element, ours, theirs.pierce)
    return weapon, answer, own, soak(field, state, target, weapon.element, theirs, ours.pierce)


def counter_victim(field: Field, state: FightState) -> tuple[int, Soak]:
    """Returns who takes the counter if the attack fails critically, and how they take harm."""
    who, target = state.pending.first.who, state.pending.rival
    weapon, answer, own, _ = exchange_of(field, state)
    victim = who if weapon.range == "close" else _human_shield(field, state, who, target)
    return victim, own if victim == who else soak(field, state, victim, answer.element)


def _record_clash(
    field: Field, state: FightState, scores: Scores, met: tuple[Soak, Soak], log: Log
) -> FightState:
    """Counts the uses of the effects and assists in the throw, and stores it as `state.clash`."""
    effects, result = attack_effects(field, state), grade(scores[0][0], scores[1][0])
    force = scores[0][1] if result in SUCCESSES and _spreads(field, state) else 0
    pierce = effects.terms[0].pierce if force else 0
    clash, riders = effects.clash, []
    for side, powers in enumerate(effects.powers):
        who = clash.sides[side].who
        for power in powers:
            if not power.chosen:
                announce(power, who, log)
            state = record_use(state, power, who)
            if lingers(power):
                riders.append((who, power.key))
    for helper in helpers(field, state, state.actor, "assist"):
        state = state.with_spot(helper, stance=Stance("spent"))
    own, theirs = met[0].stopped(scores[1][1]), met[1].stopped(scores[0][1])
    blanks, armors = _blanks(scores), (own, theirs)
    clash = AttackContext(clash.sides, result, blanks, force, armors, tuple(riders), pierce)
    if field.powers.counts_heads:
        clash = replace(clash, heads=_heads(scores))
    return replace(state, clash=clash)


def _blanks(scores: Scores) -> tuple[bool, bool]:
    """Returns whether the attacker and the defender each threw no heads."""
    return no_heads(scores[0]), no_heads(scores[1])


def _heads(scores: Scores) -> tuple[int, int]:
    """Returns the attacker's and the defender's heads, where effects count them."""
    return heads_in(scores[0]), heads_in(scores[1])


def _spreads(field: Field, state: FightState) -> bool:
    """Whether any effect on the current attack could spread its blow to other fighters."""
    if not field.reactive:
        return False
    on_hit = field.powers.of(state, state.acting, "hit")
    return any(map(spreads, (*attack_effects(field, state).powers[0], *on_hit)))


@lru_cache(maxsize=4096)
def _severities(blow: int, fortitude: int, tolls: range) -> Hashable:
    """Returns the blow's severity after each of the possible losses of Fortitude in `tolls`."""
    return tuple(severity(blow, fortitude - toll) for toll in tolls)


def defences(field: Field, state: FightState, who: int) -> Mapping[Option, float]:
    """Returns the fighter's defences against the attack with their mean rolls, the best first."""
    verb = _defence_kind(field, state, state.pending.first)
    cover = field.zone(state, who).cover if verb == "cover" else 0
    return _ranked_defences(field.kit(state, who), verb, cover)


def _defence_kind(field: Field, state: FightState, attack: Declaration) -> str:
    """The kind of defence that suits the attack. An attack from hiding can only be dodged."""
    if state.spots[attack.who].hidden:
        return "dodge"
    close = field.kit(state, attack.who).weapons[attack.weapon].range == "close"
    return "parry" if close else "cover"


@owned_cache(maxsize=64)
def _ranked_defences(kit: Kit, verb: str, cover: int) -> Mapping[Option, float]:
    """Returns the kit's dodges and its defences of kind `verb` with mean rolls, best first."""
    sheet, rated = kit.sheet, []
    if verb == "parry":
        rated += [
            (mean_roll(sheet, weapon.skill) + weapon.defense, Option("parry", weapon.id))
            for weapon in kit.weapons.values()
            if weapon.skill in PARRY_SKILLS and weapon.skill in sheet.skills
        ]
    elif verb == "cover":
        known = [skill for skill in COVER_SKILLS if skill in sheet.skills]
        rated += [(mean_roll(sheet, skill) + cover, Option("cover", skill)) for skill in known]
    known = [skill for skill in DODGE_SKILLS if skill in sheet.skills]
    rated += [(mean_roll(sheet, skill, geared=False), Option("dodge", skill)) for skill in known]
    rated.sort(key=lambda pair: -pair[0])
    return {option: roll for roll, option in rated} or {Option("dodge", DODGE_SKILLS[0]): 0.0}


def _defence_throw(field: Field, state: FightState, by: Declaration, throw: Throw) -> Throw:
    """One throw of a defence, with its weapon's Defense or the zone's cover, and its Damage.

    A trick's throw takes its own weapon if it has one, and otherwise borrows from the first throw.
    """
    _, weapon, _, _ = exchange_of(field, state)
    if by.weapon:
        bonus = weapon.defense
    else:
        bonus = field.zone(state, by.who).cover if by.skill in COVER_SKILLS else 0
    if throw.skill != by.skill:
        attack = state.pending.first
        meeting = _defence_kind(field, state, attack)
        own = trick_weapons(field, state, by, throw.skill)
        if own:
            weapon = max(own, key=lambda one: one.defense)
        if own and meeting == "parry":
            bonus = weapon.defense
        elif meeting == "cover" and throw.skill in COVER_SKILLS:
            bonus = field.zone(state, by.who).cover
    return replace(throw, bonus=bonus, damage=weapon.damage)


def _counter_weapon(field: Field, state: FightState) -> Weapon:
    """Returns the weapon that a counter uses.

    It is the one that parried, else the defender's best that reaches, else the attacker's own.
    """
    contest = state.pending
    attack, defence = contest.first, contest.second
    assert defence
    kit = field.kit(state, defence.who)
    if defence.weapon:
        return kit.weapons[defence.weapon]
    own = _hardest_hitting(kit, field.gap(state, defence.who, attack.who))
    return own or field.kit(state, attack.who).weapons[attack.weapon]


@owned_cache(maxsize=8)
def _hardest_hitting(kit: Kit, gap: int) -> Weapon | None:
    """Returns the trained weapon with the most Damage that reaches across the gap, if any."""
    known = [weapon for weapon in kit.reaching[gap] if weapon.skill in kit.sheet.skills]
    return max(known, key=lambda weapon: weapon.damage, default=None)


def _human_shield(field: Field, state: FightState, who: int, target: int) -> int:
    """Returns who takes the counter to a shot: an ally beside the target, else the shooter."""
    allies = field.standing(state, field.sheets[who].side)
    return next((a for a in allies if a != who and field.gap(state, a, target) == CLOSE), who)
