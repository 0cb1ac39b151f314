"""How hard a declared attack and its counter can land, and how hard they must."""

from collections.abc import Sequence
from typing import cast

from s3tui.engine.entries import Side
from s3tui.engine.figures import Blow
from s3tui.systems.s3.body import Severity, severity
from s3tui.systems.s3.combat.contests import declare_throw
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import Soak
from s3tui.systems.s3.combat.verbs.attack import counter_victim, exchange_of
from s3tui.systems.s3.throws import Effort


def blows(field: Field, state: FightState, side: Side) -> Sequence[Blow]:
    """Returns the attack and then the counter, worded for `side`, if an attack is being thrown."""
    contest = state.contest
    if not (contest and contest.purpose == "attack" and contest.second and contest.second.coins):
        return ()
    dice, state = declare_throw(field, state)
    attack, defence = cast(tuple[Effort, Effort], dice)
    *_, met = exchange_of(field, state)
    victim, countered = counter_victim(field, state)
    return (
        _blow(field, state, attack, defence.actor, met, side, "blow"),
        _blow(field, state, defence, victim, countered, side, "counter"),
    )


def least_forces(met: Soak, fortitude: int) -> dict[Severity, int]:
    """Returns the least force that makes each wound. A wound that no force makes is left out."""
    found: dict[Severity, int] = {}
    for force in range(met.armor, met.armor + met.block + fortitude + 2):
        found.setdefault(severity(met.through(force), fortitude), force)
    return found


def _blow(
    field: Field, state: FightState, effort: Effort, target: int, met: Soak, side: Side, noun: str
) -> Blow:
    """Returns the figures and the words for one fighter's throw against a target."""
    forces = [max(0, score[1]) for score, _ in effort.odds()]
    least, most = min(forces), max(forces)
    needs = least_forces(met, state.bodies[target].fortitude)
    light, heavy, fell = needs.get("light"), needs.get("heavy"), needs.get("knockout")
    name = field.name(target)
    ours = field.sheets[effort.actor].side == side
    whose = "Yours" if ours else f"{field.name(effort.actor)}'s"
    span = f"{whose} is {least}." if least == most else f"{whose} is {least} to {most}."
    armor = f", counting {met.armor} armor" if met.armor else ""
    if met.block:
        armor += f"{' and' if armor else ', counting'} {met.block} that is absorbed"
    if fell is not None:
        felling = f"{name} is out on a {noun} of {fell}{armor}."
    elif met.cap:
        felling = f"No {noun} can fell {name} yet: each is capped at {met.cap}."
    else:
        felling = f"This {noun} cannot harm {name}."
    wounds = [
        f"{force} wounds {how}" for how, force in (("lightly", light), ("heavily", heavy)) if force
    ]
    wounding = [f"A {noun} of {', and '.join(wounds)}."] if wounds else []
    brief, text = f"{felling} {span}", " ".join([felling, *wounding, span])
    return Blow(effort.actor, target, least, most, light, heavy, fell, brief, text)
