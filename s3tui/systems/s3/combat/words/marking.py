"""Words that lay a trait on the ground, and clear it away."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from s3tui.engine.entries import Fault, Rounds, Side, other
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.counting import clause_of
from s3tui.systems.s3.combat.effect_text import mark_text
from s3tui.systems.s3.combat.events import Marked
from s3tui.systems.s3.combat.marks import lay_mark
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState, GroundMark, Mark
from s3tui.systems.s3.combat.word import Deed, place_words, span_words, word, zone_of
from s3tui.systems.s3.effects import Trait, Word, Words, later_faults
from s3tui.systems.s3.grammar import Clause, Person, Voice, join_phrases, sentence
from s3tui.systems.s3.mentions import PLACES, Place, TraitId


@word
class Lay(Deed, frozen=True, kw_only=True):
    """Lays a trait on a zone. Whoever stands there has its effects, as `self`."""

    lay: Trait
    """Laying it again keeps whichever time is longer."""
    at: Place = "here"
    """`here`, `there` or a zone's ID."""
    rounds: Rounds | None = None
    """It runs out after this many round ends, the current one included."""
    spares: Literal["nobody", "allies", "enemies"] = "nobody"
    """The side that does not have its effects. `allies` includes whoever lays it."""
    creeps: bool = field(default=False, name="spreads")
    """As each round ends, it spreads to linked zones without water, with the time it has left."""
    otherwise: Words = ()
    """What happens if it runs out with nobody there but those it spares. `here` is its zone."""

    def parts(self) -> Iterable[Word | Trait]:
        """Returns the trait, and the words of `otherwise`."""
        return (self.lay, *self.otherwise)

    def zones(self) -> Iterable[str]:
        """Returns the place that is marked."""
        return (self.at,)

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for a trait that the ground cannot have, or an unsound `otherwise`."""
        if not self.at:
            yield Fault(("at",), "this cannot be empty; give `here`, `there` or a zone's ID")
        if self.lay.most > 1 or self.lay.stops != "nothing":
            yield Fault(("lay",), "the ground has no stacks; remove the trait's `most` and `stops`")
        if self.otherwise and not self.rounds:
            yield Fault(("otherwise",), "this never runs out; give it `rounds`")
        yield from later_faults(self.otherwise, "otherwise", "`otherwise`")
        for index, part in enumerate(self.otherwise):
            if {"other", "there"} & {*part.fighters(), *part.zones()}:
                yield Fault(("otherwise", index), "there is no other by then; say `who` or `at`")

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "Snare is laid in your zone for 2 rounds"."""
        # "Will" agrees with a zone's name whether that is singular or plural.
        verb = "be" if self.at in PLACES else "will be"
        span = span_words(self.rounds, voice, "until the round ends")
        return Clause(
            Person(place_words(self.at, voice)), f"{verb} marked with {self.lay.name}{span}"
        )

    def notes(self, voice: Voice) -> Iterable[str]:
        """Returns the rules of the mark, under its name."""
        enemy = "hero" if voice.ownerless else voice.owner.enemy
        friend = {"foe": "hero", "hero": "foe"}.get(enemy, "ally")
        rules = self.rules({"nobody": "", "allies": enemy, "enemies": friend}[self.spares], voice)
        return [f"{self.lay.name}: {rules}"] if rules else ()

    def rules(self, affected: str, voice: Voice) -> str:
        """Returns what the mark does to an `affected` kind of fighter, or with "" to anyone."""
        sentences = [mark_text(self.lay, affected, voice.names)]
        if self.creeps:
            sentences.append("It spreads to linked dry zones as each round ends.")
        if self.otherwise:
            later = replace(voice, when="ends", here="that zone", attack=None, mentioned=set())
            deeds = join_phrases(later.tell(clause_of(part, later) for part in self.otherwise))
            nobody = f"no {affected}" if affected else "nobody"
            sentences.append(sentence(f"if it runs out with {nobody} there", deeds))
            sentences += [note for part in self.otherwise for note in part.notes(later)]
        return " ".join(filter(None, sentences))

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Lays the mark, and logs it if the zone did not have it."""
        powers, zone = on.field.powers, zone_of(on, state, self.at)
        if not zone:
            return state
        side: Side = "foes" if on.me is None else on.field.sheets[on.me].side
        spared = {"nobody": None, "allies": side, "enemies": other(side)}[self.spares]
        # Who laid it is kept only if something will ask, so that a mob stays alike.
        asks = self.otherwise or any(effect.when == "ends" for effect in self.lay.effects)
        trait = Mark(powers.mark_id(self.lay), self.rounds or 0, on.me if asks else None)
        after = lay_mark(state, zone, GroundMark(trait, powers.words.index(self), spared))
        if len(after.changes) > len(state.changes):
            log.append(Marked(zone, "laid", trait.id))
        return after


@word
class Clear(Deed, frozen=True, kw_only=True):
    """Clears a trait from the ground. It does not run out, so its `ends` never comes."""

    clear: TraitId
    """The trait's ID."""
    at: Place = "here"
    """`here`, `there`, a zone's ID, or `""` for every zone."""

    def zones(self) -> Iterable[str]:
        """Returns the place that is cleared."""
        return (self.at,)

    def mentions(self) -> Iterable[tuple[str, str, str]]:
        """Returns the key, table and ID by which the word refers to its trait."""
        return [("clear", "traits", self.clear)]

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "Snare is cleared from your zone"."""
        if self.at == "here" and voice.here and self.clear in voice.trait_names:
            return Clause(Person("the mark"), "be cleared")
        place = place_words(self.at, voice) if self.at else "every zone"
        return Clause(Person(f"any {voice.names.trait(self.clear)}"), f"be cleared from {place}")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Removes the trait from the zone, or from all of them."""
        zone, kept = zone_of(on, state, self.at) if self.at else None, []
        for change in state.changes:
            mark = change.mark
            if mark and mark.trait.pack_id == self.clear and zone in (None, change.zone):
                log.append(Marked(change.zone, "cleared", mark.trait.id))
            else:
                kept.append(change)
        return replace(state, changes=tuple(kept))
