"""The stat blocks of Steamfunkateers' characters, weapons, ploys and conflicts."""

from msgspec.structs import replace

from s3tui.engine.blocks import Figure, Link, Map, Place, Row, Section, StatBlock, facts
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
from s3tui.systems.steamfunk import teaching, text
from s3tui.systems.steamfunk.activity import Conflict
from s3tui.systems.steamfunk.characters import Character, Weapon
from s3tui.systems.steamfunk.spec import GM_DICE, Ploy, Scene
from s3tui.systems.steamfunk.vocabulary import VOCABULARY

_PLACED = {"foe": "a foe", "self": "oneself", "zone": "a zone"}


def stat_block(entry: Entry) -> StatBlock | None:
    """Returns the block of one of the system's entries."""
    match entry:
        case Character():
            return _character(entry)
        case Weapon():
            return rule_block(entry, "weapon", teaching.weapon_rule(entry))
        case Ploy():
            return rule_block(entry, "ploy", _ploy(entry))
        case Scene():
            return _conflict(Conflict(entry))
    return None


def _ploy(ploy: Ploy) -> str:
    """Returns how a ploy is made, what it sticks to, and its rule."""
    return f"{ploy.deed}, to put it on {_PLACED[ploy.on]}. {teaching.ploy_rule(ploy)}"


def _character(sheet: Character) -> StatBlock:
    """Returns a character's block, with a box for each condition slot and point of Vigor."""
    skills = f"{teaching.ranks_in_words(sheet.rank)}. Any other rolls 1d."
    if sheet.competent:
        skills = (
            f"Rolls {GM_DICE}d for everything, and 1d more for each competent foe beyond the "
            f"heroes' number. Takes turns at Empathy {sheet.rank('empathy')}."
        )
    figures = {
        "Archetype": (sheet.archetype or "").replace("_", " ").title(),
        "Skills": skills,
        "Vigor": str(sheet.vigor or ""),
        "Condition slots": ", ".join(text.SEVERITIES[: sheet.slots]) or "none, so out if hit",
    }
    rows = (*facts(figures), rule_row(sheet.weapon, teaching.weapon_rule(sheet.weapon)))
    tracks = [boxes("Conditions", sheet.slots) if sheet.slots else boxes("Out", 1)]
    if sheet.vigor:
        tracks.append(boxes("Vigor", sheet.vigor))
    return sheet_block(sheet, rows, tracks)


def _conflict(conflict: Conflict) -> StatBlock:
    """Returns a conflict's block: its goal, map, tasks, ploys and sides."""
    scene, start = conflict.scenario, conflict.start()
    zones = {zone.id: zone.name for zone in scene.zones}

    def side(title: str, members: range) -> Section:
        blocks = []
        for who in members:
            block = _character(conflict.sheets[who])
            place = Row("Starts in", scene.zones[start.figures[who].zone].name)
            blocks.append((conflict.names[who], replace(block, rows=(*block.rows, place))))
        return team(title, blocks)

    board = text.board(conflict, start)
    terms = {
        "Goal": board.goal,
        "Draw": "" if scene.tasks else f"after {scene.rounds} exchanges",
        "Obstacles": board.prose,
        "Between the conflicts": scene.interlude,
    }
    tasks = (Row(task.name, teaching.task_rule(task), zones[task.zone]) for task in scene.tasks)
    sections = (
        Section("Zones", tuple(rule_row(zone, "") for zone in scene.zones if zone.description)),
        Section("Tasks", tuple(tasks)),
        Section("Ploys", tuple(rule_row(ploy, _ploy(ploy)) for ploy in scene.ploys)),
        side("Heroes", conflict.heroes),
        side("Foes", conflict.waves[0]),
        side("Foes of the second conflict", conflict.waves[1]),
    )
    block = scenario_block(scene, told(terms), sections, VOCABULARY, ("action", "defence", "tie"))
    work = [boxes(task.name, task.steps) for task in scene.tasks]
    figures = (Figure(scene.name, (boxes("Exchanges", scene.rounds), *work)),) if work else ()
    return replace(block, map=_map(conflict), figures=figures)


def _map(conflict: Conflict) -> Map:
    """Returns the row of zones, with everyone who starts in each."""
    zones, figures = conflict.scenario.zones, conflict.start().figures
    present = (*conflict.heroes, *conflict.waves[0])
    places = []
    for index, zone in enumerate(zones):
        here = [who for who in present if figures[who].zone == index]
        occupants = tuple((conflict.sides[who], conflict.names[who]) for who in here)
        places.append(Place(zone.name, occupants=occupants))
    links = (
        Link(index, index + 1, "dash" if zone.obstacle else "")
        for index, zone in enumerate(zones[1:])
    )
    return Map(tuple(places), tuple(links))
