"""The characters of d10 skills at the Table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast, get_args

from s3tui.engine.entries import Entry
from s3tui.engine.system import Sheets
from s3tui.systems.d10.characters import (
    SKILLS,
    Attribute,
    Character,
    Check,
    Skill,
    family,
    titled,
)
from s3tui.systems.d10.dice import DicePool
from s3tui.systems.d10.training import Training, pool, training_of


def _rolls(
    character: Character, tallies: Mapping[str, int], presets: Sequence[Entry]
) -> dict[str, str]:
    """Each attribute alone, and with each skill and specialty that the character can roll."""
    training = training_of(character)
    return {
        name: _notation(dice)
        for name, check in _checks(training)
        if (dice := pool(character, training, check))
    }


def _checks(training: Training) -> Iterator[tuple[str, Check]]:
    """Yields the name and the check of each attribute, and of each with each skill."""
    attributes = get_args(Attribute)
    yield from ((titled(attribute), Check(attribute=attribute)) for attribute in attributes)
    for key in dict.fromkeys([*(rank.skill for rank in training.ranks), *SKILLS]):
        skill, sub_skill = cast(Skill, family(key)), key.partition("/")[2]
        for attribute in attributes:
            name = f"{titled(attribute)} {titled(key)}"
            yield name, Check(attribute=attribute, skill=skill, specialties=(sub_skill,))
            for specialty in training.rank(key).specialties:
                check = Check(attribute=attribute, skill=skill, specialties=(specialty,))
                yield f"{name} ({specialty})", check


def _notation(dice: DicePool) -> str:
    """A pool as it would be typed."""
    terms = {"again": dice.again, "extra": dice.extra, "lost": dice.lost}
    usual = DicePool(dice.dice)
    unusual = [f"{name}={value}" for name, value in terms.items() if value != getattr(usual, name)]
    return ",".join([str(dice.dice), *unusual])


SHEETS = Sheets("characters", lambda character: {"xp": character.xp}, _rolls, opposing="vs")
