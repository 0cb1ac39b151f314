"""A scene as a policy is shown it."""

from s3tui.engine.view import View
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.state import State
from s3tui.systems.water_margin.view import person_view


def scene_view(scene: Setting, state: State, actor: int) -> View:
    """Returns the scene as a policy sees it: the cast, and the rounds so far."""
    cast = range(len(scene.cast))
    return View(
        system=scene.scenario.system,
        kind=scene.scenario.kind,
        actor=actor,
        fighters=tuple(person_view(scene.named(who), scene.person(state, who)) for who in cast),
        round=state.rounds,
    )
