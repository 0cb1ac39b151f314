"""Words that give a fighter a trait, add to its stacks, or take it away."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Fault, Pool, Rounds
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.counters import change_stacks, resisted, stacked_name
from s3tui.systems.s3.combat.effect_text import source_text, trait_gist, trait_sentences
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState, Mark
from s3tui.systems.s3.combat.word import Aimed, Each, span_words, word
from s3tui.systems.s3.effects import Trait, Word
from s3tui.systems.s3.grammar import Clause, Person, Voice
from s3tui.systems.s3.mentions import TraitId, Whom


@word
class Gain(Aimed, frozen=True, kw_only=True):
    """Gives a trait: a condition, a stance, a wind-up or a boss's next phase."""

    amount_key = "stacks"
    gain: Trait
    """Gaining it again keeps whichever time is longer."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""
    rounds: Rounds | None = None
    """The trait runs out after this many round ends, the current one included."""
    stacks: Pool = 1
    """How many stacks are gained, up to the trait's `most`."""
    each: Each = None
    """What `stacks` is multiplied by."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the word gives several stacks of a trait that does not stack."""
        yield from super().faults()
        if (self.stacks > 1 or self.each) and self.gain.most == 1:
            yield Fault(("gain",), f"`{self.gain.id}` does not stack; give the trait a `most`")

    def parts(self) -> Iterable[Word | Trait]:
        """Returns the trait that this word gives."""
        return (self.gain,)

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target gains Rage (+2 Damage) for this round"."""
        timed_in_notes = self._goes_off and self.gain.id not in voice.explained
        span = "" if timed_in_notes else span_words(self.rounds, voice, "for this round")
        gist = trait_gist(self.gain, voice.names)
        name = f"{self.gain.name} ({gist})" if gist else self.gain.name
        if self.gain.most > 1:
            return self.clause(voice, f"gain {self.stacks} {name}{span}")
        verb = "begin" if self.gain.threat and self.whom == "self" else "gain"
        return self.clause(voice, f"{verb} {name}{span}")

    def notes(self, voice: Voice) -> Iterable[str]:
        """Returns the trait's rules, unless they are in the clause or are shown elsewhere."""
        if trait_gist(self.gain, voice.names) or self.gain.id in voice.explained:
            return ()
        bearer = voice.owner if self.whom == "self" else Person("its bearer", "they")
        which = "the next" if voice.when == "ends" else "the"
        ending = f"as {which} round ends" if self._goes_off else f"when {self.gain.name} runs out"
        return trait_sentences(self.gain, bearer, ending, voice.names)

    @property
    def _goes_off(self) -> bool:
        """Whether the trait acts at the first round end, which then says how long it lasts."""
        return self.rounds == 1 and any(effect.when == "ends" for effect in self.gain.effects)

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Gives the fighter the trait or more stacks of it, for the longer of the two times."""
        field, trait = on.field, self.gain
        hostile = on.me is not None and field.sheets[on.me].side != field.sheets[who].side
        if hostile and (spared := resisted(field, state, who, log)):
            return spared
        key, marks = field.powers.mark_id(trait), state.spots[who].traits
        earlier = next((held for held in marks if held.id == key), None)
        # The other is kept only for a trait that will ask, so that a mob stays alike.
        asks = any(effect.when == "ends" for effect in trait.effects)
        other = on.other if who == on.me else on.me
        mark = Mark(key, self.rounds or 0, other if asks else None, min(self.stacks, trait.most))
        if earlier is None:
            how: Literal["warned", "gained"] = "warned" if trait.threat else "gained"
            log.append(Affected(who, how, stacked_name(field, mark), _rule(field, key), key))
        else:
            mark = earlier if earlier.outlasts(mark) else replace(mark, stacks=earlier.stacks)
        kept = [held for held in marks if held.id != key]
        state = state.with_spot(who, traits=tuple(sorted((*kept, mark), key=lambda held: held.id)))
        return change_stacks(field, state, who, mark, self.stacks, log) if earlier else state


@word
class Lose(Aimed, frozen=True, kw_only=True):
    """Takes a trait away. It does not run out, so its `ends` never comes."""

    amount_key = "stacks"
    lose: TraitId
    """The trait's ID."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""
    stacks: Pool | None = None
    """How many stacks are lost. By default, all."""
    each: Each = None
    """What `stacks` is multiplied by."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if there is an `each` with no `stacks` to multiply."""
        yield from super().faults()
        if self.each and not self.stacks:
            yield Fault(("each",), "`each` multiplies `stacks`; add `stacks = 1`")

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you lose Rage"."""
        if self.stacks:
            return self.clause(voice, f"lose {self.stacks} {voice.names.trait(self.lose)}")
        name = voice.trait_names.get(self.lose) or voice.names.trait(self.lose)
        if self.whom == "self" and not (self.at or voice.owner.pronoun):
            return Clause(Person(name), "be lost")  # this spares repeating the owner's name
        return self.clause(voice, f"lose {name}")

    def mentions(self) -> Iterable[tuple[str, str, str]]:
        """Returns the key, table and ID by which the word refers to its trait."""
        return [("lose", "traits", self.lose)]

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Takes the stacks, or the whole trait, from a fighter who has it."""
        for mark in state.spots[who].traits:
            if mark.pack_id == self.lose:
                lost = self.stacks or mark.stacks
                state = change_stacks(on.field, state, who, mark, -lost, log)
        return state


@word
class Grow(Aimed, frozen=True, kw_only=True):
    """Adds stacks to a trait, if the fighter has it. A trait can name itself here."""

    amount_key = "stacks"
    grow: TraitId
    """The trait's ID."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""
    stacks: Pool = 1
    """How many are added, up to the trait's `most`."""
    each: Each = None
    """What `stacks` is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you add 2 to your Venom"."""
        targets = self.targets(voice)
        return Clause(
            targets, f"add {self.stacks} to {targets.their} {voice.names.trait(self.grow)}"
        )

    def mentions(self) -> Iterable[tuple[str, str, str]]:
        """Returns the key, table and ID by which the word refers to its trait."""
        return [("grow", "traits", self.grow)]

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Adds the stacks to the fighter's trait."""
        for mark in state.spots[who].traits:
            if mark.pack_id == self.grow:
                state = change_stacks(on.field, state, who, mark, self.stacks, log)
        return state


@owned_cache(maxsize=256)
def _rule(field: Field, trait: str) -> str:
    """Returns the text of a trait's rule."""
    return source_text(field.powers.traits[trait], names=field.rule_names)
