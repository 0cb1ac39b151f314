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
        """Whether the scenario's `teamwork` rules include this action."""
        return self.name in field.rules.teamwork

    def offers(self, field: Field, state: FightState, targets: list[int]) -> list[Option]:
        """Offers `ways`, unless the actor is held or in a stance, or the side has had its one."""
        who = state.acting
        side = field.sheets[who].side
        if state.spots[who].stance or side in state.teamed or state.held(who):
            return []
        return self.ways(field, state, who)

    @abstractmethod
    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        """Returns the options for this stance, for a fighter who is free to take one."""

    def take(self, field: Field, state: FightState, option: Option, log: Log) -> Transition:
        """Puts the actor in the stance and uses the side's teamwork this round. Gives `done`."""
        who, kind = state.acting, cast(Literal["guard", "assist", "ready"], self.name)
        log.append(Teamed(who, "bar" if option.what else kind, option.target))
        state = replace(state, teamed=state.teamed | {field.sheets[who].side})
        return "done", state.with_spot(who, stance=Stance(kind, option.target))


@register
class Guard(Teamwork):
    name, order = "guard", 210

    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        """Offers to guard each close ally, and the zone itself if an enemy is outside it."""
        ways = [Option("guard", "", ally) for ally in _beside(field, state, who)]
        here = state.spots[who].zone
        for enemy in field.enemies(state, who):
            if state.spots[enemy].zone != here:
                return [*ways, Option("guard", here)]
        return ways

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Guard" with the name of the ally or the zone."""
        return f"Guard {field.name(option.target) or the(field.zone(state, state.acting).name)}"

    def explain(self, option: Option) -> str:
        """Returns a sentence on what guarding prevents, and its bonus to defence."""
        bar = "Enemies must win a throw to come in" if option.what else "Nobody can attack them"
        return f"{bar}, and you have +{GUARD_DEFENSE} to defend, until your next turn."


@register
class Assist(Teamwork):
    name, order = "assist", 220

    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        """Offers to assist each close ally who has someone to attack and is not a ward."""
        return [
            Option("assist", "", ally)
            for ally in _beside(field, state, who)
            if ally not in field.wards and attackable(field, state, ally)
        ]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Assist" with the ally's name."""
        return f"Assist {field.name(option.target)}"

    def explain(self, option: Option) -> str:
        """Returns a sentence on the bonus to the ally's next attack."""
        return f"Their next attack has +{ASSIST_BONUS} to its total and its blow."


@register
class Ready(Teamwork):
    name, order = "ready", 230

    def ways(self, field: Field, state: FightState, who: int) -> list[Option]:
        """Offers to ready an attack, if the fighter is on foot with nobody to attack."""
        return [] if field.mounted or attackable(field, state, who) else [Option("ready")]

    def label(self, field: Field, state: FightState, option: Option) -> str:
        """Returns "Ready an attack"."""
        return "Ready an attack"

    def explain(self, option: Option) -> str:
        """Returns a sentence on when the readied attack is made, and its bonus."""
        return f"Attack the first enemy to move into reach before they act, with +{READY_OFFENSE}."


def _beside(field: Field, state: FightState, who: int) -> list[int]:
    """Returns the allies in the fighter's zone, with one of each interchangeable set."""
    allies = field.within(state, who, field.standing(state, field.sheets[who].side), CLOSE)
    return field.distinct(state, [ally for ally in allies if ally != who])
