"""A fight as an activity: its machine, and the stage that each phase runs."""

from collections.abc import Sequence
from typing import ClassVar

from s3tui.engine.display import Beat
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Auto, Choice, End, Stage, Toss
from s3tui.systems.shock.events import Acted
from s3tui.systems.shock.fight import text
from s3tui.systems.shock.fight.blows import Blows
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

    prompt = text.prompt
    label = text.label
    beats = text.beats
    stakes = text.stakes
    epilogues = text.EPILOGUES
    board = text.board
    view = fight_view

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        beats = super().tell(events)
        rested = [i for i, e in enumerate(events) if isinstance(e, Acted) and e.verb == "rest"]
        if rested and self.scenario.interlude:
            told = sum(1 for event in events[: rested[0]] for _ in self.beats(event))
            beats.insert(told, Beat(self.scenario.interlude, "prose"))
        return beats
