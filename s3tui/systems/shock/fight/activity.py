"""A fight as an activity: its machine, and the stage that each phase runs."""

from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.shock.fight.blows import Blows
from s3tui.systems.shock.fight.presenter import FightPresenter
from s3tui.systems.shock.fight.spec import Brawl
from s3tui.systems.shock.fight.state import FightState
from s3tui.systems.shock.fight.view import fight_view


class Fight(Blows):
    flow = Flow(
        "shock fight",
        {
            "round": {"open": "turn", "end": "over"},
            "turn": {"act": "action", "pass": "turn", "close": "round", "end": "over"},
            "action": {"aim": "attack", "done": "turn"},
            "attack": {"swing": "to_hit"},
            "to_hit": {"hit": "damage", "miss": "turn"},
            "damage": {"done": "turn"},
            "over": {},
        },
    )
    stages: ClassVar[dict[str, Stage]] = {
        "round": Auto(Blows.next_round),
        "turn": Auto(Blows.next_turn),
        "action": Choice(Blows.offer_action, Blows.take_action),
        "attack": Choice(Blows.offer_attack, Blows.take_attack),
        "to_hit": Toss(Blows.declare_hit, Blows.resolve_hit),
        "damage": Toss(Blows.declare_damage, Blows.resolve_damage),
        "over": End(Blows.outcome),
    }
    scenario_type = Brawl
    state_type = FightState
    presenter_type = FightPresenter

    view = fight_view
