"""What a fight adds to the balance report."""

from collections import Counter
from collections.abc import Iterator

from s3tui.engine.entries import Side
from s3tui.engine.events import Turn
from s3tui.engine.facts import ALL, FALLS, Bound, Fact, Topic, Transcript
from s3tui.systems.s3.combat.events import Attacked, Contested, Hurt, Used
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.plot.facts import PLOT_TOPICS, is_logged, plot_facts
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.talents import chosen_power
from s3tui.systems.s3.declaration import Declared
from s3tui.systems.s3.facts import RISK, TRICKS, Throws

DECIDERS = Topic(
    "deciders",
    "What lands the last knockout",
    "Shares of the games that were fought to the last knockout.",
    parts=True,
)
WEAPONS = Topic(
    "weapons",
    "Weapons",
    "How often an attack with each beats the defence.",
    bounds=(
        Bound("{name} hits with only {rate} of its attacks", 0.15, never="{name} never hit"),
        Bound("{name} hits with {rate} of its attacks", most=0.85),
    ),
)
TALENTS = Topic(
    "talents",
    "Talents",
    "How often each is used, of the turns in which it is on offer.",
    bounds=(
        Bound("{name} is used at only {rate} of its chances", 0.05, never="{name} was never used"),
        Bound("{name} is used at {rate} of its chances", most=0.8),
    ),
    never=(("", "Talents on offer but never chosen"),),
)
TALENT_CHANCES = Topic("talent_chances", never=(("", "Talents never on offer or in effect"),))
ZONES = Topic(
    "zones",
    "Zones",
    "Shares of all attacks, by where the target stands.",
    parts=True,
    divides=True,
    bounds=(
        Bound("{name} has only {rate} of the fighting", 0.03, never="{name} saw no fighting"),
        Bound("{name} has {rate} of the fighting", most=0.9),
    ),
    never=(("", "Zones with no fighting"),),
)
_LEFT = ": left at the end"
BREATH = Topic(
    "breath",
    "Breath",
    "What becomes of each side's Breath.",
    divides=True,
    bounds=(Bound("{name} leave {rate} of their Breath unspent", most=0.6, ending=_LEFT),),
)
TOPICS = (*PLOT_TOPICS, DECIDERS, WEAPONS, TALENTS, TALENT_CHANCES, TRICKS, RISK, ZONES, BREATH)

BEHIND = 0.2
"""A side is behind when its share of its Fortitude trails the other side's by this much."""
SETBACKS = {"Wounded first": 1e-6, ALL: BEHIND - 1e-6, "Twice as far behind": 2 * BEHIND - 1e-6}


def facts(field: Field, played: Transcript) -> Iterator[Fact]:
    """Yields everything that one played fight adds to the report."""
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
    for who, sheet in enumerate(field.sheets[: field.billed]):
        group = "Bystanders" if who in field.bystanders else sheet.side.title()
        label = f"{group}: {field.role_name(who)}"  # the copies of a role share a line
        yield Fact(FALLS, label, _fallen(played.steps[-1].after, who))
    yield from plot_facts(field, played)
    talents = list(_talents(field, played))
    yield from (*talents, *_talent_chances(field, played, {fact.label for fact in talents}))
    yield from (*_zones(field, played), *_breath(field, played))
    if not played.linked:
        yield from _comebacks(field, played)
        if played.outcome.ending in ("won", "beaten"):
            yield from (Fact(DECIDERS, label, 1) for label in last_knockout)


def _talents(field: Field, played: Transcript) -> Iterator[Fact]:
    """Yields whether each talent was used, for each turn in which it was offered."""
    turn, offers, uses = 0, dict[tuple[int, int, str], str](), set[tuple[int, int, str]]()
    for step in played.steps:
        for option in step.ask.options if step.ask else ():
            if step.ask and option.verb == "talent":
                name = chosen_power(field, step.before, step.ask.actor, option.what).source.name
                offers[turn, step.ask.actor, option.what] = f"{step.ask.side.title()}: {name}"
        for event in step.events:
            if type(event) is Turn:
                turn += 1
            if isinstance(event, Used) and event.chosen:
                uses.add((turn, event.who, event.source))
    yield from (Fact(TALENTS, label, offer in uses) for offer, label in offers.items())


def _talent_chances(field: Field, played: Transcript, offered: set[str]) -> Iterator[Fact]:
    """Yields whether each talent was ever on offer, or acted by itself."""
    events = (event for step in played.steps for event in step.events)
    acted = {
        (field.sheets[event.who].side, event.source, event.name)
        for event in events
        if isinstance(event, Used) and not event.of_trait
    }
    chances: dict[str, bool] = {}
    for sheet in field.sheets[: field.billed]:
        for talent in filter(is_logged, sheet.fighter.usable_talents):
            label = f"{sheet.side.title()}: {talent.name}"
            had_one = label in offered or (sheet.side, talent.id, talent.name) in acted
            chances[label] = had_one or chances.get(label, False)
    yield from (Fact(TALENT_CHANCES, label, had_one) for label, had_one in chances.items())


def _zones(field: Field, played: Transcript) -> Iterator[Fact]:
    """Yields the zone of each attack's target, if the fight has several zones."""
    names = {zone.id: zone.name for zone in field.scenario.zones}
    struck = [e.zone for step in played.steps for e in step.events if isinstance(e, Attacked)]
    if len(names) > 1 and struck:
        # The quiet zones are listed too.
        yield from (Fact(ZONES, name, 0) for name in names.values())
        yield from (Fact(ZONES, label, 1) for zone in struck for label in (ALL, names[zone]))


def _breath(field: Field, played: Transcript) -> Iterator[Fact]:
    """Yields what became of each point of Breath: a stunt, a talent or nothing."""
    events, end = [e for step in played.steps for e in step.events], played.steps[-1].after
    stunts_cost_breath = field.rules.stunt_cost == "breath"
    for side, members in field.sides.items():
        came = [who for who in members if end.spots[who].status not in ("waiting", "absent")]
        left = sum(end.bodies[who].breath for who in came)
        points = Counter({": on stunts": 0, ": on talents": 0, _LEFT: left})
        for event in events:
            if isinstance(event, Used) and event.who in members:
                points[": on talents"] += event.breath
            elif isinstance(event, Declared) and event.who in members:
                points[": on stunts"] += len(event.tricks) if stunts_cost_breath else 0
        for fate in points.elements():
            yield from (Fact(BREATH, side.title() + each, each == fate) for each in points)


def _deciders(field: Field, hurt: Hurt, throws: Throws) -> list[str]:
    """Returns the labels that a knockout counts towards: its cause, weapon, risk and tricks."""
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
    members = [who for who in field.sides[side] if state.spots[who].status != "absent"]
    left = sum(state.bodies[who].fortitude for who in members if not _fallen(state, who))
    return left / max(1, sum(field.sheets[who].fortitude for who in members))


def _fallen(state: FightState, who: int) -> bool:
    """Whether the fighter has been put out of the fight. Fleeing does not count."""
    return state.spots[who].status not in ("up", "waiting", "fled", "aside", "absent")
