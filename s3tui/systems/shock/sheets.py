"""Shock's characters at the Table."""

from collections.abc import Mapping, Sequence

from s3tui.engine.entries import Entry
from s3tui.engine.system import Sheets
from s3tui.systems.shock.characters import SKILLS, Character
from s3tui.systems.shock.notation import tallied_body


def _rolls(
    character: Character, tallies: Mapping[str, int], presets: Sequence[Entry]
) -> dict[str, str]:
    """Each weapon's roll to hit and its damage, each Skill, and Toughness."""
    penalty = tallied_body(tallies).penalty
    figures = {}
    for weapon in character.weapons:
        figures[weapon.name] = character.skill_with(weapon) - weapon.penalty - penalty
        figures[f"Damage of {weapon.name}"] = weapon.damage
    figures |= {skill.title(): getattr(character, skill) - penalty for skill in SKILLS}
    figures["Defence"] = max(0, figures["Defence"])
    figures["Toughness"] = character.toughness
    return {name: str(figure) for name, figure in figures.items()}


SHEETS = Sheets("characters", lambda character: {"endurance": character.endurance}, _rolls)
