"""Steamfunkateers away from any scenario: a lone check, and the tracks to keep at a table."""

import re
from collections.abc import Mapping, Sequence

from s3tui.engine.dice import Result
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import TERMS, sum_of
from s3tui.engine.system import Argument, Roll, RollVerdict, TableTrack
from s3tui.systems.steamfunk.characters import SLOTS
from s3tui.systems.steamfunk.dice import GRADES, Sixes, grade

ARGUMENTS = (
    Argument("POOL", "How many six-sided dice you roll, as 5. The sixes count.", "5"),
    Argument("AGAINST", "How many dice oppose you. The GM normally rolls 6.", "6", optional=True),
)
TALLIES = (
    TableTrack("vigor", "Vigor", 3),
    TableTrack("owed", "Owed"),
    TableTrack("conditions", "Conditions"),
)


def _pool(text: str, actor: int) -> Sixes:
    """Parses a pool such as `5` or `5d6`, of at least one die. Raises `BadInput` if invalid."""
    match = re.fullmatch(f"([0-9]{{1,9}}{TERMS})(d6?)?", text.strip().lower())
    if not match:
        raise BadInput(f"`{text}` is not a pool; write a number of dice, as 5")
    if sum_of(match[1]) > MOST_POOL:
        raise BadInput(f"`{text}`: the limit for a pool is {MOST_POOL}")
    return Sixes(max(1, sum_of(match[1])), actor=actor)


def read_roll(arguments: Sequence[str]) -> Roll:
    """Parses one pool into a roll for sixes, or two pools into an opposed roll."""
    if len(arguments) not in (1, 2):
        raise BadInput("give one pool, or two to set the first against the second")
    dice = tuple(_pool(text, actor) for actor, text in enumerate(arguments))
    if len(dice) == 1:
        return Roll(dice, lambda results: RollVerdict(results[0], success=results[0] > 0), "sixes")
    return Roll(dice, _judge, "margin", GRADES)


def _judge(results: tuple[Result, ...]) -> RollVerdict:
    """Grades the first pool's sixes against the second's, and gives the margin between them."""
    sixes, against = results
    result = grade(sixes, against)
    return RollVerdict(sixes - against, result, result == "win")


def condition(tallies: Mapping[str, int]) -> str:
    """Returns the effect of the tallied conditions: "fine", a dice penalty or "incapacitated"."""
    conditions = tallies["conditions"]
    if conditions > SLOTS:
        return "incapacitated"
    return f"−{conditions}d" if conditions > 0 else "fine"
