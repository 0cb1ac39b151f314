"""Characters as a pack describes them: archetypes, ranks and weapons."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from s3tui.engine.entries import Amount, Entry, Fault

Skill = Literal[
    "athletics",
    "contacts",
    "converse",
    "deceive",
    "drive",
    "empathy",
    "investigate",
    "marksman",
    "melee",
    "perform",
    "physique",
    "rapport",
    "scholarship",
    "spot",
    "stealth",
    "tinkering",
    "will",
]
Archetype = Literal[
    "air_pirate", "adventurer", "aviator", "dandy", "hunter", "inventor", "magician", "tinkerer"
]
Dice = Annotated[int, Meta(ge=1, le=20)]

INTRINSIC: dict[Archetype, tuple[Skill, ...]] = {
    "air_pirate": ("drive", "athletics", "contacts"),
    "adventurer": ("athletics", "scholarship", "spot"),
    "aviator": ("drive", "marksman", "rapport"),
    "dandy": ("converse", "deceive", "empathy"),
    "hunter": ("stealth", "spot"),
    "inventor": ("investigate", "scholarship", "spot"),
    "magician": ("converse", "empathy"),
    "tinkerer": ("scholarship", "spot", "tinkering"),
}
ELECTIVE: dict[Archetype | None, tuple[Skill, ...]] = {
    "hunter": ("marksman", "melee"),
    "magician": ("will", "perform"),
}
SLOTS = 3


class Weapon(Entry, frozen=True, kw_only=True):
    skill: Skill = "melee"
    """The skill that attacks with it."""
    range: Literal["close", "short", "long"] = "close"
    """How far the weapon reaches: its own zone, the next one too, or any."""

    def reaches(self, zones: int) -> bool:
        """Whether the weapon can hit a target this many zones away."""
        if self.range == "long":
            return True
        return zones <= (1 if self.range == "short" else 0)


FISTS = Weapon(id="fists", name="fist")


class Character(Entry, frozen=True, kw_only=True):
    archetype: Archetype | None = None
    """Gives three skills at rank 1."""
    elective: Skill | None = None
    """A hunter's `marksman` or `melee`; a magician's `will` or `perform`."""
    ranks: dict[Skill, Dice] = field(default_factory=dict)
    """Skills at other ranks, such as `{ melee = 5 }`."""
    competent: bool = False
    """A foe who rolls the GM's dice for everything, in place of ranks."""
    weapon: Weapon = FISTS
    """The character's weapon. The default is fists."""
    vigor: Amount = 3
    """Spent on rerolls, invocations and ranks."""
    slots: Annotated[int, Meta(ge=0, le=SLOTS)] = SLOTS
    """How many conditions they can take. Lesser foes have fewer."""

    def rank(self, skill: Skill) -> int:
        """Returns the listed rank in a skill, or else 1 if it is intrinsic or elective, or 0."""
        intrinsic = INTRINSIC[self.archetype] if self.archetype else ()
        return self.ranks.get(skill, int(skill in intrinsic or skill == self.elective))

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the `elective` is missing, or is not open to the archetype."""
        choices = ELECTIVE.get(self.archetype)
        if choices and self.elective not in choices:
            wanted = " or ".join(f"`{skill}`" for skill in choices)
            yield Fault((), f"a {self.archetype} needs an `elective`: {wanted}")
        if self.elective and not choices:
            yield Fault(("elective",), "only a hunter or a magician has an elective")


def free_slot(filled: tuple[int, ...], slots: int, margin: int) -> int | None:
    """The slot that a failure by this margin fills, or None if it incapacitates."""
    return next((n for n in range(min(margin, SLOTS), slots + 1) if n not in filled), None)
