"""The stat blocks of Shock's characters, gear, fights and races."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from s3tui.engine.blocks import Row, Section, StatBlock, facts
from s3tui.engine.entries import Entry
from s3tui.systems.blocks import (
    boxes,
    rule_block,
    rule_row,
    scenario_block,
    sheet_block,
    team,
    told,
)
from s3tui.systems.cast import listed
from s3tui.systems.shock.body import FATAL_WOUNDS, Body
from s3tui.systems.shock.characters import SKILLS, Armor, Character, Mount, Weapon
from s3tui.systems.shock.fight import text as fight_text
from s3tui.systems.shock.fight.activity import Fight
from s3tui.systems.shock.fight.spec import Brawl
from s3tui.systems.shock.fight.teaching import weapon_rules
from s3tui.systems.shock.race.activity import Race
from s3tui.systems.shock.race.spec import Course
from s3tui.systems.shock.race.teaching import hurdle_rule, mount_rule, running_rule
from s3tui.systems.shock.setting import Setting, shock_track, wound_track
from s3tui.systems.shock.vocabulary import VOCABULARY


def stat_block(entry: Entry) -> StatBlock | None:
    """Returns the block of one of the system's entries."""
    match entry:
        case Character():
            return _character(entry)
        case Weapon() | Armor() | Mount():
            return rule_block(entry, type(entry).__name__.lower(), _gear_rule(entry))
        case Brawl():
            return _fight(Fight(entry))
        case Course():
            return _race(Race(entry))
    return None


def _gear_rule(gear: Weapon | Armor | Mount) -> str:
    """Returns what a weapon, an armor or a mount does."""
    if isinstance(gear, Weapon):
        return " ".join(weapon_rules(gear))
    if isinstance(gear, Mount):
        return mount_rule(gear)
    weight = " Its wearer is Encumbered." if gear.cumbersome else ""
    return f"Armor that adds {gear.protection} to Toughness.{weight}"


def _thresholds(worsening: Iterable[Body]) -> str:
    """Returns the place in a row of ever worse bodies at which each condition begins."""
    first: dict[str, int] = {}
    for points, body in enumerate(worsening):
        for condition in body.conditions:
            first.setdefault(condition, points)
    return ", ".join(f"{condition} at {points}" for condition, points in first.items())


def _character(sheet: Character) -> StatBlock:
    """Returns a character's block, with boxes for Wounds and Shock, and for a mount's Shock."""
    body = sheet.body()
    skills = [f"{name.title()} {level}" for name in SKILLS if (level := getattr(sheet, name))]
    figures = {
        "": f"Endurance {body.endurance} · Toughness {sheet.toughness} · Strength {sheet.strength}",
        "Skills": ", ".join(skills) or "none",
        "Shock": _thresholds(replace(body, shock=n) for n in range(3 * sheet.endurance + 2)),
        "Wounds": _thresholds(replace(body, wounds=n) for n in range(FATAL_WOUNDS + 1)),
        "On foot": running_rule(sheet),
        "Load": f"{sheet.load} kg" if sheet.load else "",
        "Starts": "Encumbered" if body.encumbered else "",
    }
    gear = [one for one in (*sheet.weapons, sheet.armor, sheet.mount) if one]
    rows = (*facts(figures), *(rule_row(one, _gear_rule(one)) for one in gear))
    tracks = [boxes("Wounds", wound_track(body).most), boxes("Shock", shock_track(body).most)]
    if sheet.mount:
        tracks.append(boxes("Mount's Shock", shock_track(Body(sheet.mount.endurance)).most))
    return sheet_block(sheet, rows, tracks)


def _side(setting: Setting[Any, Any], title: str, members: range) -> Section:
    """Returns a section with the blocks of these characters."""
    return team(title, ((setting.names[who], _character(setting.sheets[who])) for who in members))


def _fight(fight: Fight) -> StatBlock:
    """Returns a fight's block: its goal, circumstances and sides."""
    brawl = fight.scenario
    terms = {
        "Goal": fight_text.board(fight, fight.start()).goal,
        "Draw": f"after {brawl.rounds} rounds",
        "Surprised": f"the {brawl.surprised}" if brawl.surprised else "",
        "Stymied": f"{listed(brawl.stymied)} attacks" if brawl.stymied else "",
        "Between the fights": f"{brawl.interlude} The heroes' Shock clears." if brawl.later else "",
    }
    sections = (
        _side(fight, "Heroes", fight.heroes),
        _side(fight, "Foes", fight.foes),
        _side(fight, "Foes of the second fight", range(fight.foes.stop, len(fight.sheets))),
    )
    return scenario_block(brawl, told(terms), sections, VOCABULARY, ("attack", "round"))


def _race(race: Race) -> StatBlock:
    """Returns a race's block: its length, hurdles and runners."""
    course = race.scenario
    terms = {
        "Goal": f"Be first to cover {course.distance} m.",
        "Draw": f"after {course.rounds} rounds",
    }
    sections = (
        Section("Hurdles", tuple(Row(one.name, hurdle_rule(one)) for one in course.hurdles)),
        _side(race, "Heroes", race.heroes),
        _side(race, "Rivals", race.foes),
    )
    return scenario_block(course, facts(terms), sections, VOCABULARY, ("pace", "round"))
