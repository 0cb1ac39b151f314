"""Words that mend a fighter, or change how they stand."""

from collections.abc import Iterable
from typing import Literal, cast

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import MOST_POOL, Bonus, Pool, Rounds
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.effect_text import source_text, trait_gist, trait_sentences
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import release_hold
from s3tui.systems.s3.combat.requirements import Occasion, titled
from s3tui.systems.s3.combat.state import FightState, Mark
from s3tui.systems.s3.combat.word import Aimed, word
from s3tui.systems.s3.effects import Trait, Word
from s3tui.systems.s3.grammar import Clause, Person, Voice


def _gain_or_lose(amount: int, what: str) -> str:
    """Returns the predicate for a change in an amount, such as "gain 2 Breath"."""
    return f"{'lose' if amount < 0 else 'gain'} {abs(amount)} {what}"


@word
class Heal(Aimed, frozen=True, kw_only=True):
    """Gives back Fortitude for the rest of the fight. The wounds still need treating after it."""

    heal: Pool
    """The Fortitude regained, up to what the fighter has unhurt."""
    who: str = "self"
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
    who: str = "self"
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

    breath: Bonus
    """The change in Breath, which never rises past what the fighter has when rested."""
    who: str = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you gain 2 Breath"."""
        return self.clause(voice, _gain_or_lose(self.breath, "Breath"))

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

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you gain 2 Adrenaline"."""
        return self.clause(voice, _gain_or_lose(self.adrenaline, "Adrenaline"))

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

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target gains Rage (+2 Damage) for this round"."""
        spans = {None: "", 1: " for this round", 2: " through the next round"}
        if voice.when == "ends":  # this round is already over
            spans = {None: "", 1: " for the next round"}
        span = "" if self._goes_off else spans.get(self.rounds, f" for {self.rounds} rounds")
        gist = trait_gist(self.gain)
        name = f"{self.gain.name} ({gist})" if gist else self.gain.name
        verb = "begin" if self.gain.threat and self.whom == "self" else "gain"
        return self.clause(voice, f"{verb} {name}{span}")

    def notes(self, voice: Voice) -> Iterable[str]:
        """Returns the trait's rules, unless they were short enough for the clause."""
        if trait_gist(self.gain):
            return ()
        bearer = voice.owner if self.whom == "self" else Person("its bearer", "they")
        which = "the next" if voice.when == "ends" else "the"
        ending = f"as {which} round ends" if self._goes_off else f"when {self.gain.name} runs out"
        return trait_sentences(self.gain, bearer, ending)

    @property
    def _goes_off(self) -> bool:
        """Whether the trait acts at the first round end, which then says how long it lasts."""
        return self.rounds == 1 and any(effect.when == "ends" for effect in self.gain.effects)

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

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you lose Rage"."""
        name = voice.trait_names.get(self.lose) or titled(self.lose)
        if self.whom == "self" and not (self.at or voice.owner.pronoun):
            return Clause(Person(name), "be lost")  # this spares repeating the owner's name
        return self.clause(voice, f"lose {name}")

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

    reveal: str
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


@owned_cache(maxsize=256)
def _rule(field: Field, trait: str) -> str:
    """Returns the text of a trait's rule."""
    return source_text(field.powers.traits[trait])
