"""The stat blocks of the Water Margin's characters, tasks, scenes and chases."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from s3tui.engine.blocks import Figure, Row, Section, StatBlock, facts
from s3tui.engine.entries import Entry
from s3tui.engine.text import single_spaced
from s3tui.systems.blocks import (
    boxes,
    rule_block,
    rule_row,
    scenario_block,
    sheet_block,
    team,
    told,
)
from s3tui.systems.water_margin.characters import Character, titled
from s3tui.systems.water_margin.chase import text as chase_text
from s3tui.systems.water_margin.chase.activity import Chase
from s3tui.systems.water_margin.chase.spec import STEEDS, Course, Route, Runner
from s3tui.systems.water_margin.presets import task_rule
from s3tui.systems.water_margin.scene import deed_text, spec
from s3tui.systems.water_margin.scene.activity import Scene
from s3tui.systems.water_margin.tasks import Task, time_in_words
from s3tui.systems.water_margin.text import bonuses_in_words
from s3tui.systems.water_margin.vitals import CharacterState
from s3tui.systems.water_margin.vocabulary import VOCABULARY

_ENDINGS = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}


def stat_block(entry: Entry) -> StatBlock | None:
    """Returns the block of one of the system's entries."""
    match entry:
        case Character():
            return _character(entry)
        case Task():
            return rule_block(entry, "task", task_rule(entry))
        case spec.Gait() | spec.Poison() | spec.Disease():
            rule = f"{deed_text.figures_of(entry)}."
            return rule_block(entry, type(entry).__name__.lower(), rule[0].upper() + rule[1:])
        case spec.Script():
            return _scene(Scene(entry))
        case Course():
            return _chase(Chase(entry))
    return None


def _character(sheet: Character) -> StatBlock:
    """Returns a character's block, with boxes for body and energy, and blanks for what varies."""
    figures = {
        "Body": sheet.body,
        "Energy": sheet.energy,
        "Motivation": sheet.motivation,
        "Bad joss": sheet.bad_joss,
        "Respect": sheet.respect,
    }
    terms = {
        "": " · ".join(f"{name} {value}" for name, value in figures.items() if value),
        "Bonuses": ", ".join(bonuses_in_words(CharacterState.fresh(sheet))) or "none",
        "Occupation": ", ".join(map(titled, sheet.occupation)),
        "Talismans": ", ".join(f"{n} for {purpose}" for purpose, n in sheet.talismans.items()),
        "Hero": "leaps and falls by the power level" if sheet.hero else "",
    }
    tracks = [boxes("Body", sheet.body), boxes("Energy", sheet.energy)]
    tracks += [boxes("Motivation", 0), boxes("Fatigue", 0)]
    return sheet_block(sheet, facts(terms), tracks)


def _tasks(tasks: Iterable[Task]) -> Section:
    """Returns a section with the rule of each task, once."""
    return Section("Tasks", tuple(dict.fromkeys(rule_row(task, task_rule(task)) for task in tasks)))


def _scene(scene: Scene) -> StatBlock:
    """Returns a scene's block: its numbered steps, the tasks that they roll, and its cast."""
    script = scene.scenario
    terms = {
        "Deadline": time_in_words(script.deadline.length),
        "Power level": str(script.power),
        "Too late": script.too_late,
        "Death": script.death,
        "Chances": f"They are for {script.hero.name} as the scene starts, before any effort.",
    }
    numbers = {key: number for number, key in enumerate(script.steps, 1)}
    steps = []
    for key, step in script.steps.items():
        ways = tuple(_way(scene, way, numbers) for way in step.ways)
        ending = "" if step.score is None else _ENDINGS.get(step.score, f"scores {step.score:g}")
        steps.append(Row(f"{numbers[key]}. {step.name}", single_spaced(step.text), ending, ways))
    hero, *others = ((one.name, _character(one)) for one in scene.characters)
    sections = (
        team("Hero", [hero]),
        Section("Steps", tuple(steps)),
        _tasks(_rolled(script)),
        team("Others", others),
    )
    block = scenario_block(script, told(terms), sections, VOCABULARY)
    return replace(block, figures=(Figure(script.name, (boxes("Time spent", 0),)),))


def _rolled(script: spec.Script) -> Iterator[Task]:
    """Yields the task of each roll that a scene can call for."""
    for deed in (deed for step in script.steps.values() for way in step.ways for deed in way.does):
        if isinstance(deed, spec.Attempt):
            yield from (action.task for action in (deed, *deed.also))
        elif isinstance(deed, spec.Contest):
            yield deed.task


def _way(scene: Scene, way: spec.Way, numbers: dict[str, int]) -> Row:
    """Returns a way's row: its deeds, and under them where success and failure lead."""

    def onward(prose: str, step: str) -> str:
        return f"{prose} Go to {numbers[step]}." if step else f"{prose} Choose again."

    results = {"Then": onward(way.success, way.then)}
    if way.failure or way.otherwise or any(map(deed_text.can_fail, way.does)):
        results = {"Success": results["Then"], "Failure": onward(way.failure, way.otherwise)}
    deeds = "; ".join(deed_text.deed_in_words(scene, deed) for deed in way.does)
    return Row(way.name, deeds, ", ".join(deed_text.way_terms(way)), told(results))


def _chase(chase: Chase) -> StatBlock:
    """Returns a chase's block: its legs, the tasks that cover them, and both runners."""
    course = chase.scenario
    terms = {
        "Goal": chase_text.board(chase, chase.start()).goal,
        "Quarry": f"{chase.names[chase.quarry]}, at a separation of {course.separation}",
        "Shout": f"{course.shout.name}, and then the pace at −2" if course.shout else "",
        "Caught": course.caught,
        "Escaped": course.escaped,
    }
    legs = (
        Row(f"{number}. {leg.name}", single_spaced(leg.text), rows=tuple(map(_route, leg.routes)))
        for number, leg in enumerate(course.legs, 1)
    )
    paces = [pace for leg in course.legs for route in leg.routes for pace in route.paces]
    sections = (
        Section("Legs", tuple(legs)),
        _tasks([*paces, course.shout] if course.shout else paces),
        team("Runners", map(_runner, chase.runners)),
    )
    block = scenario_block(course, told(terms), sections, VOCABULARY)
    return replace(block, figures=(Figure(course.name, (boxes("Separation", course.escape),)),))


def _route(route: Route) -> Row:
    """Returns a route's row, with the paces that cover it."""
    ground = f"{route.modifier:+} to both chances" if route.modifier else ""
    return Row(route.name, " or ".join(pace.name for pace in route.paces), ground)


def _runner(runner: Runner) -> tuple[str, StatBlock]:
    """Returns a runner's name and block, with any steed that is not average."""
    block, bonus = _character(runner.character), STEEDS[runner.steed]
    steed = facts({"Steed": f"{runner.steed}, {bonus:+} to Riding" if bonus else ""})
    return block.title, replace(block, rows=(*block.rows, *steed))
