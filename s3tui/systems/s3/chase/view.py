"""A chase as a policy is shown it."""

from msgspec.structs import replace

from s3tui.engine.view import Objective, View
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.view import declared_view, fighter_view


def chase_view(course: ChaseCourse, state: ChaseState, actor: int) -> View:
    """Returns a policy's view of a chase: the runners, objective, declarations and lead."""
    scenario = course.scenario
    runners = (
        fighter_view(who, sheet, state.bodies[who], course.tricks(state, who))
        for who, sheet in enumerate(course.sheets)
    )
    return View(
        system=scenario.system,
        kind=scenario.kind,
        actor=actor,
        fighters=tuple(replace(each, mount=state.mounts[each.index]) for each in runners),
        round=state.round,
        objective=Objective(
            kind="escape" if scenario.quarry == "heroes" else "catch",
            rounds=None if scenario.finish is None else len(scenario.route),
        ),
        declared=declared_view(state.declared),
        lead=state.lead,
    )
