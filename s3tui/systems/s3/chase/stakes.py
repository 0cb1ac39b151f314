"""What a round of a chase may come to, for a preview to put chances on."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.figures import Toll
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.events import Ran, RouteEnded, WayTried
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState

_NEAR = 2
"""Leads further off than this share a grade, so that five rows hold the odds of any track."""


def stakes(course: ChaseCourse, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """The results that a preview counts in these events, graded from the side's view."""
    gone = course.scenario.gone
    ends = {CAUGHT: "Caught", gone: "Gone"}
    order = -1 if side == course.scenario.quarry else 1
    finish = next((event for event in events if isinstance(event, RouteEnded)), None)
    for event in events:
        if isinstance(event, Ran) and finish:
            yield Stake(ends[finish.lead], tuple(ends.values())[::order])
        elif isinstance(event, Ran):
            low, high = max(CAUGHT, event.before - _NEAR), min(gone, event.before + _NEAR)
            names = {lead: f"Lead {lead}" for lead in range(low, high + 1)}
            names |= {low: ends.get(low, f"Lead ≤{low}"), high: ends.get(high, f"Lead ≥{high}")}
            yield Stake(names[max(low, min(high, event.lead))], tuple(names.values())[::order])
            if event.lead in ends and event.lead not in names:
                yield Stake(ends[event.lead].lower())
        elif isinstance(event, WayTried) and course.sheets[event.who].side == side:
            way = course.way(event.round, event.way)
            if way and way.need and event.made:
                yield Stake(f"you roll {way.need}+")


def toll(course: ChaseCourse, state: ChaseState, events: Sequence[Event], side: Side) -> Toll:
    """Returns the share of the track that the side gains in these events, as their worth."""
    gain = sum(event.lead - event.before for event in events if isinstance(event, Ran | RouteEnded))
    share = gain / (course.scenario.gone - CAUGHT)
    return Toll(worth=share if side == course.scenario.quarry else -share)
