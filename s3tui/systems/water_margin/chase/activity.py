"""A chase: its machine, and the stage that each phase runs."""

from collections.abc import Mapping
from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.water_margin.chase import running
from s3tui.systems.water_margin.chase.presenter import ChasePresenter
from s3tui.systems.water_margin.chase.setting import Setting
from s3tui.systems.water_margin.chase.spec import Course
from s3tui.systems.water_margin.chase.state import State
from s3tui.systems.water_margin.chase.view import chase_view


class Chase(Setting):
    flow = Flow(
        "water-margin-chase",
        {
            "leg": {"choose": "route"},
            "route": {"pace": "pace"},
            "pace": {"pace": "pace", "strive": "effort"},
            "effort": {"strive": "effort", "shout": "shouting", "run": "running"},
            "shouting": {"pace": "pace", "strive": "effort"},
            "running": {"next": "leg", "finish": "over"},
            "over": {},
        },
    )
    stages: ClassVar[Mapping[str, Stage]] = {
        "leg": Auto(running.begin_leg),
        "route": Choice(running.offer_routes, running.take_route),
        "pace": Choice(running.offer_paces, running.take_pace),
        "effort": Choice(running.offer_efforts, running.take_effort),
        "shouting": Toss(running.declare_shout, running.resolve_shout),
        "running": Toss(running.declare_run, running.resolve_run),
        "over": End(Setting.outcome),
    }
    scenario_type = Course
    state_type = State
    presenter_type = ChasePresenter

    view = chase_view
