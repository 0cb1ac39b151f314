"""A scene as a policy is shown it."""

from types import MappingProxyType

from msgspec.structs import replace

from s3tui.engine.view import Ability, Fighter, Objective, View, by_id
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.state import State


def scene_view(scene: Setting, state: State, actor: int) -> View:
    """Returns the scene as a policy sees it: the cast, the round and the act's deadline."""
    return View(
        system=scene.scenario.system,
        kind=scene.scenario.kind,
        actor=actor,
        fighters=tuple(_person(scene, state, who) for who in range(len(scene.cast))),
        round=state.rounds,
        objective=Objective(rounds=state.rounds + state.left - 1 if state.tasks else None),
    )


def _person(scene: Setting, state: State, who: int) -> Fighter:
    """Returns a character as a policy sees them, with skill levels, and feats as talents."""
    training = state.trainings[who]
    return replace(
        scene.named(who),
        skills=MappingProxyType({rank.skill: rank.level for rank in training.ranks}),
        talents=by_id(Ability(id=feat.id, name=feat.name) for feat in training.feats),
    )
