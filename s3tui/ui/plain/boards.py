"""The state of any activity in sentences."""

from collections.abc import Iterable, Iterator

from s3tui.engine.display import Board
from s3tui.engine.text import counted
from s3tui.play.position import Position
from s3tui.systems.s3.body import Body, fresh
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.chase.terms import finish_terms, way_terms
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import purse, skill_label
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Item, Talent
from s3tui.systems.s3.gear_text import effects, trick_in_brief, weapon_in_brief
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.variants import Variants
from s3tui.ui.s3.omens import omens
from s3tui.ui.s3.words import ON_GROUND, ailments, conditions, goal, nature, passage, threat_text

_EXITS = {"both": "an exit", "heroes": "your exit", "foes": "the foes' exit"}
_SIDES = {"heroes": "hero", "foes": "foe"}


def standing(position: Position) -> list[str]:
    """What a glance at the screen would tell."""
    activity, state = position.activity, position.state
    if isinstance(activity, Field):
        return list(_fight(activity, state, position.ask.actor if position.ask else None))
    if isinstance(activity, Course):
        return list(_chase(activity, state))
    return list(_board(activity.board(state)))


def ground(position: Position) -> list[str]:
    """The zones of a fight, or the route of a chase."""
    activity = position.activity
    if isinstance(activity, Field):
        return [_zone(activity, position.state, zone) for zone in activity.zones(position.state)]
    if isinstance(activity, Course):
        return [_stretch(activity, n + 1) for n in range(len(activity.scenario.route))]
    return []


def sheets(position: Position) -> list[str]:
    """Each kind of fighter once, and what their traits do."""
    activity = position.activity
    if not isinstance(activity, Field | Course):
        return []
    lines = list(dict.fromkeys(map(_sheet, activity.sheets)))
    if isinstance(activity, Field):
        held = (mark.id for spot in position.state.spots for mark in spot.traits)
        for trait in (activity.powers.traits[key] for key in dict.fromkeys(held)):
            lines.append(_sentence(trait.name, [source_text(trait) or trait.description]))
        for talent in activity.scenario.untrained:
            lines.append(_sentence(f"{talent.name}, for 1 Breath more", [effects(talent)]))
    return lines


def _sentence(subject: str, facts: Iterable[str], between: str = ", ") -> str:
    told = between.join(filter(None, facts))
    return (f"{subject}: {told}" if told else subject).removesuffix(".") + "."


def _board(board: Board) -> Iterator[str]:
    yield from filter(None, (board.headline, " ".join(board.prose.split())))
    for panel in board.panels:
        yield from [f"{panel.title}:"] * bool(panel.cards)
        for card in panel.cards:
            tracks = [f"{t.label} {t.value}" + f" of {t.most}" * bool(t.most) for t in card.tracks]
            title = card.title + ", foe" * (card.side == "foes")
            yield _sentence(title, ["out" * card.out, *tracks, *card.notes])


def _vitals(sheet: Sheet, body: Body, rules: Variants) -> list[str]:
    funds = purse(fresh(sheet), rules) or purse(body, rules)
    return [
        f"Fortitude {body.fortitude} of {sheet.fortitude}",
        f"{rules.stunt_cost.title()} {purse(body, rules)}" * bool(funds),
        f"Adrenaline {body.adrenaline}" * bool(body.adrenaline),
    ]


