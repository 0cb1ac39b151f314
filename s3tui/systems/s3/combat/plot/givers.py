"""What can give each trait of a fight, how each can end, and which are phases."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.word import fighters_named
from s3tui.systems.s3.combat.words.marking import Clear, Lay
from s3tui.systems.s3.combat.words.traits import Gain, Lose
from s3tui.systems.s3.effects import OUTSIDE, Effect, Requirement, Source, Word
from s3tui.systems.s3.fighters import sources_of


class EffectGiver(NamedTuple):
    """An effect that gives a trait, and the talent, trait, gear or zone that has the effect."""

    source: Source
    effect: Effect


Giver = EffectGiver | int
"""An effect, or the index of an event."""


def givers(field: Field) -> dict[str, list[Giver]]:
    """Returns all that can give or lay each trait, by the trait's ID in the fight."""
    scenario = field.scenario
    deeds: list[tuple[Giver, Iterable[Word]]] = [*enumerate(twist.do for twist in scenario.events)]
    sources = {id(part): part for _, part in scenario.parts() if isinstance(part, Source)}
    for source in sources.values():
        for effect in source.effects:
            if effect.when not in OUTSIDE:
                deeds.append((EffectGiver(source, effect), (*effect.do, *effect.then)))
    found: dict[str, list[Giver]] = {}
    for giver, words in deeds:
        for word in _flattened(words):
            if isinstance(word, Gain | Lay):
                found.setdefault(_given_by(field, word), []).append(giver)
    return found


class TraitEndings(NamedTuple):
    """The ways in which the traits of a fight can end."""

    timed: set[str]
    """The fight's IDs for the traits that some word gives or lays for a number of rounds."""
    taken: set[str]
    """The pack's IDs for the traits that some word takes away or clears."""


def trait_endings(field: Field) -> TraitEndings:
    """Returns which traits can run out, and which can be taken away."""
    endings = TraitEndings(set(), set())
    for word in field.powers.words:
        if isinstance(word, Gain | Lay) and word.rounds:
            endings.timed.add(_given_by(field, word))
        elif isinstance(word, Lose):
            endings.taken.add(word.lose)
        elif isinstance(word, Clear):
            endings.taken.add(word.clear)
    return endings


def _given_by(field: Field, word: Gain | Lay) -> str:
    """Returns the fight's ID for the trait that the word gives or lays."""
    return field.powers.mark_id(word.gain if isinstance(word, Gain) else word.lay)


def phases(field: Field, state: FightState) -> set[str]:
    """Returns the traits that foes gain for good, by an event or by an effect of their own.

    A trait that stacks or is a `threat` is no phase, and nor is one that a fighter chooses to gain.
    """
    foes = set(field.sides["foes"])
    queue: list[tuple[Iterable[Word], int | None]] = []
    for twist in field.scenario.events:
        watched = fighters_named(Occasion(field, None), state, twist.who) if twist.who else []
        queue.append((twist.do, next(iter(watched), None)))
    for who in foes.intersection(field.kin):
        queue += [(_automatic_words(source), who) for source in sources_of(field.sheets[who].role)]
    found, seen = set(), set()
    for words, me in queue:
        for word in _flattened(words):
            if not isinstance(word, Gain):
                continue
            key, trait = _given_by(field, word), word.gain
            targets = fighters_named(Occasion(field, me), state, word.whom)
            if targets and foes.issuperset(targets):
                if not (word.rounds or trait.threat or trait.most > 1):
                    found.add(key)
                if key not in seen:
                    seen.add(key)
                    queue.append((_automatic_words(trait), targets[0]))
    return found


def _automatic_words(source: Source) -> Iterator[Word]:
    """Yields the words of the source's effects that act by themselves once a fight is under way."""
    for effect in source.effects:
        opening = effect.when == "start" and effect.own == Requirement()
        if not (effect.chosen or opening):
            yield from (*effect.do, *effect.then)


def _flattened(words: Iterable[Word]) -> Iterator[Word]:
    """Yields each word, and those in its tables and `otherwise`, but none of a trait's own."""
    for word in words:
        yield word
        yield from _flattened(part for part in word.parts() if isinstance(part, Word))
