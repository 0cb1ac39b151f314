"""The stretches of a chase, and how its runners stand."""

from typing import NamedTuple

from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.spec import Pursuit
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.chase.terms import way_terms
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.s3.description.fighters import Rule
from s3tui.ui.s3.words import ailments


class StretchDescription(NamedTuple):
    """What one round of a chase offers the runners."""

    name: str
    scenery: str
    """The kind of place in a word or two, or empty."""
    skills: list[str]
    mount: str
    """Words for the mount that waits there, or empty."""
    tricks: list[tuple[str, str]]
    """Each trick's name and its skill."""
    ways: dict[str, Rule]
    """The ways that have a stake, by ID."""


def chase_goal(chase: Pursuit) -> str:
    """What the heroes must do, and the Leads at which the chase ends."""
    aim = "get away" if chase.quarry == "heroes" else "run them down"
    return f"the heroes must {aim}. Caught at Lead {CAUGHT}, gone at {chase.gone}."


def describe_stretch(course: ChaseCourse, number: int) -> StretchDescription:
    """The stretch that is run in the round with this number."""
    stretch = course.stretch(number)
    return StretchDescription(
        name=stretch.name,
        scenery=(course.scenario.scenery_of(stretch) or "").replace("_", " "),
        skills=[skill_name(skill) for skill in stretch.skills],
        mount=f"{stretch.mount.name} waits here" if stretch.mount else "",
        tricks=[(trick.name, skill_name(trick.skill)) for trick in stretch.tricks],
        ways={way.id: Rule(way.name, way_terms(way)) for way in stretch.ways},
    )


def describe_route(course: ChaseCourse) -> list[StretchDescription]:
    """Every stretch of the chase, in order."""
    count = len(course.scenario.route)
    return [describe_stretch(course, number) for number in range(1, count + 1)]


def runner_notes(course: ChaseCourse, state: ChaseState, who: int) -> list[str]:
    """A runner's ailments, their mount, and any bonus that their side carries into this roll."""
    notes = ailments(state.bodies[who])
    if mount := course.mount(state, who):
        notes.append(mount.name)
    if carry := state.carry[course.sheets[who].side != course.scenario.quarry]:
        notes.append(f"this roll {carry:+}")
    return notes
