"""The stat block of a fight, on foot or mounted."""

from collections import Counter
from collections.abc import Iterator

from s3tui.engine.blocks import (
    Link,
    Map,
    Place,
    Row,
    Section,
    StatBlock,
    facts,
    filled,
    prose_of,
)
from s3tui.engine.entries import Side
from s3tui.engine.text import counted, single_spaced
from s3tui.systems.s3.combat.activity import Fight, MountedFight
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.gear_text import trick_in_brief
from s3tui.systems.s3.grammar import YOU, sentence
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.phrases import the
from s3tui.ui.s3.description.blocks.fighters import alike, sheet_block, tally
from s3tui.ui.s3.description.blocks.gear import rule_row, rules_text
from s3tui.ui.s3.description.fight import UNTRAINED_HEADING
from s3tui.ui.s3.description.zones import (
    ZoneDescription,
    ZoneLink,
    describe_zones,
    fight_rules,
    zone_facts,
)
from s3tui.ui.s3.omens import describe_event, event_proviso
from s3tui.ui.s3.words import bonuses, climb_label, goal
from s3tui.ui.statblocks.generic import changed_rows, reference


def fight_block(fight: Skirmish) -> StatBlock:
    """Returns the block of a fight, with its map and everyone who can come into it."""
    field = MountedFight(fight) if fight.kind == "mounted" else Fight(fight)
    state = field.start()
    zones = describe_zones(field, state) if fight.zones else []
    rows = (
        Row("Goal", goal(field)),
        *(Row("Bonus", bonus) for bonus in bonuses(field)),
        Row("First turn", f"the {field.first}"),
        *facts({"If a side flees": reference(fight.chase) if fight.chase else ""}),
        *(Row(rule.name, rule.text) for rule in fight_rules(field)),
    )
    events = (_event_row(field, state, number) for number in range(len(fight.events)))
    untrained = (rule_row(one, YOU, names=field.rule_names) for one in fight.untrained)
    return StatBlock(
        title=fight.name,
        kind="mounted fight" if field.mounted else "fight",
        prose=prose_of(fight),
        rows=rows,
        map=_map(field, state, zones) if len(zones) > 1 else None,
        sections=filled(
            Section("Zones", tuple(_zone_row(zone, field.rule_names) for zone in zones)),
            Section("Events", tuple(events)),
            Section("Rule options", changed_rows(fight.rules)),
            Section(UNTRAINED_HEADING, tuple(untrained)),
            *_cast_sections(field, state),
        ),
    )


def _zone_row(described: ZoneDescription, names: Names) -> Row:
    """Returns a zone's features and links, with a row for each rule and thing to use there."""
    zone = described.zone
    parts = [*zone_facts(described), f"area: {zone.area}" if zone.area else ""]
    if described.links:
        parts.append(f"linked to {', '.join(map(_link_words, described.links))}")
    tricks = ", ".join(map(trick_in_brief, zone.tricks))
    rows = facts({"Rule": rules_text(zone, names=names), "Tricks": tricks})
    rows += tuple(rule_row(weapon, None, names=names) for weapon in zone.weapons)
    return Row(zone.name, "; ".join(filter(None, parts)), single_spaced(zone.description), rows)


def _link_words(link: ZoneLink) -> str:
    """Returns where a link leads, with a climb worded as it is on the map."""
    slope = ""
    if link.rise > 0:
        slope = f" ({climb_label(link.rise)})"
    elif link.rise < 0:
        slope = f" (down {counted(-link.rise, 'story', 'stories')})"
    return f"{link.destination}{slope}{link.restriction}"


def _event_row(field: Field, state: FightState, number: int) -> Row:
    """Returns when an event happens and what it tells, above what it does."""
    twist = field.scenario.events[number]
    event = describe_event(field, state, number, twist.round, terse=False)
    rows = facts({"Comes": event_proviso(field, twist), "Effect": sentence(event.what)})
    return Row(event.when, single_spaced(twist.text), rows=rows)


def _cast_sections(field: Field, state: FightState) -> Iterator[Section]:
    """Yields a section for each side, and one for the bystanders."""
    cast = {*range(field.billed), *(who for who, _ in field.summonable)}
    parties = {
        "Foes": field.sides["foes"],
        "Bystanders": field.bystanders,
        "Heroes": field.sides["heroes"],
    }
    for title, members in parties.items():
        blocks = []
        for group in alike(field.sheets, (who for who in members if who in cast)):
            entrances = tally([_entrance(field, state, who) for who in group])
            sheets = [field.sheets[who] for who in group]
            blocks.append(sheet_block(sheets, field.rules, entrances, field.rule_names))
        yield Section(title, blocks=tuple(blocks))


def _entrance(field: Field, state: FightState, who: int) -> str:
    """Returns where and when a fighter comes into the fight."""
    if who >= field.billed:
        return "when summoned"
    spot, zones, number = state.spots[who], field.zones(state), field.brought[who]
    place = f"at {the(zones[spot.zone].name)}" if len(zones) > 1 else ""
    if field.mounted:
        place = f"at place {spot.place} on the road"
    if number is None:
        return place or "at the start"
    when = describe_event(field, state, number, field.scenario.events[number].round).when
    return f"{place or 'later'} ({when[0].lower()}{when[1:]})"


def _map(field: Field, state: FightState, zones: list[ZoneDescription]) -> Map:
    """Returns the zones with whoever starts in them, and the links between them."""
    places = []
    for zone, features, *_ in zones:
        here: Counter[tuple[Side | None, str]] = Counter(
            (None if spot.status == "aside" else sheet.side, sheet.role.name or sheet.fighter.name)
            for sheet, spot in zip(field.sheets, state.spots, strict=True)
            if spot.zone == zone.id and spot.status in ("up", "aside")
        )
        occupants = tuple(
            (side, f"{count}× {name}" if count > 1 else name)
            for (side, name), count in here.items()
        )
        words = tuple(feature.text for feature in features)
        places.append(Place(zone.name, zone.height, words, occupants, zone.column, zone.row))
    climbs = any(rise for rises in field.links.values() for rise in rises.values())
    key = ("a climb's number is the successes that it needs",) if climbs else ()
    return Map(tuple(places), tuple(_links(field, state)), key)


def _links(field: Field, state: FightState) -> Iterator[Link]:
    """Yields each link once. One with no way back starts where it can be entered."""
    ground = field.ground(state)
    index = {zone: number for number, zone in enumerate(ground.zones)}
    for start, neighbours in ground.links.items():
        for end, rise in neighbours.items():
            out, back = end in ground.ways[start], start in ground.ways[end]
            if (out, index[end]) <= (back, index[start]):
                continue
            label = ""
            if not out:
                label = "closed"
            elif rise < 0 and not back:
                label = "drop"
            elif rise:
                label = climb_label(rise)
            elif ground.zones[start].height != ground.zones[end].height:
                label = "stairs"
            yield Link(index[start], index[end], label, one_way=out != back, closed=not out)
