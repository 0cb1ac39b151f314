"""A scene of d10 skills: its machine, and the stage that each phase runs."""

from collections.abc import Mapping
from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.d10 import spending, work
from s3tui.systems.d10.presenter import ScenePresenter
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.spec import Script
from s3tui.systems.d10.state import State
from s3tui.systems.d10.view import scene_view


class Scene(Setting):
    flow = Flow(
        "d10",
        {
            "opening": {"begin": "task"},
            "task": {"consider": "approach", "pass": "turn_over"},
            "approach": {"roll": "rolling", "help": "helping"},
            "rolling": {"pass": "turn_over"},
            "helping": {"pass": "turn_over"},
            "turn_over": {"next": "task", "won": "reward", "finish": "over"},
            "reward": {"spend": "spending"},
            "spending": {"spend": "spending", "ready": "opening"},
            "over": {},
        },
    )
    stages: ClassVar[Mapping[str, Stage]] = {
        "opening": Auto(work.open_act),
        "task": Choice(work.offer_tasks, work.take_task),
        "approach": Choice(work.offer_approaches, work.take_approach),
        "rolling": Toss(work.declare_roll, work.resolve_roll),
        "helping": Toss(work.declare_help, work.resolve_help),
        "turn_over": Auto(work.end_turn),
        "reward": Auto(spending.reward),
        "spending": Choice(spending.offer_purchases, spending.take_purchase),
        "over": End(work.outcome),
    }
    scenario_type = Script
    state_type = State
    presenter_type = ScenePresenter

    view = scene_view
