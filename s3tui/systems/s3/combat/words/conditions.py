"""Words that mend a fighter, or change how they stand."""

from typing import Literal, cast

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL, Bonus, Pool
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.harm import release_hold
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.word import Aimed, Each, word
from s3tui.systems.s3.effects import OUTSIDE
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.grammar import Clause, Voice
from s3tui.systems.s3.mentions import Whom


def _gain_or_lose(amount: int, what: str) -> str:
    """Returns the predicate for a change in an amount, such as "gain 2 Breath"."""
    if amount == -MOST_POOL:
        return f"lose all {what}"
    return f"{'lose' if amount < 0 else 'gain'} {abs(amount)} {what}"


@word
class Heal(Aimed, frozen=True, kw_only=True):
    """Gives back Fortitude for the rest of the fight. The wounds still need treating after it."""

    heal: Pool
    """The Fortitude regained, up to what the fighter has unhurt."""
    each: Each = None
    """What the amount is multiplied by."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you regain 2 Fortitude"."""
        return self.clause(voice, f"regain {self.heal} Fortitude")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Restores the fighter's Fortitude by `heal`, up to their unhurt value."""
        body = state.bodies[who]
        gain = min(self.heal, on.field.sheets[who].fortitude - body.fortitude)
        if gain <= 0:
            return state
        log.append(Affected(who, "healed", str(gain)))
        return state.with_body(who, replace(body, fortitude=body.fortitude + gain))


@word
class Cure(Aimed, frozen=True, kw_only=True):
    """Ends an ailment."""

    cure: Literal["burning", "poison", "stun", "hold"]
    """`poison` is a dose that has yet to act."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you shake off any burn"."""
        what = {"burning": "burn", "poison": "dose of poison"}.get(self.cure, self.cure)
        return self.clause(voice, f"shake off any {what}")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Ends the fighter's burn, pending poison or stun, or frees them from a hold."""
        if self.cure == "hold":
            return release_hold(state, state.held(who), log)
        body = state.bodies[who]
        well = {"burning": {"burning": ""}, "poison": {"doses": ()}, "stun": {"stunned": False}}
        cured = replace(body, **cast(dict[str, object], well[self.cure]))
        if cured == body:
            return state
        log.append(Affected(who, "cured", self.cure))
        return state.with_body(who, cured)


@word
class ChangeBreath(Aimed, frozen=True, kw_only=True):
    """Gives or takes Breath."""

    outside = OUTSIDE
    breath: Bonus
    """The change in Breath, which never rises past what the fighter has when rested."""
    each: Each = None
    """What the amount is multiplied by."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you gain 2 Breath"."""
        return self.clause(voice, _gain_or_lose(self.breath, "Breath"))

    def changed(self, sheet: Sheet, body: Body) -> Body:
        """Returns the body with its Breath changed, but not below 0 or past rested."""
        most = max(body.breath, sheet.breath)
        return replace(body, breath=max(0, min(most, body.breath + self.breath)))

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Changes the fighter's Breath, and logs by how much."""
        body = self.changed(on.field.sheets[who], state.bodies[who])
        change = body.breath - state.bodies[who].breath
        if not change:
            return state
        log.append(Affected(who, "rested" if change > 0 else "winded", str(abs(change))))
        return state.with_body(who, body)


@word
class ChangeAdrenaline(Aimed, frozen=True, kw_only=True):
    """Gives or takes Adrenaline."""

    outside = ("chase",)
    adrenaline: Bonus
    """The change in Adrenaline, which never falls below 0."""
    each: Each = None
    """What the amount is multiplied by."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you gain 2 Adrenaline"."""
        return self.clause(voice, _gain_or_lose(self.adrenaline, "Adrenaline"))

    def changed(self, sheet: Sheet, body: Body) -> Body:
        """Returns the body with its Adrenaline changed, and kept between 0 and `MOST_POOL`."""
        if body.inert:
            return body
        return replace(body, adrenaline=max(0, min(MOST_POOL, body.adrenaline + self.adrenaline)))

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Changes the fighter's Adrenaline, and logs by how much."""
        body = self.changed(on.field.sheets[who], state.bodies[who])
        change = body.adrenaline - state.bodies[who].adrenaline
        if not change:
            return state
        log.append(Affected(who, "roused" if change > 0 else "calmed", str(abs(change))))
        return state.with_body(who, body)


@word
class Conceal(Aimed, frozen=True, kw_only=True):
    """Hides a fighter with no throw, unless they are burning or in a hold."""

    hide: Whom
    """The group or fighter to hide."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you hide"."""
        return self.clause(voice, "hide")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Hides the fighter, unless they are burning, held or holding someone."""
        plain = state.bodies[who].burning or state.spots[who].hidden
        if plain or state.held(who) or state.holding(who):
            return state
        log.append(Affected(who, "vanished"))
        return state.with_spot(who, hidden=True)


@word
class Reveal(Aimed, frozen=True, kw_only=True):
    """Ends hiding."""

    reveal: Whom
    """The group or fighter to reveal."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "every foe is revealed"."""
        return self.clause(voice, "be revealed")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Brings the fighter out of hiding and logs it, if they are hidden."""
        if not state.spots[who].hidden:
            return state
        log.append(Affected(who, "revealed"))
        return state.with_spot(who, hidden=False)
