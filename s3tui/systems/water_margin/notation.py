"""The Water Margin away from any scenario: lone rolls, and the tracks to keep at a table."""

import re
from collections.abc import Mapping, Sequence

from s3tui.engine.dice import Result
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import SUM, sum_of
from s3tui.engine.system import Argument, Roll, Tally, Verdict
from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.dice import MEANINGS, OVER_TEN, Opposed, Pair, meaning, plain_mode
from s3tui.systems.water_margin.vitals import Illness, Person, Vitals

ARGUMENTS = (
    Argument(
        "CHANCE",
        "Ease plus bonuses, as 8 or 7+1. Over ten, also 13,doubles or 13,automatic.",
        "8",
    ),
    Argument("AGAINST", "An opponent's chance, as 7.", "7", optional=True),
)
TALLIES = (
    Tally("energy", "Energy", 10),
    Tally("body", "Body", 10),
    Tally("fatigue", "Fatigue"),
    Tally("wounds", "Wounds"),
    Tally("poison", "Poison"),
    Tally("light", "Light disease"),
    Tally("bad", "Bad disease"),
    Tally("serious", "Serious disease"),
    Tally("motivation", "Motivation"),
    Tally("bad_joss", "Bad joss"),
)


def read_chance(text: str, actor: int = 0) -> Pair:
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
    if len(arguments) not in (1, 2):
        raise BadInput("give one chance, or two to set the first against the second")
    pairs = [read_chance(text, actor) for actor, text in enumerate(arguments)]
    if len(pairs) == 2:
        return Roll((Opposed(*pairs),), _opposed, "net degree", ("prevails", "stalls", "loses"))
    return Roll((pairs[0],), _alone, "degree", (*MEANINGS.values(), "snake_eyes", "failed"))


def _alone(results: tuple[Result, ...]) -> Verdict:
    degree, snake_eyes, _ = results[0]
    return Verdict(degree, "snake_eyes" if snake_eyes else meaning(degree), degree > 0)


def _opposed(results: tuple[Result, ...]) -> Verdict:
    winner, degree, _ = results[0]
    return Verdict(winner * degree, ("stalls", "prevails", "loses")[winner], winner > 0)


def condition(tallies: Mapping[str, int]) -> str:
    kept = {name: max(0, value) for name, value in tallies.items()}
    character = Character(name="", body=kept["body"], energy=kept["energy"])
    illness = Illness(kept["light"], kept["bad"], kept["serious"])
    person = Person(
        character, Vitals(fatigue=kept["fatigue"], wounds=kept["wounds"], illness=illness)
    )
    person = Person(character, person.poisoned(kept["poison"]))
    left = f"energy {person.energy}, body {person.body}"
    return f"{person.condition}: {left}" if person.condition else left
