"""S3 away from any scenario: throw notation, and the tracks to keep at a table."""

import re
from collections.abc import Mapping, Sequence

from s3tui.engine.dice import Result
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import TERMS, sum_of, tidy
from s3tui.engine.system import Argument, Roll, RollVerdict, TableTrack
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.throws import GRADES, SUCCESSES, Effort, Throw, grade

MOST_SKILLS = 24
ARGUMENTS = (
    Argument(
        "THROW",
        "10/2+1 is a pool of 10 as 2 coins, plus 1. Just 10 will do; 10,8 is a stunt.",
        "10/2+1",
    ),
    Argument("AGAINST", "The opposing throw: 8+1 is a pool of 8, plus 1.", "8+1", optional=True),
)
TALLIES = (
    TableTrack("fortitude", "Fortitude", 8),
    TableTrack("adrenaline", "Adrenaline"),
    TableTrack("breath", "Breath", 4),
    TableTrack("fortune", "Fortune", 2),
)
_NUMBER = "[0-9]{1,9}"
_THROW = re.compile(rf"({_NUMBER}(?:,{_NUMBER})*)(?:/({_NUMBER}))?({TERMS})")


def read_throw(text: str, actor: int = 0) -> Effort:
    """Parses throw notation, such as `10/2+1`. Raises `BadInput` if it is not valid."""
    match = _THROW.fullmatch(tidy(text))
    if not match:
        fix = "write a pool, as 10, or 10/2+1 for a pool of 10 as 2 coins, plus 1"
        raise BadInput(f"`{text}` is not a throw; {fix}")
    pools = [int(pool) for pool in match[1].split(",")]
    coins = int(match[2] or max(pools))
    bonus = sum_of(match[3])
    if len(pools) > MOST_SKILLS:
        raise BadInput(f"`{text}`: the limit is {MOST_SKILLS} pools in a stunt")
    if not 1 <= min(pools) <= max(pools) <= MOST_POOL:
        raise BadInput(f"`{text}`: a pool is from 1 to the limit of {MOST_POOL}")
    if not 1 <= coins <= max(pools):
        raise BadInput(f"`{text}`: a pool of {max(pools)} is thrown as 1 to {max(pools)} coins")
    if abs(bonus) > MOST_POOL:
        raise BadInput(f"`{text}`: the limit for a bonus is {MOST_POOL}")
    return Effort(tuple(Throw(pool, min(coins, pool), bonus=bonus) for pool in pools), actor)


def read_roll(arguments: Sequence[str]) -> Roll:
    """Parses one throw, or two that oppose each other."""
    if len(arguments) not in (1, 2):
        raise BadInput("give one throw, or two to set the first against the second")
    return roll_of([read_throw(text, actor) for actor, text in enumerate(arguments)])


def roll_of(dice: Sequence[Effort]) -> Roll:
    """The roll of one effort, or of two that oppose each other."""
    return Roll(tuple(dice), judge, "total", GRADES if len(dice) == 2 else ())


def judge(results: tuple[Result, ...]) -> RollVerdict:
    """The first total, with its grade if there is an opposing throw."""
    total = results[0][0]
    if len(results) == 1:
        return RollVerdict(total)
    result = grade(total, results[1][0])
    return RollVerdict(total, result, result in SUCCESSES)


def condition(tallies: Mapping[str, int]) -> str:
    """Says how much damage is a heavy wound and a knockout at the tallied Fortitude."""
    fortitude = tallies["fortitude"]
    if fortitude <= 0:
        return "any damage knocks out"
    heavy = next(d for d in range(1, fortitude + 1) if severity(d, fortitude) == "heavy")
    return f"heavy wound at {heavy}, knockout at {fortitude + 1}"
