"""The events that a fight has yet to bring, in words."""

from collections import Counter
from typing import NamedTuple

from s3tui.systems.s3.combat.awaited import events_to_come, next_round
from s3tui.systems.s3.combat.effect_text import event_said
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.occasion_text import occasion
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.words.scenery import ChangeZone
from s3tui.systems.s3.effects import Effect
from s3tui.systems.s3.grammar import Person, Voice
from s3tui.systems.s3.mentions import GROUPS, PLACES
from s3tui.systems.s3.phrases import the

_WAITS = {
    "falls": ("falls", "fall"),
    "bloodied": ("is bloodied", "are bloodied"),
    "enters": ("enters", "enter"),
    "alone": ("stands alone", "stand alone"),
}
_ONE = {"heroes": "a hero", "foes": "a foe", "bystanders": "a bystander"}


class Omen(NamedTuple):
    """An event that is still to come in a fight, as the player is told of it."""

    round: int | None
    """The next round at whose start the event may happen."""
    when: str
    what: str
    zones: dict[str, str]
    """The zones that the event affects, each with a word or two for what comes there."""


def omens(field: Field, state: FightState) -> list[Omen]:
    """The fight's coming events, soonest first. Events that only narrate are left out."""
    found = []
    last = field.ground(state).objective.rounds or field.rules.round_limit
    for number in events_to_come(field, state):
        twist = field.scenario.events[number]
        due = next_round(twist, state)
        omen = describe_event(field, state, number, due)
        if omen.what and (twist.when != "round" or twist.awaited or (due or 0) <= last):
            found.append(omen)
    return sorted(found, key=lambda omen: omen.round or last + 1)


def describe_event(
    field: Field, state: FightState, number: int, due: int | None, terse: bool = True
) -> Omen:
    """The event with this number, which may next come in the round `due`.

    If `terse`, newcomers and changes to a zone are only named, with no verb.
    """
    when = _trigger_text(field, field.scenario.events[number], due)
    clauses, zones = _event_changes(field, state, number, terse)
    return Omen(due, when, "; ".join(clauses), zones)


def event_proviso(field: Field, twist: Twist) -> str:
    """What else can hold an event back or bring it on, in words. It is empty for most events."""
    watched = Person(_watched_name(field, twist) or _ONE.get(twist.who, twist.who))
    voice = Voice(watched, ownerless=True, names=field.rule_names)
    need = occasion(Effect(when="always", own=twist.own), voice, "")
    provisos = [f"only {need}"] if need else []
    if twist.awaited:
        provisos.append("at once if the newcomers' side has nobody left")
    return "; ".join(provisos)


def _watched_name(field: Field, twist: Twist) -> str:
    """The name of the fighter whom an event waits on, or "" if it waits on a group or nobody."""
    if not twist.who or twist.who in GROUPS:
        return ""
    watched = (sheet for sheet in field.sheets if sheet.fighter.id == twist.who)
    return next((sheet.role.name or sheet.fighter.name for sheet in watched), "")


def _trigger_text(field: Field, twist: Twist, due: int | None) -> str:
    """Words for when an event happens, such as "Round 3" or "When a hero falls"."""
    if twist.when == "round" and twist.every == 1:
        return f"Each round from {due}"
    if twist.when == "round":
        return f"Round {due}" + (f", then every {twist.every}" if twist.every else "")
    who = _watched_name(field, twist) or twist.who
    if twist.count > 1:
        who = f"{twist.count} {who}" if who in GROUPS else f"{twist.count}× {who}"
    elif who in GROUPS:
        who = _ONE.get(who, "anyone")
    place = next((f" {the(z.name)}" for z in field.scenario.zones if z.id == twist.at), "")
    singular, plural = _WAITS[twist.when]
    condition = f"When {who} {plural if twist.count > 1 else singular}{place}"
    return f"{condition}, or round {due}" if due else condition


def _event_changes(
    field: Field, state: FightState, number: int, terse: bool
) -> tuple[list[str], dict[str, str]]:
    """A clause for each change that an event makes, and a short label for each zone affected."""
    twist, zones = field.scenario.events[number], field.zones(state)
    comers = Counter(
        (state.spots[who].zone, sheet.role.name or sheet.fighter.name)
        for who, sheet in enumerate(field.sheets)
        if field.brought[who] == number and state.spots[who].status == "waiting"
    )
    clauses, touched = [], {}
    for (zone, name), count in comers.items():
        band = f"{count}× {name}" if count > 1 else name
        verb = "" if terse else f" {'join' if count > 1 else 'joins'} the fight"
        place = f" at {the(zones[zone].name)}" if len(zones) > 1 else ""
        clauses.append(f"{band}{verb}{place}")
        total = sum(many for (at, _), many in comers.items() if at == zone)
        touched[zone] = band if total == count else f"{total} more"
    changes = {
        twist.hazard and f"{twist.hazard.name} {twist.hazard.damage}": twist.hazard,
        f"cover {twist.cover}": twist.cover,
        "hiding" if twist.distraction else "no hiding": twist.distraction,
        "no exit" if twist.exit == "none" else "an exit": twist.exit,
        "an edge" if twist.edge else "no edge": twist.edge,
    }
    if words := [word for word, given in changes.items() if word and given is not None]:
        if terse:
            clauses.append(f"{' and '.join(words)} at {the(zones[twist.zone].name)}")
        else:
            change = ChangeZone(change=twist.zone, **twist.changes)  # type: ignore[arg-type]
            clauses.append(event_said([change], names=field.rule_names))
        touched[twist.zone] = words[0]
    for word in twist.do:
        clause = event_said([word], _watched_name(field, twist), field.rule_names)
        clauses.append(clause)
        touched |= {zone: clause for zone in word.zones() if zone not in (*PLACES, *touched)}
    return clauses, touched
