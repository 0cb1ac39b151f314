"""What a chase adds to the balance report."""

from collections.abc import Iterator

from s3tui.engine.facts import Fact, Transcript
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.events import Ran
from s3tui.systems.s3.facts import Throws


def facts(course: Course, played: Transcript) -> Iterator[Fact]:
    throws = Throws(course)
    for event in throws.events(played):
        if isinstance(event, Ran):
            yield from throws.settled(event.quarry, "run", event.lead > event.before)
            yield from throws.settled(event.pursuer, "run", event.lead < event.before)
    runs = (event for step in played.steps if step.goes_on for event in step.events)
    first = next((ran for ran in runs if isinstance(ran, Ran) and ran.lead != ran.before), None)
    if first and not played.linked:
        behind = first.pursuer if first.lead > first.before else first.quarry
        yield played.comeback(course.sheets[behind].side)
