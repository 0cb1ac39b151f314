"""A scene: its machine, and the stage that each phase runs."""

from collections.abc import Mapping
from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.water_margin.scene import (
    contests,
    disease,
    fatigue,
    growth,
    hazards,
    ways,
)
from s3tui.systems.water_margin.scene.presenter import ScenePresenter
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Script
from s3tui.systems.water_margin.scene.state import State
from s3tui.systems.water_margin.scene.view import scene_view

_DAWN = {"treat": "treatment", "suffer": "disease"}
_PHASES = {
    "arrival": {"choose": "ways", "finish": "over"},
    "ways": {"onward": "onward", "finish": "over"},
    "onward": _DAWN
    | {
        "onward": "onward",
        "arrive": "arrival",
        "finish": "over",
        "poison": "poison",
        "attempt": "attempt",
        "slip": "save",
        "plan": "strategy",
        "oppose": "opposed",
        "rally": "rally",
        "tire": "tiring",
        "recover": "recovery",
        "claim": "claim",
        "fall": "fall",
        "hurt": "harm",
        "browse": "subjects",
        "endure": "regime",
        "learn": "lesson",
    },
    "strategy": {"oppose": "opposed", "rally": "rally"},
    "tiring": {"onward": "onward"},
    "harm": {"struggle": "surface", "onward": "onward"},
    "mending": {"mend": "mending", "linger": "lingering", "onward": "onward"},
    "lingering": _DAWN | {"onward": "onward"},
    "subjects": {"study": "study", "onward": "onward"},
    **{key: exits for name, test in ways.TESTS.items() for key, exits in test.phases(name).items()},
    "over": {},
}


class Scene(Setting):
    flow = Flow("water-margin-scene", _PHASES)
    stages: ClassVar[Mapping[str, Stage]] = {
        "arrival": Auto(ways.arrive),
        "ways": Choice(ways.offer_ways, ways.take_way),
        "onward": Auto(ways.onward),
        "strategy": Choice(contests.offer_eases, contests.take_ease),
        "tiring": Toss(fatigue.declare_tiring, fatigue.resolve_tiring),
        "harm": Toss(hazards.declare_harm, hazards.resolve_harm),
        "mending": Choice(disease.offer_mending, disease.take_mending),
        "lingering": Toss(disease.declare_lingering, disease.resolve_lingering),
        "subjects": Choice(growth.offer_subjects, growth.take_subject),
        **{
            key: stage
            for name, test in ways.TESTS.items()
            for key, stage in test.stages(name).items()
        },
        "over": End(ways.outcome),
    }
    scenario_type = Script
    state_type = State
    presenter_type = ScenePresenter

    view = scene_view
