"""Whom a fighter can attack, and with what."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.systems.s3.combat.field import CLOSE, REACH, Field
from s3tui.systems.s3.combat.state import FightState, Step
from s3tui.systems.s3.combat.terms import helpers
from s3tui.systems.s3.gear import Weapon


def reaching(field: Field, state: FightState, who: int, target: int) -> list[Weapon]:
    """The weapons with which one fighter could attack another, the best first."""
    weapons = field.arsenal(state, who).values()
    if field.rules.fast == "only":
        return list(weapons)
    gap = field.gap(state, who, target)
    if state.bodies[who].blind:
        return [weapon for weapon in weapons if weapon.range == "close" and gap == CLOSE]
    return [weapon for weapon in weapons if REACH[weapon.range] >= gap]


def targets(field: Field, state: FightState, who: int, among: Sequence[int] = ()) -> list[int]:
    """The enemies whom the fighter can attack from here."""
    hold = state.held(who) if state.holds else None
    enemies = [hold.holder] if hold else list(among) or field.enemies(state, who)
    if state.bodies[who].blind and not hold and not (state.heard and who == state.actor):
        enemies = [enemy for enemy in enemies if enemy in state.spots[who].felt]
    if field.rules.teamwork and not hold:
        enemies = [enemy for enemy in enemies if not guarded(field, state, enemy)]
    return [
        enemy
        for enemy in field.distinct(state, enemies)
        if not state.spots[enemy].hidden and reaching(field, state, who, enemy)
    ]


def carry_on(field: Field, state: FightState, trigger: str = "act") -> Step:
    """The turn goes on, unless an effect has left the actor unable or with nobody to fight."""
    who = state.acting
    able = state.spots[who].status == "up" and not state.ending and field.enemies(state, who)
    if able and state.bodies[who].stunned:
        return "done", state.with_body(who, replace(state.bodies[who], stunned=False))
    return trigger if able else "done", state


def guarded(field: Field, state: FightState, who: int) -> bool:
    """Whether an ally stands in the way of any attack. Nobody can guard a guard."""
    stance = state.spots[who].stance
    return not (stance and stance.kind == "guard") and any(
        field.gap(state, guard, who) == CLOSE and not state.spots[guard].hidden
        for guard in helpers(field, state, who, "guard")
    )
