"""An attack: its defences, its four grades, and the counter."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec.structs import replace

from s3tui.engine.stages import KindOf, Log, Option
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.events import Attacked, Cause
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.harm import struck
from s3tui.systems.s3.combat.reach import reaching
from s3tui.systems.s3.combat.state import FightState, Opening, Scores, Step, contest
from s3tui.systems.s3.combat.verb import Action, ContestRule, register
from s3tui.systems.s3.declaration import Declaration, expected
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.skills import COVER_SKILLS, DODGE_SKILLS, PARRY_SKILLS
from s3tui.systems.s3.throws import SUCCESSES, Score, Throw, grade

_MOST_TOLL = 4
"""The most Fortitude that the first effect of a critical can cost: a fall and then a hazard."""


@register
class Attack(Action, ContestRule):
    name, order, forced, armed, dodged = "attack", 20, True, True, True
    aims = ("Attack {rival}", "{who} attacks {rival}")
    uses = ("attack", "defence")

    def applies(self, field: Field) -> bool:
        return field.rules.fast != "only"

    def offers(self, field: Field, state: FightState, marks: list[int]) -> list[Option]:
        return [Option("attack", target=mark) for mark in marks]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        return f"Attack {field.name(option.target)}"

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Step:
        return "attack", contest(state, self.name, option.target)

    def skills(self, field: Field, state: FightState, who: int) -> tuple[str, ...]:
        return DODGE_SKILLS

    def answers(self, field: Field, state: FightState, who: int) -> tuple[str, tuple[Option, ...]]:
        return "defence", _defences(field, state, who)

    def equipped(self, field: Field, state: FightState, by: Declaration, throw: Throw) -> Throw:
        if by.who == state.pending.first.who:
            return super().equipped(field, state, by, throw)
        counter = _counter_weapon(field, state)
        cover = field.zone(state, by.who).cover * (by.skill in COVER_SKILLS)
        return replace(throw, bonus=counter.defense if by.weapon else cover, damage=counter.damage)

    def resolve(self, field: Field, state: FightState, scores: Scores, log: Log) -> Step:
        attack, defence = state.pending.first, state.pending.second
        assert defence
        who, target = attack.who, defence.who
        (total, force), (against, counter) = scores
        result = grade(total, against)
        zone = state.spots[target].zone
        log.append(
            Attacked(who, target, attack.weapon, defence.skill, zone, total, against, result)
        )
        weapon = field.arsenal(state, who)[attack.weapon]
        blow = max(0, force - field.sheets[target].protection(weapon.element))
        if total > against:
            opening = Opening(target, weapon.id, blow, 1 + (result != "success"), attack.tricks)
            return "hit", replace(state, contest=None, opening=opening)
        answer = _counter_weapon(field, state)
        state = replace(state, contest=None)
        if result == "partial_failure":
            counter = max(0, counter - field.sheets[who].protection(answer.element))
            opening = Opening(target, weapon.id, blow, 0, (), counter, answer.id)
            return "partial", replace(state, opening=opening)
        victim = who if weapon.range == "close" else _human_shield(field, state, who, target)
        counter -= field.sheets[victim].protection(answer.element)
        cause: Cause = "counter" if victim == who else "shield"
        return "done", struck(field, state, target, victim, answer, counter, log, cause)

    def alike(self, field: Field, state: FightState) -> KindOf:
        """`resolve` tells blows apart only by the wounds that they could make."""
        attack, defence = state.pending.first, state.pending.second
        assert defence
        weapon = field.arsenal(state, attack.who)[attack.weapon]
        armor = field.sheets[attack.who].protection(_counter_weapon(field, state).element)
        target_armor = field.sheets[defence.who].protection(weapon.element)
        mine, theirs = (state.bodies[who].fortitude for who in (attack.who, defence.who))
        tolls = range(min(theirs, _MOST_TOLL if len(field.links) > 1 else 2) + 1)
        # A stray shot may hit somebody else, whose armor and Fortitude differ.
        stray = weapon.range != "close" and len(state.spots) > 2

        # A drag goes on dealing the very blow that began it.
        drags = field.mounted and weapon.flexible

        def kind_of(first: Score, second: Score) -> Hashable:
            result, blow = grade(first[0], second[0]), first[1] - target_armor
            if drags and result in SUCCESSES:
                return result, blow
            if result == "success":
                return result, severity(blow, theirs)
            if result == "critical_success":
                return result, _severities(blow, theirs, tolls)
            counter = severity(second[1] - armor, mine)
            if result == "partial_failure":
                return result, severity(blow, theirs), counter
            return result, second[1] if stray else counter

        return kind_of


@lru_cache(maxsize=4096)
def _severities(blow: int, fortitude: int, tolls: range) -> Hashable:
    return tuple(severity(blow, fortitude - toll) for toll in tolls)


def _defences(field: Field, state: FightState, who: int) -> tuple[Option, ...]:
    """The best first. An attack from hiding can only be dodged."""
    sheet, attack = field.sheets[who], state.pending.first
    rated = []
    if state.spots[attack.who].hidden:
        pass
    elif field.arsenal(state, attack.who)[attack.weapon].range == "close":
        rated += [
            (expected(sheet, weapon.skill) + weapon.defense, Option("parry", weapon.id))
            for weapon in field.arsenal(state, who).values()
            if weapon.skill in PARRY_SKILLS and weapon.skill in sheet.skills
        ]
    else:
        cover = field.zone(state, who).cover
        known = [skill for skill in COVER_SKILLS if skill in sheet.skills]
        rated += [(expected(sheet, skill) + cover, Option("cover", skill)) for skill in known]
    known = [skill for skill in DODGE_SKILLS if skill in sheet.skills]
    rated += [(expected(sheet, skill, geared=False), Option("dodge", skill)) for skill in known]
    rated.sort(key=lambda pair: -pair[0])
    return tuple([option for _, option in rated]) or (Option("dodge", DODGE_SKILLS[0]),)


def _counter_weapon(field: Field, state: FightState) -> Weapon:
    """The one that parried, else the defender's best that reaches, else the attacker's own."""
    attack, defence = state.pending.first, state.pending.second
    assert defence
    if defence.weapon:
        return field.arsenal(state, defence.who)[defence.weapon]
    skills = field.sheets[defence.who].skills
    own = [w for w in reaching(field, state, defence.who, attack.who) if w.skill in skills]
    turned = field.arsenal(state, attack.who)[attack.weapon]
    return max(own, key=lambda weapon: weapon.damage, default=turned)


def _human_shield(field: Field, state: FightState, who: int, target: int) -> int:
    allies = field.standing(state, field.sheets[who].side)
    return next((a for a in allies if a != who and field.gap(state, a, target) == CLOSE), who)
