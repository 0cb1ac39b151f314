"""What a fight adds to the balance report."""

from collections.abc import Iterator

from s3tui.engine.entries import Side
from s3tui.engine.events import Turn
from s3tui.engine.facts import ALL, FALLS, Fact, Topic, Transcript
from s3tui.systems.s3.combat.events import Attacked, Contested, Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.facts import RISK, TRICKS, Throws

DECIDERS = Topic(
    "deciders",
    "What lands the last knockout",
    "Shares of the games that were fought to the last knockout.",
    parts=True,
)
WEAPONS = Topic("weapons", "Weapons", "How often an attack with each beats the defence.")
TOPICS = (DECIDERS, WEAPONS, TRICKS, RISK)

BEHIND = 0.2
"""A side is behind when its share of its Fortitude trails the other side's by this much."""
SETBACKS = {"Wounded first": 1e-6, ALL: BEHIND - 1e-6, "Twice as far behind": 2 * BEHIND - 1e-6}


def facts(field: Field, played: Transcript) -> Iterator[Fact]:
    throws, last_knockout = Throws(field), list[str]()
    for event in throws.events(played):
        match event:
            case Attacked(who=who):
                hit, weapon = event.total > event.against, field.weapon(who, event.weapon)
                yield from throws.settled(who, "attack", hit)
                yield from throws.settled(event.target, "defend", not hit)
                yield Fact(WEAPONS, f"{field.sheets[who].side.title()}: {weapon.name}", hit)
            case Contested():
                yield from throws.settled(event.who, "try", event.won)
                yield from throws.settled(event.rival, "try", not event.won)
            case Hurt(severity="knockout"):
                last_knockout = _deciders(field, event, throws)
    for who, sheet in enumerate(field.sheets):
        label = f"{sheet.side.title()}: {sheet.fighter.name}"  # those of one sheet share a line
        yield Fact(FALLS, label, _fallen(played.steps[-1].after, who))
    if not played.linked:
        yield from _comebacks(field, played)
        if played.outcome.ending in ("won", "beaten"):
            yield from (Fact(DECIDERS, label, 1) for label in last_knockout)


def _deciders(field: Field, hurt: Hurt, throws: Throws) -> list[str]:
    labels = [ALL, f"Cause: {hurt.cause}"]
    if hurt.by is not None and hurt.by in throws.latest and hurt.source:
        risk, tricks = throws.latest[hurt.by]
        labels += [f"Weapon: {field.weapon(hurt.by, hurt.source).name}", f"Risk: {risk}"]
        labels += [f"Trick: {name}" for name in tricks]
    return labels


def _comebacks(field: Field, played: Transcript) -> Iterator[Fact]:
    """How the side fared that first suffered each setback with the game still to play."""
    waiting = dict(SETBACKS)
    for step in played.steps[:-1]:
        if any(type(event) is Turn for event in step.events):
            lead = _strength(field, step.after, "heroes") - _strength(field, step.after, "foes")
            for label in [label for label, gap in waiting.items() if abs(lead) >= gap]:
                del waiting[label]
                yield played.comeback("foes" if lead > 0 else "heroes", label)


def _strength(field: Field, state: FightState, side: Side) -> float:
    """The share of a side's Fortitude that it still has."""
    left = sum(state.bodies[who].fortitude for who in field.sides[side] if not _fallen(state, who))
    return left / max(1, sum(field.sheets[who].fortitude for who in field.sides[side]))


def _fallen(state: FightState, who: int) -> bool:
    return state.spots[who].status not in ("up", "waiting", "fled")
