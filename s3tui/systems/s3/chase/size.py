"""How much work a chase would give the solver, to within a few times, without trying it."""

from math import comb, inf, prod
from statistics import fmean

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.systems import open_activity
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.running import enter_fight
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.declaration import stunt_funds
from s3tui.systems.s3.fighters import Sheet

_WORK_PER_ROUND = 8
_MOST_RUNNERS = 8
"""A chase with more runners than this is taken to be too large to solve."""


def chase_size(course: ChaseCourse, state: ChaseState) -> float:
    """An estimate of the solver's work from this state, with any fight that follows."""
    runners = course.runners(state, "heroes") + course.runners(state, "foes")
    if len(runners) > _MOST_RUNNERS:
        return inf
    stretches = max(1, len(course.scenario.route) - state.round + 1)
    pool = max((pool for who in runners for pool in course.sheets[who].skills.values()), default=1)
    size = _WORK_PER_ROUND * stretches * (1 + len(course.mounts)) * max(1.0, pool / 8) ** 2
    size *= max(1.0, (course.scenario.gone - 1) / 2)
    size *= fmean(1 + len(stretch.ways) for stretch in course.scenario.route) ** 2
    size *= prod(_stunt_ways(course, state, who) for who in runners)
    if course.scenario.fight:
        scenario, carried = enter_fight(course, replace(state, lead=CAUGHT))
        fight = open_activity(scenario)
        size += fight.solver_work(fight.start(carried)) or 0
    return size


def stunts_in_hand(course: ChaseCourse, state: ChaseState, who: int) -> int:
    """How many stunts a runner can pay for and is likely to have time for."""
    return min(
        3, _trick_count(course, course.sheets[who]), stunt_funds(state.bodies[who], course.rules)
    )


def _stunt_ways(course: ChaseCourse, state: ChaseState, who: int) -> float:
    """The factor by which a runner's stunts multiply the number of positions."""
    tricks, funds = (
        min(30, _trick_count(course, course.sheets[who])),
        stunt_funds(state.bodies[who], course.rules),
    )
    stunts = sum(comb(tricks, count) for count in range(1, min(tricks, funds) + 1))
    return max(3.0 ** stunts_in_hand(course, state, who), stunts * min(3, funds))


@owned_cache(maxsize=256)
def _trick_count(course: ChaseCourse, sheet: Sheet) -> int:
    """How many tricks the runner has the skill for, anywhere on the route."""
    at_hand = [trick for stretch in course.scenario.route for trick in stretch.tricks]
    at_hand += [trick for mount in course.mounts.values() for trick in mount.tricks]
    return sum(trick.skill in sheet.skills for trick in (*sheet.tricks, *at_hand))
