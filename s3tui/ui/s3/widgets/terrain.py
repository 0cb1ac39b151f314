"""A fight's ground and objective in words."""

from collections import Counter

from textual.content import Content

from s3tui.engine.text import counted
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.fighters import sources_of
from s3tui.systems.s3.gear import Trick, Weapon
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.s3.omens import omens
from s3tui.ui.s3.widgets.fighters import dossier, effect_rows
from s3tui.ui.s3.words import ON_GROUND, conditions, goal, nature, passage
from s3tui.ui.text import BRASS, EMBER, FAINT, JADE, STEAM, clip, joined, line, plain, spread

Feature = tuple[str, str]
_EXITS = {"both": "exit", "heroes": "your exit", "foes": "foes' exit"}
_FATES = {
    "waiting": "to come",
    "dragged": "out",
    "spared": "down",
    "killed": "down",
    "yielded": "surrendered",
}


def features(zone: Zone, terse: bool = False) -> list[Feature]:
    """Each with its style, those that can decide a fight first."""
    found = []
    if zone.exit in _EXITS:
        found.append((_EXITS[zone.exit], JADE))
    if zone.edge:
        found.append(("edge" if terse else f"edge: {zone.edge}", EMBER))
    if zone.hazard:
        found.append((f"{'hazard' if terse else zone.hazard.name} {zone.hazard.damage}", EMBER))
    marks = {
        f"cover {zone.cover}": zone.cover,
        "water": zone.water,
        "hiding": zone.distraction,
        "enclosed": zone.enclosed,
    }
    found += [(word, STEAM) for word, present in marks.items() if present]
    props = [prop.name for prop in (*zone.tricks, *zone.weapons)]
    props += [effect_text(effect) for effect in zone.effects]
    if terse:
        return found + [("✦" * len(props), BRASS)] * bool(props)
    return found + [(f"✦ {name}", BRASS) for name in props]


def feature_signs(zone: Zone) -> Content:
    """The features in a cell or two each. Water, edges and exits are drawn in the walls too."""
    signs = [
        ("→" * (zone.exit != "none"), JADE),
        ("┊" * bool(zone.edge), EMBER),
        (f"▴{zone.hazard.damage}" if zone.hazard else "", EMBER),
        (f"▙{zone.cover}" * bool(zone.cover), STEAM),
        ("≈" * zone.water, STEAM),
        ("░" * zone.distraction, STEAM),
        ("✦" * bool(zone.tricks or zone.weapons or zone.effects), BRASS),
    ]
    return joined(" ", (sign for sign in signs if sign[0]))


def heading(zone: Zone, style: str = BRASS) -> Content:
    height = f"▲{zone.height} " * bool(zone.height)
    return line((height, f"bold {STEAM}"), (zone.name, f"bold {style}"))


def link_sign(rise: int) -> str:
    return "↑" if rise > 0 else "↓" if rise < 0 else "↔"


def standings(field: Field, state: FightState, width: int, omen: Content | None = None) -> Content:
    """The objective, and what is coming or else how each side has fared."""
    counts = []
    for side, members in field.sides.items():
        fates = Counter(_FATES.get(s := state.spots[who].status, s) for who in members)
        up = fates.pop("up", 0)
        rest = "".join(f", {count} {fate}" for fate, count in fates.items())
        counts.append(f"{counted(up, 'hero' if side == 'heroes' else 'foe', side)}{rest}")
    aim = line((" Goal ", FAINT), goal(field, state))
    room = width - aim.cell_length - 2
    if omen and room > 16:
        return spread(aim, clip(omen, room), width)
    tally = " · ".join(counts) + " "
    return spread(aim, (tally if len(tally) <= room else "", FAINT), width)


def survey(field: Field, state: FightState) -> list[Content]:
    ground = field.ground(state)
    zones = ground.zones
    rows = [line(("Goal  ", f"bold {BRASS}"), goal(field, state))]
    rows += [plain(" ".join(field.scenario.briefing.split()), FAINT)] * bool(
        field.scenario.briefing
    )
    for omen in omens(field, state):
        rows.append(line((f"{omen.when}  ", f"bold {EMBER}"), omen.what))
    alike: dict[object, list[int]] = {}
    for who, sheet in enumerate(field.sheets):
        marks = tuple(conditions(field, state, who))
        alike.setdefault((id(sheet.role), state.bodies[who], state.spots[who], marks), []).append(
            who
        )
    for who, *others in alike.values():
        spot, sheet, mount = state.spots[who], field.sheets[who], field.mount(state, who)
        where = mount.name if mount else zones[spot.zone].name
        notes = [where, *conditions(field, state, who), *nature(field, state, who)]
        if spot.status not in ON_GROUND:
            notes = ["yet to come" if spot.status == "waiting" else spot.status]
        title = sheet.name + f" and {len(others)} alike" * bool(others)
        rows += dossier(sheet, state.bodies[who], field.rules, title, notes)
        gear = [each for each in sources_of(sheet.role) if not isinstance(each, Trait)]
        rows += effect_rows([*(field.powers.traits[mark.id] for mark in spot.traits), *gear])
    if field.scenario.untrained:
        rows += [Content(), plain("Open to any hero with the skill, for 1 Breath more", BRASS)]
        rows += effect_rows(field.scenario.untrained)
    for zone in zones.values():
        rows += [Content(), line(heading(zone), (f"  area: {zone.area}" * bool(zone.area), FAINT))]
        ways = [
            f"{link_sign(rise)}{abs(rise) or ''} {zones[to].name}{passage(ground, zone.id, to)}"
            for to, rise in field.links[zone.id].items()
        ]
        traits = [feature for feature in features(zone) if feature[1] != BRASS]
        things: list[Trick | Weapon] = [*zone.tricks, *zone.weapons]
        props = [f"✦ {thing.name} ({skill_name(thing.skill)})" for thing in things]
        parts = (plain(zone.description, FAINT), joined(" · ", traits), joined(", ", ways))
        rows += [part.pad_left(2) for part in (*parts, plain(", ".join(props), BRASS)) if part]
        rows += effect_rows([zone, *zone.weapons])
    return rows
