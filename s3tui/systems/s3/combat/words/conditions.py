"""Words that mend a fighter, or change how they stand."""

from collections.abc import Iterable
from typing import Literal, cast

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import MOST_POOL, Bonus, Pool, Rounds
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import release_hold
from s3tui.systems.s3.combat.requirements import Occasion, titled
from s3tui.systems.s3.combat.state import FightState, Mark
from s3tui.systems.s3.combat.word import Aimed, word
from s3tui.systems.s3.effects import Trait, Word


def _amount_phrase(by: Aimed, amount: int, what: str) -> str:
    """Returns the phrase for a word that gives or takes an amount, such as "gain 2 Breath"."""
    what = f"{abs(amount)} {what}"
    if amount < 0:
        return by.either(f"lose {what}", f"take {what} from {{}}")
    return by.either(f"gain {what}", f"give {what} to {{}}")


@word
class Heal(Aimed, frozen=True, kw_only=True):
    """Gives back Fortitude for the rest of the fight. The wounds still need treating after it."""

    heal: Pool
    """The Fortitude regained, up to what the fighter has unhurt."""
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self) -> str:
        """Returns a phrase such as "regain 2 Fortitude"."""
        return self.either(
            f"regain {self.heal} Fortitude", f"restore {self.heal} Fortitude to {{}}"
        )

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
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self) -> str:
        """Returns a phrase such as "shake off any burn"."""
        what = {"burning": "burn", "poison": "dose of poison"}.get(self.cure, self.cure)
        return self.either(f"shake off any {what}", f"free {{}} from any {what}")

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

    breath: Bonus
    """The change in Breath, which never rises past what the fighter has when rested."""
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self) -> str:
        """Returns a phrase such as "gain 2 Breath"."""
        return _amount_phrase(self, self.breath, "Breath")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Changes the fighter's Breath, never taking it below 0 or raising it past rested."""
        body = state.bodies[who]
        most = max(body.breath, on.field.sheets[who].breath)
        change = max(0, min(most, body.breath + self.breath)) - body.breath
        if not change:
            return state
        log.append(Affected(who, "rested" if change > 0 else "winded", str(abs(change))))
        return state.with_body(who, replace(body, breath=body.breath + change))


@word
class ChangeAdrenaline(Aimed, frozen=True, kw_only=True):
    """Gives or takes Adrenaline."""

    adrenaline: Bonus
    """The change in Adrenaline, which never falls below 0."""
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self) -> str:
        """Returns a phrase such as "gain 2 Adrenaline"."""
        return _amount_phrase(self, self.adrenaline, "Adrenaline")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Changes the fighter's Adrenaline, keeping it between 0 and `MOST_POOL`."""
        body = state.bodies[who]
        change = max(0, min(MOST_POOL, body.adrenaline + self.adrenaline)) - body.adrenaline
        if not change:
            return state
        log.append(Affected(who, "roused" if change > 0 else "calmed", str(abs(change))))
        return state.with_body(who, replace(body, adrenaline=body.adrenaline + change))


@word
class Gain(Aimed, frozen=True, kw_only=True):
    """Gives a trait: a condition, a stance, a wind-up or a boss's next phase."""

    gain: Trait
    """Gaining it again keeps whichever time is longer."""
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""
    rounds: Rounds | None = None
    """The trait runs out after this many round ends, the current one included."""

    def parts(self) -> Iterable[Word | Trait]:
        """Returns the trait that this word gives."""
        return (self.gain,)

    def says(self) -> str:
        """Returns a phrase with the trait's name, how long it lasts and its rule."""
        span = {None: "", 1: " for this round", 2: " until the next round ends"}.get(self.rounds)
        span = f" for {self.rounds} rounds" if span is None else span
        rule = source_text(self.gain)
        name = self.gain.name
        text = self.either(f"{'begin' if self.gain.threat else 'gain'} {name}", f"give {{}} {name}")
        return f"{text}{span} [{rule}]" if rule else text + span

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Gives the fighter the trait, unless they already have it for longer."""
        trait, spot = self.gain, state.spots[who]
        key = on.field.powers.mark_id(trait)
        earlier = next((held for held in spot.traits if held.id == key), None)
        if earlier is None:
            how: Literal["warned", "gained"] = "warned" if trait.threat else "gained"
            log.append(Affected(who, how, trait.name, _rule(on.field, key)))
        # The other is kept only for a trait that will ask, so that a mob stays alike.
        asks = any(effect.when == "ends" for effect in trait.effects)
        other = on.other if who == on.me else on.me
        mark = Mark(key, self.rounds or 0, other if asks else None)
        if earlier and earlier.outlasts(mark):
            return state
        kept = [held for held in spot.traits if held.id != key]
        return state.with_spot(who, traits=tuple(sorted((*kept, mark), key=lambda held: held.id)))


@word
class Lose(Aimed, frozen=True, kw_only=True):
    """Takes a trait away. It does not run out, so its `ends` never comes."""

    lose: str
    """The trait's ID."""
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self) -> str:
        """Returns a phrase such as "lose Rage"."""
        return self.either(f"lose {titled(self.lose)}", f"rid {{}} of {titled(self.lose)}")

    def mentions(self) -> Iterable[tuple[str, str, str]]:
        """Returns the key, table and ID by which the word refers to its trait."""
        return [("lose", "traits", self.lose)]

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Removes the trait from the fighter and logs it, if they have it."""
        marks = state.spots[who].traits
        lost = [mark for mark in marks if mark.pack_id == self.lose]
        if not lost:
            return state
        log += [Affected(who, "lost", on.field.powers.traits[mark.id].name) for mark in lost]
        return state.with_spot(who, traits=tuple(mark for mark in marks if mark not in lost))


@word
class Conceal(Aimed, frozen=True, kw_only=True):
    """Hides a fighter with no throw, unless they are burning or in a hold."""

    hide: str
    """The group or fighter to hide."""

    def says(self) -> str:
        """Returns "hide", followed by the targets if they are not just the owner."""
        return self.either("hide", "hide {}")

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

    reveal: str
    """The group or fighter to reveal."""

    def says(self) -> str:
        """Returns "come out of hiding", or "reveal" with the targets."""
        return self.either("come out of hiding", "reveal {}")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Brings the fighter out of hiding and logs it, if they are hidden."""
        if not state.spots[who].hidden:
            return state
        log.append(Affected(who, "revealed"))
        return state.with_spot(who, hidden=False)


@owned_cache(maxsize=256)
def _rule(field: Field, trait: str) -> str:
    """Returns the text of a trait's rule."""
    return source_text(field.powers.traits[trait])
