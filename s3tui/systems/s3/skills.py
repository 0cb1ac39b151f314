"""The skills, and the families that the rules speak of."""

from typing import Annotated, Literal

from msgspec import Meta

Skill = Annotated[
    Literal[
        "acrobatics",
        "alchemistry",
        "animal_handling",
        "athletics",
        "awareness",
        "bravado",
        "craftsmanship",
        "deception",
        "engineering",
        "evasion",
        "explosives",
        "geomancy",
        "hand_to_hand",
        "insight",
        "medicine",
        "melee",
        "persuasion",
        "piloting",
        "sharpshooting",
        "sorcery",
        "stealth",
        "streetwise",
        "survival",
        "toxicology",
    ],
    Meta(extra={"aliases": {"reflex": "evasion"}}),
]

PARRY_SKILLS: tuple[Skill, ...] = ("melee", "hand_to_hand")
COVER_SKILLS: tuple[Skill, ...] = ("sharpshooting", "explosives")
DODGE_SKILLS: tuple[Skill, ...] = ("evasion", "acrobatics", "athletics", "insight")
REMEDY_SKILLS: tuple[Skill, ...] = ("alchemistry", "toxicology")
"""The skills that stop a burn from acid or poison."""
WEAPON_SKILLS = PARRY_SKILLS + COVER_SKILLS
HAMPERED_SKILLS: tuple[Skill, ...] = ("athletics", "acrobatics", "stealth")
"""The skills that armor's penalty lowers."""

UNTRAINED_POOL = 2


def skill_name(skill: str) -> str:
    """Returns a skill's ID as a title for display, with spaces for underscores."""
    return skill.replace("_", " ").title().replace(" To ", " to ")
