"""What a word's `each` comes to in a fight, and how it reads."""

from collections.abc import Callable
from typing import NamedTuple

from s3tui.systems.s3.combat.requirements import Occasion, Subject
from s3tui.systems.s3.combat.state import FALLEN, FightState
from s3tui.systems.s3.counts import Count, Counted
from s3tui.systems.s3.effects import Word
from s3tui.systems.s3.grammar import Clause, Person, Voice


class Tally(NamedTuple):
    """One thing that can be counted."""

    number: Callable[[Subject], int]
    one: str
    many: str
    whose: str
    """What follows the noun: a predicate of the fighter, or a phrase with `{them}` in it."""


def _heads(it: Subject) -> int:
    """Returns the subject's heads in the attack."""
    return it.fought.heads[it.who != it.fought.sides[0].who]


def _fallen(it: Subject) -> int:
    """Returns how many of the subject's allies have fallen."""
    allies = it.field.sides[it.sheet.side]
    return sum(it.state.spots[ally].status in FALLEN for ally in allies if ally != it.who)


TALLIES: dict[Counted, Tally] = {
    "heads": Tally(_heads, "head", "heads", "throw"),
    "coins": Tally(lambda it: it.declared.coins, "coin", "coins", "throw"),
    "tricks": Tally(lambda it: len(it.declared.tricks), "trick", "tricks", "use"),
    "allies": Tally(lambda it: it.beside(True), "ally", "allies", "beside {them}"),
    "enemies": Tally(lambda it: it.beside(False), "enemy", "enemies", "beside {them}"),
    "fallen": Tally(_fallen, "ally", "allies", "have lost"),
    "fortitude_lost": Tally(
        lambda it: max(0, it.sheet.fortitude - it.body.fortitude),
        "Fortitude",
        "Fortitude",
        "have lost",
    ),
    "adrenaline": Tally(lambda it: it.body.adrenaline, "Adrenaline", "Adrenaline", "have"),
    "breath": Tally(lambda it: it.body.breath, "Breath", "Breath", "have left"),
    "breath_spent": Tally(
        lambda it: max(0, it.sheet.breath - it.body.breath), "Breath", "Breath", "have spent"
    ),
    "armor": Tally(
        lambda it: it.field.armor(it.state, it.who), "point of armor", "points of armor", "have"
    ),
}
"""All that is counted of a fighter, but for stacks."""


def times_counted(count: Count, on: Occasion, state: FightState, target: int | None = None) -> int:
    """Returns how many times an amount counts. `target` is whom the word is being done to."""
    if count.of == "round":
        return count.times(state.round)
    who = {"self": on.me, "other": on.other, "target": target}[count.who]
    if who is None:
        return 0
    if count.of != "stacks":
        subject = Subject(on.field, state, who, None, on.clash)
        return count.times(TALLIES[count.of].number(subject))
    own = on.trait
    trait = count.trait or (own.pack_id if own else "")
    if own and own.stacks and (who, trait) == (on.me, own.pack_id):
        return count.times(own.stacks)  # it has just run out, and is no longer in the state
    return count.times(state.spots[who].stacks(trait))


def clause_of(word: Word, voice: Voice) -> Clause:
    """Returns the word's clause of rules text, with what its amount counts."""
    clause, count = word.says(voice), word.counting
    if count is None:
        return clause
    each = "each" if count.per == 1 else f"every {count.per}"
    most = ""
    if count.most:
        most = f" (up to {abs(word.times(count.most).amount)} in all)"
    what = _counted_thing(count, voice, clause.subject)
    return Clause(clause.subject, f"{clause.predicate} for {each} {what}{most}")


def _counted_thing(count: Count, voice: Voice, subject: Person) -> str:
    """Returns what is counted, such as "ally beside you", in a clause about `subject`."""
    single = count.per == 1
    if count.of == "round":
        return "round so far" if single else "rounds so far"
    person = {"self": voice.owner, "other": voice.other, "target": subject}[count.who]
    # The clause's subject is told first, so by now a pronoun will do for it.
    if person == subject or (person == voice.owner and voice.attack):
        pronoun = person.pronoun or "they"
        person = Person(pronoun, pronoun, person.enemy)
    aside = Voice(voice.owner, mentioned={*voice.mentioned} & {voice.owner})
    if count.of == "stacks":
        stacks = "stack" if single else "stacks"
        if count.who == "self" and not count.trait:
            return stacks
        name = voice.names.trait(count.trait) if count.trait else voice.own_trait or stacks
        return f"{name} {aside.does(person, 'have')}"
    tally = TALLIES[count.of]
    noun = tally.one if single else tally.many
    if "{them}" in tally.whose:
        return f"{noun} {tally.whose.format(them=aside.object(person))}"
    return f"{noun} {aside.does(person, tally.whose)}"
