"""A fight's ground and objective in words."""

from collections import Counter

from textual.content import Content

from s3tui.engine.entries import Side
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.grammar import ANYONE_HERE
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.retreat import retreat_terms
from s3tui.ui.s3.description.fight import UNTRAINED_HEADING, describe_fighters
from s3tui.ui.s3.description.fighters import rules_of
from s3tui.ui.s3.description.zones import (
    FIGHT_RULE,
    Feature,
    FeatureKind,
    ShownZone,
    describe_zones,
    features_of,
    fight_rules,
)
from s3tui.ui.s3.omens import omens
from s3tui.ui.s3.widgets.fighters import dossier, rule_rows
from s3tui.ui.s3.words import bonuses, goal, goal_heading
from s3tui.ui.text import BRASS, EMBER, FAINT, JADE, STEAM, clip, joined, line, plain, spread

_STYLES: dict[FeatureKind, str] = {
    "threat": f"bold {EMBER}",
    "mark": BRASS,
    "exit": JADE,
    "edge": EMBER,
    "hazard": EMBER,
}
_SIGNS: dict[FeatureKind, str] = {
    "threat": "⚠",
    "mark": "◇",
    "exit": "→",
    "edge": "┊",
    "hazard": "▴",
    "cover": "▙",
    "water": "≈",
    "hiding": "░",
}
_FATES = {
    "waiting": "to come",
    "dragged": "out",
    "spared": "down",
    "killed": "down",
    "yielded": "surrendered",
}


def _style(feature: Feature) -> str:
    """Returns the colour in which this kind of terrain feature is drawn."""
    return _STYLES.get(feature.kind, STEAM)


def features(zone: Zone, terse: bool = False, names: Names | None = None) -> list[tuple[str, str]]:
    """The zone's features and then its props, each as its words and their style.

    A `ShownZone` has its fight's `names` already.
    """
    names = zone.names if isinstance(zone, ShownZone) else names
    found = [(each.brief if terse else each.text, _style(each)) for each in features_of(zone)]
    props = [prop.name for prop in (*zone.tricks, *zone.weapons)]
    props += [effect_text(effect, owner=ANYONE_HERE, names=names) for effect in zone.effects]
    if terse and props:
        return [*found, ("✦" * len(props), BRASS)]
    return found + [(f"✦ {name}", BRASS) for name in props]


def feature_signs(zone: Zone) -> Content:
    """The zone's features as symbols of a cell or two each."""
    signs = []
    for feature in features_of(zone):
        if sign := _SIGNS.get(feature.kind):
            amount = "" if feature.amount is None else feature.amount
            signs.append((f"{sign}{amount}", _style(feature)))
    if zone.tricks or zone.weapons or zone.effects:
        signs.append(("✦", BRASS))
    return joined(" ", signs)


def heading(zone: Zone, style: str = BRASS) -> Content:
    """The zone's name, after its height if it is raised."""
    height = f"▲{zone.height} " if zone.height else ""
    return line((height, f"bold {STEAM}"), (zone.name, f"bold {style}"))


def link_sign(rise: int) -> str:
    """The arrow for a link that climbs, drops or is level."""
    if not rise:
        return "↔"
    return "↑" if rise > 0 else "↓"


def standings(
    field: Field,
    state: FightState,
    width: int,
    omen: Content | None = None,
    viewer: Side = "heroes",
    ruled: bool = False,
) -> Content:
    """One line with the goal, and the coming event or else a count of each side's fighters.

    With `ruled`, it also says that the fight has a rule, which the glossary explains.
    """
    counts = []
    for side, members in field.sides.items():
        people = [who for who in members if not field.sheets[who].fighter.thing]
        fates = Counter(_FATES.get(s := state.spots[who].status, s) for who in people)
        up = fates.pop("up", 0)
        del fates["absent"]
        rest = "".join(f", {count} {fate}" for fate, count in fates.items())
        counts.append(f"{counted(up, 'hero' if side == 'heroes' else 'foe', side)}{rest}")
    aim = line((f" {goal_heading(viewer)} ", FAINT), goal(field, state))
    if ruled:
        aim = line(aim, (f"  ✦ {FIGHT_RULE}", BRASS))
    room = width - aim.cell_length - 2
    if omen and room > 16:
        return spread(aim, clip(omen, room), width)
    tally = " · ".join(counts) + " "
    return spread(aim, (tally if len(tally) <= room else "", FAINT), width)


def survey(field: Field, state: FightState, viewer: Side = "heroes") -> list[Content]:
    """The whole of a fight for the inspect screen: its goal, events, fighters and zones."""
    rows = [line((f"{goal_heading(viewer)}  ", f"bold {BRASS}"), goal(field, state))]
    rows += [line(("Bonus  ", f"bold {BRASS}"), bonus) for bonus in bonuses(field, state)]
    if field.rules.retreat:
        rows.append(line(("Retreat  ", f"bold {BRASS}"), retreat_terms(field.scenario)))
    if field.scenario.briefing:
        rows.append(plain(" ".join(field.scenario.briefing.split()), FAINT))
    for rule in fight_rules(field):
        rows.append(line((f"{rule.name}  ", f"bold {BRASS}"), rule.text))
    for omen in omens(field, state):
        rows.append(line((f"{omen.when}  ", f"bold {EMBER}"), omen.what))
    for group in describe_fighters(field, state):
        notes = [group.place, *group.conditions, *group.innate_traits]
        if group.absence:
            notes = [group.absence]
        rows += dossier(group.sheet, group.body, field.rules, group.title, notes)
        rows += rule_rows(rules_of(group.sources, group.sheet.side, field.rule_names))
    if field.scenario.untrained:
        rows += [Content(), plain(UNTRAINED_HEADING, BRASS)]
        rows += rule_rows(rules_of(field.scenario.untrained, names=field.rule_names))
    for zone, zone_features, links, props, rules in describe_zones(field, state):
        area = f"  area: {zone.area}" if zone.area else ""
        rows += [Content(), line(heading(zone), (area, FAINT))]
        ways = [
            f"{link_sign(link.rise)}{abs(link.rise) or ''} {link.destination}{link.restriction}"
            for link in links
        ]
        parts = (
            plain(zone.description, FAINT),
            joined(" · ", ((feature.text, _style(feature)) for feature in zone_features)),
            joined(", ", ways),
            plain(", ".join(f"✦ {prop}" for prop in props), BRASS),
        )
        rows += [part.pad_left(2) for part in parts if part]
        rows += rule_rows(rules)
    return rows
