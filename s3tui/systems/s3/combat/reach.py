"""Whom a fighter can attack, and with what."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.state import FightState, Transition
from s3tui.systems.s3.combat.terms import helpers
from s3tui.systems.s3.gear import Weapon


def reaching(field: Field, state: FightState, who: int, target: int) -> tuple[Weapon, ...]:
    """The weapons with which one fighter could attack another, the best first."""
    return field.kit(state, who).reaching[field.gap(state, who, target)]


def targets(field: Field, state: FightState, who: int, among: Sequence[int] = ()) -> list[int]:
    """Returns the `attackable` enemies, with only one of each set of interchangeable ones."""
    return field.distinct(state, attackable(field, state, who, among))


def attackable(field: Field, state: FightState, who: int, among: Sequence[int] = ()) -> list[int]:
    """Returns the enemies whom the fighter can attack now, out of `among` if it is given.

    A fighter who is held can attack only the holder.
    """
    spots = state.spots
    hold = state.held(who) if state.holds else None
    reach = field.kit(state, who).reach
    if hold or among:
        enemies: Sequence[int] = field.within(state, who, [hold.holder] if hold else among, reach)
    else:
        enemies = field.enemies_within(state, who, reach)
    groping = state.bodies[who].blind and not hold and not (state.heard and who == state.actor)
    guards = field.rules.teamwork and not hold and field.lineup(state).posted
    sparing = state.round == 1 and field.rules.telegraph
    found = []
    for enemy in enemies:
        if sparing and spared(field, state, enemy):
            continue
        unseen = spots[enemy].hidden or (groping and enemy not in spots[who].felt)
        if not (unseen or (guards and guarded(field, state, enemy))):
            found.append(enemy)
    return found


def spared(field: Field, state: FightState, who: int) -> bool:
    """Whether the fighter is a hero whom `telegraph` keeps the foes from until their first turn.

    Before any hero has had a turn none is spared, since the one who is named then goes first.
    """
    if state.round != 1 or not field.rules.telegraph or who in state.acted or who in field.wards:
        return False
    heroes = field.sides["heroes"]
    return who in heroes and not state.acted.isdisjoint(heroes)


def carry_on(field: Field, state: FightState, trigger: str = "act") -> Transition:
    """Gives `trigger`, or `done` if an effect has left the actor unable to act or unopposed."""
    who = state.acting
    able = state.spots[who].status == "up" and not state.ending and field.enemies(state, who)
    if able and state.bodies[who].stunned:
        return "done", state.with_body(who, replace(state.bodies[who], stunned=False))
    return trigger if able else "done", state


def guarded(field: Field, state: FightState, who: int) -> bool:
    """Whether an ally's guard keeps the fighter from being attacked. Nobody can guard a guard."""
    stance = state.spots[who].stance
    if not (stance and stance.kind == "guard"):
        for guard in helpers(field, state, who, "guard"):
            if field.gap(state, guard, who) == CLOSE and not state.spots[guard].hidden:
                return True
    return False
