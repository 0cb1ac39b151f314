"""The rulings that give a fighter a condition, a hold or a trait, or clear one."""

from typing import Literal, get_args

from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.counters import change_stacks, stacked_name
from s3tui.systems.s3.combat.events import Held, Released, Ruled
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import can_suffer, release_hold
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.rulings import FighterRuling
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState, Mark
from s3tui.systems.s3.combat.terms import immune
from s3tui.systems.s3.combat.words.harming import Disarm, Grapple
from s3tui.systems.s3.combat.words.traits import Gain

Condition = Literal[
    "stun", "hidden", "fire", "acid", "poison", "blind", "deaf", "arm", "leg", "disarmed"
]
Clearable = Literal[Condition, "dose", "held"]
"""A dose needs a poison, and a hold needs a holder, so `GiveCondition` gives neither."""
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
CLEARABLE: tuple[Clearable, ...] = get_args(Clearable)
_FLAGS = {"stun": "stunned", "blind": "blind", "deaf": "deaf"}
_LIMBS = {"arm": "arms", "leg": "legs"}
_BURNS = ("fire", "acid", "poison")


class GiveCondition(FighterRuling, frozen=True):
    """Gives a condition, with no wound and no Adrenaline. Only an immunity stops it."""

    condition: Condition

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Gives the condition, and ends any hold that the fighter can no longer keep."""
        who, what, body = self.who, self.condition, state.bodies[self.who]
        log.append(Ruled(who, "gave", what))
        if what == "hidden":
            if state.held(who) or state.holding(who):
                raise BadInput(f"{field.name(who)} cannot hide while in a hold")
            return state.with_spot(who, hidden=True)
        if what == "disarmed":
            disarming: Log = []
            state = Disarm(disarm="self").touch(Occasion(field, None), state, who, disarming)
            log += [event for event in disarming if isinstance(event, Released)]
            return state
        if immune(field, state, who, what):
            raise BadInput(f"{field.name(who)} is immune to that")
        if what == "fire" and field.zone(state, who).water:
            raise BadInput(f"{field.name(who)} is in water, and cannot catch fire")
        if what in _BURNS:
            return state.with_body(who, replace(body, burning=what))
        if not can_suffer(field, state, who, what):
            return state
        if what in _LIMBS:
            body = replace(body, **{_LIMBS[what]: getattr(body, _LIMBS[what]) + 1})
        else:
            body = replace(body, **{_FLAGS[what]: True})
        state = state.with_body(who, body)
        return release_hold(state, state.holding(who), log) if what in ("stun", "arm") else state


class ClearCondition(FighterRuling, frozen=True):
    """Ends a condition. Of two injured arms or legs, it mends one."""

    condition: Clearable

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Ends the condition, if the fighter has it."""
        who, what, body = self.who, self.condition, state.bodies[self.who]
        log.append(Ruled(who, "cleared", what))
        if what == "held":
            return release_hold(state, state.held(who), [])
        if what == "hidden":
            return state.with_spot(who, hidden=False)
        if what == "disarmed":
            return state.with_spot(who, dropped=())
        if what == "dose":
            body = replace(body, doses=())
        elif what in _LIMBS:
            body = replace(body, **{_LIMBS[what]: max(0, getattr(body, _LIMBS[what]) - 1)})
        elif what in _FLAGS:
            body = replace(body, **{_FLAGS[what]: False})
        elif body.burning == what:
            body = replace(body, burning="")
        return state.with_body(who, body)


class GiveHold(FighterRuling, frozen=True):
    """Puts a fighter in the hold of an enemy who is beside them."""

    statuses = ("up",)
    kind: Literal["pin", "strangle"]
    holder: int

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Starts the hold, if the holder could take it."""
        who, holder = self.who, self.holder
        if holder not in field.enemies(state, who) or holder in field.wards:
            raise BadInput(f"only an enemy who takes turns can hold {field.name(who)}")
        unseen = state.spots[who].hidden or state.spots[holder].hidden
        grappling: Log = []
        if field.arsenal(state, holder) and not (unseen or state.bodies[holder].stunned):
            state = Grapple(grapple=self.kind).apply(Occasion(field, holder, who), state, grappling)
        if not grappling:
            raise BadInput(f"{field.name(holder)} cannot take hold of {field.name(who)} now")
        log.append(Ruled(who, self.kind, field.name(holder)))
        log += [event for event in grappling if not isinstance(event, Held)]
        return state


class GiveTrait(FighterRuling, frozen=True):
    """Gives one of the fight's traits, or a stack of it, for as long as its effects give it."""

    trait: str
    """Its ID in this fight."""

    def amend(self, field: Field) -> Skirmish:
        """Returns the scenario, with a note that anyone may have the trait if that is news."""
        scenario = field.scenario
        if self.trait not in field.powers.traits:
            raise BadInput(f"this fight has no trait `{self.trait}`")
        if self.trait in field.powers.open_to_all:
            return scenario
        traits = (*scenario.amendments.traits, self.trait)
        return replace(scenario, amendments=replace(scenario.amendments, traits=traits))

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Gives the trait, or one more stack if the fighter has it."""
        who, marks = self.who, state.spots[self.who].traits
        if mark := next((held for held in marks if held.id == self.trait), None):
            state = change_stacks(field, state, who, mark, 1, [])
            mark = replace(mark, stacks=mark.stacks + 1)
        else:
            mark = Mark(self.trait, usual_rounds(field, self.trait))
            state = state.with_spot(who, traits=tuple(sorted((*marks, mark), key=lambda m: m.id)))
        log.append(Ruled(who, "gained", stacked_name(field, mark)))
        return state


class ClearTrait(FighterRuling, frozen=True):
    """Takes a trait away, with all its stacks. It does not run out, so its `ends` never comes."""

    trait: str
    """Its ID in this fight."""

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Takes the trait, if the fighter has it."""
        for mark in state.spots[self.who].traits:
            if mark.id == self.trait:
                log.append(Ruled(self.who, "lost", field.powers.traits[mark.id].name))
                return change_stacks(field, state, self.who, mark, -mark.stacks, [])
        return state


def usual_rounds(field: Field, trait: str) -> int:
    """Returns for how many round ends the fight's first effect gives the trait. 0 is for good."""
    for word in field.powers.words:
        if isinstance(word, Gain) and field.powers.mark_id(word.gain) == trait:
            return word.rounds or 0
    return 0
