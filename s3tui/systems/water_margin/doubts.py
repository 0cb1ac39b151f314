"""The warnings of `pack check`: what loads and plays, but is ignored or can never happen."""

from collections.abc import Iterator

from s3tui.engine.doubts import ignored, under
from s3tui.engine.entries import Fault
from s3tui.systems.water_margin.chase.spec import Course
from s3tui.systems.water_margin.scene.spec import Contest, Gain, Script, Travel, Way


def doubts(table: object) -> Iterator[Fault]:
    """Yields a warning for each part of a pack's table that has no effect or leads nowhere."""
    match table:
        case Contest() if table.style != "bout":
            yield from ignored(table, ["points", "handicap"], "in any contest but a `bout`")
        case Way(does=()):
            yield from ignored(table, ["otherwise", "failure"], "in a way that cannot fail")
        case Travel(miles=0, yards=0):
            yield Fault((), "this goes nowhere; give it `miles` or `yards`")
        case Gain(cups=0, motivation=0):
            yield Fault((), "this gains nothing; give it `cups` or `motivation`")
        case Script():
            yield from _dead_ends(table)
        case Course():
            routes = [route for leg in table.legs for route in leg.routes]
            if all(task.skill != "riding" for route in routes for task in route.paces):
                for key, runner in (("hero", table.hero), ("foe", table.foe)):
                    yield from under((key,), ignored(runner, ["steed"], "where nobody rides"))


def _dead_ends(script: Script) -> Iterator[Fault]:
    """Yields a warning for each step from which no ending can be reached."""
    can_end = [key for key, step in script.steps.items() if step.score is not None]
    for there in can_end:
        for key, step in script.steps.items():
            if key not in can_end and any(there in (way.then, way.otherwise) for way in step.ways):
                can_end.append(key)
    for key in script.steps:
        if key not in can_end:
            yield Fault(("steps", key), f"no way leads from `{key}` to an ending; add a `then`")
