"""The Water Margin away from any scenario: lone rolls, and the tracks to keep at a table."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from s3tui.engine.dice import Result
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import SUM, sum_of
from s3tui.engine.system import Argument, Roll, RollVerdict, TableTrack
from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.dice import (
    MEANINGS,
    OVER_TEN,
    OpposedDice,
    Pair,
    meaning,
    plain_mode,
)
from s3tui.systems.water_margin.vitals import CharacterState, Illness, Vitals

ARGUMENTS = (
    Argument(
        "CHANCE",
        "Ease plus bonuses, as 8 or 7+1. Over ten, also 13,doubles or 13,automatic.",
        "8",
    ),
    Argument("AGAINST", "An opponent's chance, as 7.", "7", optional=True),
)
TALLIES = (
    TableTrack("energy", "Energy", 10),
    TableTrack("body", "Body", 10),
    TableTrack("fatigue", "Fatigue"),
    TableTrack("wounds", "Wounds"),
    TableTrack("poison", "Poison"),
    TableTrack("light", "Light disease"),
    TableTrack("bad", "Bad disease"),
    TableTrack("serious", "Serious disease"),
    TableTrack("motivation", "Motivation"),
    TableTrack("bad_joss", "Bad joss"),
)


def read_chance(text: str, actor: int = 0) -> Pair:
    """Parses a chance such as `8` or `13,doubles` into dice. Raises `BadInput` if invalid."""
    match = re.fullmatch(f"({SUM})(?:,([a-z]+))?", "".join(text.lower().split()))
    if not match:
        raise BadInput(f"`{text}` is not a chance; write a number, as 8 or 13,doubles")
    chance = sum_of(match[1])
    if abs(chance) > MOST_POOL:
        raise BadInput(f"`{text}`: the limit for a chance is {MOST_POOL}")
    if not match[2]:
        return Pair(chance, plain_mode(chance), actor)
    mode = next((mode for mode in OVER_TEN if mode == match[2]), None)
    if mode is None:
        raise BadInput(f"`{text}`: after the comma comes bonus, doubles or automatic")
    if chance <= 10:
        raise BadInput(f"`{text}`: `{mode}` needs a chance of 11 or more")
    return Pair(chance, mode, actor)


def read_roll(arguments: Sequence[str]) -> Roll:
    """Parses one chance into a plain roll, or two chances into an opposed roll."""
    if len(arguments) not in (1, 2):
        raise BadInput("give one chance, or two to set the first against the second")
    pairs = [read_chance(text, actor) for actor, text in enumerate(arguments)]
    if len(pairs) == 2:
        return Roll((OpposedDice(*pairs),), _opposed, "net degree", ("prevails", "stalls", "loses"))
    return Roll((pairs[0],), _alone, "degree", (*MEANINGS.values(), "snake_eyes", "failed"))


def _alone(results: tuple[Result, ...]) -> RollVerdict:
    """Grades an unopposed roll by its degree of success, or as snake-eyes."""
    degree, snake_eyes, _ = results[0]
    return RollVerdict(degree, "snake_eyes" if snake_eyes else meaning(degree), degree > 0)


def _opposed(results: tuple[Result, ...]) -> RollVerdict:
    """Grades an opposed roll for the first side, whose net degree is negative if it loses."""
    winner, degree, _ = results[0]
    return RollVerdict(
        winner * degree, {1: "prevails", 0: "stalls", -1: "loses"}[winner], winner > 0
    )


def tallied_person(character: Character, tallies: Mapping[str, int]) -> CharacterState:
    """Returns the character with the tallied body, energy and harm."""
    kept = {name: max(0, value) for name, value in tallies.items()}
    character = replace(character, body=kept["body"], energy=kept["energy"])
    illness = Illness(kept["light"], kept["bad"], kept["serious"])
    person = CharacterState(
        character, Vitals(fatigue=kept["fatigue"], wounds=kept["wounds"], illness=illness)
    )
    return CharacterState(character, person.after_poison(kept["poison"]))


def condition(tallies: Mapping[str, int]) -> str:
    """Describes the energy and body left after the tallied harm, and any disabling condition."""
    person = tallied_person(Character(name=""), tallies)
    left = f"energy {person.energy}, body {person.body}"
    return f"{person.condition}: {left}" if person.condition else left
