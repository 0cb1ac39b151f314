"""A chase as a policy is shown it."""

from s3tui.engine.view import Objective, View
from s3tui.systems.water_margin.chase.setting import Setting
from s3tui.systems.water_margin.chase.state import State
from s3tui.systems.water_margin.view import person_view


def chase_view(chase: Setting, state: State, actor: int) -> View:
    """Returns the chase as a policy sees it, with legs as rounds and the separation as lead."""
    course = chase.scenario
    return View(
        system=course.system,
        kind=course.kind,
        actor=actor,
        fighters=tuple(person_view(chase.named(who), chase.person(state, who)) for who in (0, 1)),
        round=state.leg + 1,
        objective=Objective(kind="catch" if chase.quarry else "escape", rounds=len(course.legs)),
        lead=state.separation,
    )
