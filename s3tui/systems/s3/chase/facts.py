"""What a chase adds to the balance report."""

from collections.abc import Iterator

from s3tui.engine.facts import Fact, Topic, Transcript
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.events import Ran, TookWay
from s3tui.systems.s3.facts import Throws

WAYS = Topic("ways", "Ways", "How often a runner who takes each gains ground in that round.")


def facts(course: ChaseCourse, played: Transcript) -> Iterator[Fact]:
    """The balance report's facts about the ways, tricks, risks and comeback of one chase."""
    throws = Throws(course)
    taken: dict[int, str] = {}
    for event in throws.events(played):
        if isinstance(event, TookWay) and (way := course.way(event.round, event.way)):
            taken[event.who] = way.name
        elif isinstance(event, Ran):
            gain = event.lead - event.before
            for who, gained in ((event.quarry, gain > 0), (event.pursuer, gain < 0)):
                yield from throws.settled(who, "run", gained)
                if name := taken.pop(who, ""):
                    yield Fact(WAYS, f"{course.sheets[who].side.title()}: {name}", gained)
    runs = (event for step in played.steps if step.goes_on for event in step.events)
    first = next((ran for ran in runs if isinstance(ran, Ran) and ran.lead != ran.before), None)
    if first and not played.linked:
        behind = first.pursuer if first.lead > first.before else first.quarry
        yield played.comeback(course.sheets[behind].side)