def _fight(field: Field, state: FightState, actor: int | None) -> Iterator[str]:
    yield f"Round {state.round}"
    yield f"Goal: {goal(field, state)}."
    zones = field.zones(state)
    alike: dict[tuple[int, str, tuple[str, ...]], list[str]] = {}
    for who, sheet in enumerate(field.sheets):
        spot, mount = state.spots[who], field.mount(state, who)
        if spot.status not in ON_GROUND:
            continue
        facts = [f"at {zones[spot.zone].name}" * (len(zones) > 1)]
        if field.mounted:
            facts = [f"on {mount.name}" if mount else "", f"place {spot.place} on the road"]
        facts += _vitals(sheet, state.bodies[who], field.rules)
        facts += [*nature(field, state, who), *conditions(field, state, who)]
        facts += [
            threat_text(field, state, who),
            "has acted" * (who in state.acted and who != actor),
        ]
        side = f", {_SIDES[sheet.side]}" * (spot.status == "up")
        alike.setdefault((id(sheet.role), side, tuple(facts)), []).append(sheet.name)
    for (_, side, told), (first, *rest) in alike.items():
        yield _sentence(first + f" and {len(rest)} alike" * bool(rest) + side, told)
    for omen in omens(field, state):
        yield _sentence(f"To come. {omen.when}", [omen.what])


def _zone(field: Field, state: FightState, key: str) -> str:
    terrain = field.ground(state)
    zone = terrain.zones[key]
    facts = [
        f"{counted(zone.height, 'story', 'stories')} up" * bool(zone.height),
        _EXITS.get(zone.exit, ""),
        f"an edge, {zone.edge}" * bool(zone.edge),
        f"hazard, {zone.hazard.name} {zone.hazard.damage}" if zone.hazard else "",
        f"cover {zone.cover}" * bool(zone.cover),
        "water" * zone.water,
        "somewhere to hide" * zone.distraction,
        "enclosed" * zone.enclosed,
        *(f"{trick.name} ({skill_name(trick.skill)})" for trick in zone.tricks),
        *map(weapon_in_brief, zone.weapons),
        source_text(zone),
    ]
    ways = [
        terrain.zones[to].name
        + f" ({'climb' if rise > 0 else 'drop'} {abs(rise)})" * bool(rise)
        + passage(terrain, key, to)
        for to, rise in field.links[key].items()
    ]
    return _sentence(zone.name, [*facts, f"leads to {', '.join(ways)}" * bool(ways)], "; ")


def _chase(course: Course, state: ChaseState) -> Iterator[str]:
    chase = course.scenario
    aim = "Get away" if chase.quarry == "heroes" else "Run them down"
    yield f"Goal: {aim}. Lead {state.lead}: caught at 0, gone at {chase.gone}."
    if chase.finish:
        yield _sentence(finish_terms(chase), ())
    yield _stretch(course, max(1, state.round))
    for who, (sheet, body) in enumerate(zip(course.sheets, state.bodies, strict=True)):
        mount, carry = course.mount(state, who), state.carry[sheet.side != chase.quarry]
        facts = [f"on {mount.name}" if mount else "", *_vitals(sheet, body, course.rules)]
        facts += [*ailments(body), f"{carry:+} to the next roll" * bool(carry)]
        yield _sentence(f"{sheet.name}, {_SIDES[sheet.side]}", ["down"] if body.down else facts)


def _stretch(course: Course, number: int) -> str:
    stretch = course.stretch(number)
    facts = [", ".join(map(skill_name, stretch.skills)), *map(trick_in_brief, stretch.tricks)]
    facts += [f"{stretch.mount.name} waits here"] if stretch.mount else []
    facts += [f"{way.name} ({way_terms(way)})" for way in stretch.ways]
    return _sentence(f"Stretch {number}, {stretch.name}", facts, "; ")


def _sheet(sheet: Sheet) -> str:
    fighter = sheet.fighter
    facts = [
        ", ".join(skill_label(sheet, skill) for skill in sheet.skills),
        f"armor {sheet.protection()}" * bool(sheet.protection()),
        *map(weapon_in_brief, sheet.weapons),
        *map(trick_in_brief, sheet.tricks),
    ]
    for gear in filter(None, (*sheet.weapons, fighter.armor)):
        facts += [f"{gear.name} ({source_text(gear)})"] * bool(gear.effects)
    perks: list[Item | Talent] = [*fighter.items, *fighter.talents]
    for perk in perks:
        facts.append(perk.name + f" ({effects(perk)})" * bool(effects(perk)))
    return _sentence(sheet.role.name or fighter.name, facts, "; ")
