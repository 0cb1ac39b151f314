"""A conflict as an activity: its machine, and the stage that each phase runs."""

from functools import partial
from typing import ClassVar

from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.steamfunk import actions, checks, exchanges, results, routines
from s3tui.systems.steamfunk.presenter import ConflictPresenter
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.spec import Scene
from s3tui.systems.steamfunk.state import ConflictState
from s3tui.systems.steamfunk.view import conflict_view


class Conflict(Setting):
    flow = Flow(
        "steamfunk conflict",
        {
            "exchange": {"declare": "foes_stance", "end": "payout"},
            "foes_stance": {"guard": "foes_stance", "ready": "heroes_stance"},
            "heroes_stance": {"guard": "heroes_stance", "ready": "turn"},
            "turn": {
                "act": "action",
                "close": "exchange",
                "interlude": "training",
                "end": "payout",
            },
            "action": {"step": "action", "check": "muster", "done": "turn"},
            "muster": {"again": "muster", "ready": "defence"},
            "defence": {"again": "defence", "ready": "roll", "concede": "move"},
            "roll": {"landed": "review"},
            "review": {"again": "review", "reroll": "reroll", "stand": "result", "fold": "move"},
            "reroll": {"landed": "review"},
            "result": {"done": "move"},
            "training": {"again": "training", "on": "exchange"},
            "payout": {"paid": "over"},
            "over": {},
            "move": {"done": "turn"},
        },
    )
    stages: ClassVar[dict[str, Stage]] = {
        "exchange": Auto(exchanges.open_exchange),
        "foes_stance": Choice(partial(exchanges.offer_stance, "foes"), exchanges.take_stance),
        "heroes_stance": Choice(partial(exchanges.offer_stance, "heroes"), exchanges.take_stance),
        "turn": Auto(exchanges.next_turn),
        "action": Choice(actions.offer_action, actions.take_action),
        "muster": Choice(checks.offer_muster, checks.take_muster),
        "defence": Choice(checks.offer_defence, checks.take_defence),
        "roll": Toss(checks.declare_roll, checks.resolve_roll),
        "review": Choice(checks.offer_review, checks.take_review),
        "reroll": Toss(checks.declare_reroll, checks.resolve_reroll),
        "result": Auto(results.resolve),
        "move": Choice(actions.offer_move, actions.take_move),
        "training": Choice(exchanges.offer_training, exchanges.take_training),
        "payout": Auto(exchanges.settle_up),
        "over": End(exchanges.outcome),
    }
    scenario_type = Scene
    state_type = ConflictState
    presenter_type = ConflictPresenter

    routine = routines.routine
    view = conflict_view
