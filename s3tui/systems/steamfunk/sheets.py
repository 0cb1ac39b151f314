"""Steamfunkateers' characters at the Table."""

from collections.abc import Mapping, Sequence
from typing import get_args

from s3tui.engine.entries import Entry
from s3tui.engine.system import Sheets
from s3tui.systems.steamfunk.characters import Character, Skill
from s3tui.systems.steamfunk.spec import GM_DICE


def _rolls(
    character: Character, tallies: Mapping[str, int], presets: Sequence[Entry]
) -> dict[str, str]:
    """The dice of the character's weapon and of each skill, the best first, less conditions."""
    conditions = f"-{tallies['conditions']}" if tallies["conditions"] > 0 else ""
    weapon = character.weapon
    skills = {weapon.name.capitalize(): weapon.skill}
    skills |= {s.title(): s for s in sorted(get_args(Skill), key=lambda s: -character.rank(s))}
    return {
        name: f"{GM_DICE if character.competent else character.rank(skill)}{conditions}"
        for name, skill in skills.items()
    }


SHEETS = Sheets("characters", lambda character: {"vigor": character.vigor}, _rolls)
