"""Attributes, skills and feats, as packs describe them."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from s3tui.engine.entries import Amount, Entry, Fault, Spec
from s3tui.engine.text import suggestion

Attribute = Literal[
    "strength", "dexterity", "stamina",
    "intelligence", "perception", "resolve",
    "presence", "manipulation", "composure",
]  # fmt: skip
Physical = Literal[
    "athletics", "brawl", "drive", "firearms", "larceny", "stealth", "survival", "blade", "archery"
]
Mental = Literal[
    "academics", "computer", "crafts", "investigation", "medicine", "occult", "science"
]
Social = Literal["animal_ken", "empathy", "expression", "intimidation", "socialize", "subterfuge"]
Skill = Literal[Physical, Mental, Social]

SKILLS: tuple[str, ...] = get_args(Skill)
WITH_SUB_SKILLS = ("crafts", "expression")
UNTRAINED_LOSS = dict.fromkeys(get_args(Physical), 1) | dict.fromkeys(get_args(Social), 2)
"""Successes lost at level 0. The Mental skills are missing because they cannot be rolled at all."""
AVERAGE_ATTRIBUTE = 2
TOP_LEVEL = 15

Level = Annotated[int, Meta(ge=0, le=TOP_LEVEL)]
DiceBonus = Annotated[int, Meta(ge=-20, le=20)]


def family(skill: str) -> str:
    """The skill that a sub-skill belongs to: `crafts` for `crafts/smithing`."""
    return skill.partition("/")[0]


def titled(name: str) -> str:
    """Returns a skill's ID in title case: "Crafts - Smithing" for `crafts/smithing`."""
    return " - ".join(part.replace("_", " ").title() for part in name.split("/"))


class Feat(Entry, frozen=True, kw_only=True):
    """An ability bought with XP. It improves every roll of one skill."""

    skill: Skill
    level: Level = 1
    """The level of the skill that it requires."""
    cost: Annotated[int, Meta(ge=0, le=1000)]
    """The price in XP, before discounts."""
    dice: Annotated[int, Meta(ge=0, le=10)] = 0
    """The dice that the feat adds to the pool."""
    again: Annotated[int, Meta(ge=8, le=10)] = 10
    """The lowest face that adds a die."""


class Character(Entry, frozen=True, kw_only=True):
    attributes: dict[Attribute, Annotated[int, Meta(ge=1, le=30)]] = {}
    """The value of each attribute. One that is not listed is 2."""
    skills: dict[str, Level] = {}
    """Levels bought with XP. Write a sub-skill as `"crafts/smithing"`."""
    granted: dict[str, Level] = {}
    """Levels lent on top of those, until an act with `ends_grants` is over."""
    specialties: dict[Skill, tuple[str, ...]] = {}
    """The character's specialties, by skill."""
    feats: tuple[Feat, ...] = ()
    """The feats already bought."""
    xp: Amount = 0
    """The XP not yet spent."""

    def faults(self) -> Iterator[Fault]:
        """Yields faults for unknown or misnamed skills, and for specialties in untrained skills."""
        for key, levels in (("skills", self.skills), ("granted", self.granted)):
            for skill in levels:
                name, _, sub_skill = skill.partition("/")
                if name not in SKILLS:
                    yield Fault((key, skill), f"no skill `{name}`{suggestion(name, SKILLS)}")
                elif name in WITH_SUB_SKILLS and not sub_skill:
                    yield Fault((key, skill), f'name a sub-skill too, as "{name}/NAME"')
                elif name not in WITH_SUB_SKILLS and skill != name:
                    yield Fault((key, skill), f"`{name}` has specialties, not sub-skills")
        for skill in self.specialties:
            if not self.skills.get(skill) and not self.granted.get(skill):
                yield Fault(("specialties", skill), f"a specialty needs level 1 in `{skill}`")


class Check(Spec, frozen=True, kw_only=True):
    """What is rolled."""

    attribute: Attribute
    """The attribute whose value is added to the pool as dice."""
    skill: Skill | None = None
    """Without one, the attribute is rolled alone."""
    specialties: tuple[str, ...] = ()
    """The specialties or sub-skills that fit. Without any of them, the skill is halved."""
    dice: DiceBonus = 0
    """Added for the circumstances."""
    trained_only: bool = False
    """Level 0 cannot roll, even for a Physical or Social skill."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if only one of `skill` and `specialties` is given."""
        if bool(self.skill) != bool(self.specialties):
            yield Fault((), "give `skill` and the `specialties` that fit it, or neither")

    @property
    def skills(self) -> tuple[str, ...]:
        """The skill, or the sub-skills, whose level could be rolled."""
        if self.skill in WITH_SUB_SKILLS:
            return tuple(f"{self.skill}/{name}" for name in self.specialties)
        return (self.skill,) if self.skill else ()
