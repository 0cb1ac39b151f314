"""A race as an activity: its machine, and the stage that each phase runs."""

from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.shock.race.presenter import RacePresenter
from s3tui.systems.shock.race.pushes import Pushes
from s3tui.systems.shock.race.spec import Course
from s3tui.systems.shock.race.state import RaceState
from s3tui.systems.shock.race.view import race_view


class Race(Pushes):
    flow = Flow(
        "shock race",
        {
            "round": {"open": "turn", "finish": "line", "end": "over"},
            "turn": {"act": "pace", "close": "round"},
            "pace": {"roll": "push", "again": "pace", "done": "turn"},
            "push": {"rated": "rating"},
            "rating": {"done": "turn"},
            "line": {"compete": "lunge", "end": "over"},
            "lunge": {"timed": "line"},
            "over": {},
        },
    )
    stages: ClassVar[dict[str, Stage]] = {
        "round": Auto(Pushes.next_round),
        "turn": Auto(Pushes.next_turn),
        "pace": Choice(Pushes.offer_pace, Pushes.take_pace),
        "push": Toss(Pushes.declare_push, Pushes.resolve_push),
        "rating": Choice(Pushes.offer_rating, Pushes.take_rating),
        "line": Auto(Pushes.next_lunge),
        "lunge": Toss(Pushes.declare_lunge, Pushes.resolve_lunge),
        "over": End(Pushes.outcome),
    }
    scenario_type = Course
    state_type = RaceState
    presenter_type = RacePresenter

    view = race_view
