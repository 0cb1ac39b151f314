"""The house rules for working together: guard, assist and ready.

So that waiting never pays, a side has one of these a round, and nobody has two turns of it running.
"""

from abc import abstractmethod
from typing import Literal, cast

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.combat.events import Teamed
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.reach import attackable
from s3tui.systems.s3.combat.state import FightState, Stance, Transition
from s3tui.systems.s3.combat.terms import ASSIST_BONUS, GUARD_DEFENSE, READY_OFFENSE
from s3tui.systems.s3.combat.verb import Action, register
from s3tui.systems.s3.phrases import the


class Teamwork(Action):
    """An action that puts the actor in a stance until their next turn."""

    forced = False

    def applies(self, field: Field) -> bool:
        return self.name in field.rules.teamwork

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        who = state.acting
        side = field.sheets[who].side
        if state.spots[who].stance or side in state.teamed or state.held(who):
            return []
        return self.ways(field, state, who)

    @abstractmethod
    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        """Returns the options for this stance, for a fighter who is free to take one."""

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        who, kind = state.acting, cast(Literal["guard", "assist", "ready"], self.name)
        log.append(Teamed(who, "bar" if option.what else kind, option.target))
        state = replace(state, teamed=state.teamed | {field.sheets[who].side})
        return "done", state.with_spot(who, stance=Stance(kind, option.target))


@register
class Guard(Teamwork):
    name, order = "guard", 210

    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        ways = [Option("guard", "", ally) for ally in _beside(field, state, who)]
        here = state.spots[who].zone
        for enemy in field.enemies(state, who):
            if state.spots[enemy].zone != here:
                return [*ways, Option("guard", here)]
        return ways

    def label(self, field: Field, state: FightState, option: Option) -> str:
        return f"Guard {field.name(option.target) or the(field.zone(state, state.acting).name)}"

    def explain(self, option: Option) -> str:
        bar = "Enemies must win a throw to come in" if option.what else "Nobody can attack them"
        return f"{bar}, and you have +{GUARD_DEFENSE} to defend, until your next turn."


@register
class Assist(Teamwork):
    name, order = "assist", 220

    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        return [
            Option("assist", "", ally)
            for ally in _beside(field, state, who)
            if ally not in field.wards and attackable(field, state, ally)
        ]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        return f"Assist {field.name(option.target)}"

    def explain(self, option: Option) -> str:
        return f"Their next attack has +{ASSIST_BONUS} to its total and its blow."


@register
class Ready(Teamwork):
    name, order = "ready", 230

    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        return [] if field.mounted or attackable(field, state, who) else [Option("ready")]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        return "Ready an attack"

    def explain(self, option: Option) -> str:
        return f"Attack the first enemy to move into reach before they act, with +{READY_OFFENSE}."


def _beside(field: Field, state: FightState, who: int) -> list[int]:
    """Returns the allies in the fighter's zone, with one of each interchangeable set."""
    allies = field.within(state, who, field.standing(state, field.sheets[who].side), CLOSE)
    return field.distinct(state, [ally for ally in allies if ally != who])
