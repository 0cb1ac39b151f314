"""The little grammar that rules text needs: persons, clauses and sentences."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, field

from s3tui.systems.s3.names import NO_NAMES, Names

_PRONOUN_FORMS = {"you": ("you", "your"), "it": ("it", "its"), "they": ("them", "their")}
_IRREGULAR = {"be": "is", "have": "has", "will": "will"}
VERB = "\x1f"
"""Comes before each verb of a predicate but the first, so that all are made to agree."""


class Person(NamedTuple):
    """Someone or something that a rule speaks of."""

    noun: str
    """The words for the first mention, such as "this foe"."""
    pronoun: str = ""
    """`you`, `it` or `they`, for later mentions. If it is empty, the noun is repeated."""
    enemy: str = "enemy"
    """What this person's enemies are called."""
    plural: bool = False

    @property
    def their(self) -> str:
        """The possessive pronoun: "your", "its" or "their"."""
        return _PRONOUN_FORMS[self.pronoun or "they"][1]


YOU = Person("you", "you", "foe", plural=True)
THIS_FOE = Person("this foe", "it", "hero")
IT = Person("it", "it", "hero")
"""A foe whom the reader already has in mind. Its rules are told tersely."""
THIS_FIGHTER = Person("this fighter", "they")
ANYONE = Person("anyone", "they")
ANYONE_HERE = Person("anyone here", "they")


class Clause(NamedTuple):
    """A subject and what it does. The predicate begins with a bare verb: "be stunned"."""

    subject: Person
    predicate: str


class Voice(Struct):
    """Whom a rule is about, and who has been mentioned so far, so that pronouns can follow."""

    owner: Person
    other: Person = Person("the target")
    when: str = "hit"
    """The moment at which the words being told act."""
    attack: Person | None = None
    """The owner's attack, if the sentence has that for its subject."""
    ownerless: bool = False
    """Whether the words belong to a scenario's event, whose `everyone` leaves nobody out."""
    trait_names: dict[str, str] = field(default_factory=dict)
    """What to call the trait whose own rules are being told, by its ID."""
    names: Names = NO_NAMES
    """The author's names for whatever the words refer to by ID."""
    explained: Collection[str] = ()
    """The IDs of the traits whose rules are shown elsewhere, and so are left out here."""
    own_trait: str = ""
    """The name of the trait that has the effect, if a trait has it."""
    here: str = ""
    """What to call `here`, if that is a marked zone and not the owner's."""
    mentioned: set[Person] = field(default_factory=set)

    def _takes_pronoun(self, person: Person) -> bool:
        """Notes a mention of the person, and returns whether a pronoun will do for it."""
        known = person in self.mentioned or person.noun == person.pronoun
        self.mentioned.add(person)
        return known and bool(person.pronoun)

    def object(self, person: Person) -> str:
        """Returns the person as an object: "this foe" at first, and then "it"."""
        return _PRONOUN_FORMS[person.pronoun][0] if self._takes_pronoun(person) else person.noun

    def possessive(self, person: Person) -> str:
        """Returns the person as an owner: "this foe's" at first, and then "its"."""
        return person.their if self._takes_pronoun(person) else f"{person.noun}'s"

    def does(self, person: Person, *predicates: str) -> str:
        """Returns the person with what they do, such as "it gains 1 Breath and hides"."""
        if self._takes_pronoun(person):
            return f"{person.pronoun} {conjugated(predicates, person.pronoun != 'it')}"
        return f"{person.noun} {conjugated(predicates, person.plural)}"

    def tell(self, clauses: Iterable[Clause]) -> list[str]:
        """Returns the clauses in words. Neighbours with one subject are told together."""
        return [
            self.does(subject, *(clause.predicate for clause in run))
            for subject, run in groupby(clauses, key=lambda clause: clause.subject)
        ]


def conjugated(predicates: Iterable[str], plural: bool) -> str:
    """Joins predicates, with verbs that agree with their subject. A shared verb is said once."""
    phrases = []
    for verb, run in groupby(predicates, key=lambda predicate: predicate.partition(" ")[0]):
        rest = join_phrases([predicate.partition(" ")[2] for predicate in run])
        phrases.append(f"{_agreeing(verb, plural)} {rest}" if rest else _agreeing(verb, plural))
    return re.sub(rf"{VERB}(\w+)", lambda verb: _agreeing(verb[1], plural), join_phrases(phrases))


def _agreeing(verb: str, plural: bool) -> str:
    """Returns the present tense of a bare verb."""
    if plural:
        return "are" if verb == "be" else verb
    return _IRREGULAR.get(verb) or (f"{verb}es" if verb.endswith(("s", "ch", "o")) else f"{verb}s")


def join_phrases(parts: Sequence[str]) -> str:
    """Joins phrases as a list in prose, "a, b and c", leaving out empty ones."""
    parts = [part for part in parts if part]
    if len(parts) < 2:
        return "".join(parts)
    comma = "," if any(" and " in part or ", " in part for part in parts) else ""
    return f"{', '.join(parts[:-1])}{comma} and {parts[-1]}"


def with_article(noun: str) -> str:
    """Returns the noun after "a" or "an"."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def sentence(*parts: str) -> str:
    """Joins the parts with commas, and adds a capital and a full stop. No parts give ""."""
    text = ", ".join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}." if text else ""
