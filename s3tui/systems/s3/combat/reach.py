"""Whom a fighter can attack, and with what."""

from s3tui.systems.s3.combat.field import CLOSE, REACH, Field
from s3tui.systems.s3.combat.state import FightState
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


def targets(field: Field, state: FightState, who: int) -> list[int]:
    """The enemies whom the fighter can attack from here."""
    hold = state.held(who) if state.holds else None
    enemies = [hold.holder] if hold else field.enemies(state, who)
    if state.bodies[who].blind and not hold and not (state.heard and who == state.actor):
        enemies = [enemy for enemy in enemies if enemy in state.spots[who].felt]
    return [
        enemy
        for enemy in field.distinct(state, enemies)
        if not state.spots[enemy].hidden and reaching(field, state, who, enemy)
    ]
