"""Shock away from any scenario: a lone Challenge, and the tracks to keep at a table."""

import re
from collections.abc import Mapping, Sequence

from s3tui.engine.dice import Result
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import SUM, sum_of
from s3tui.engine.system import Argument, Roll, RollVerdict, TableTrack
from s3tui.systems.cast import listed
from s3tui.systems.shock.body import Body
from s3tui.systems.shock.dice import DIE_NAMES, FAILURE, Total, rating

ARGUMENTS = (
    Argument("SKILL", "A Skill or a Damage Value, as 8. Write 8s if the roll is Stymied.", "8"),
    Argument(
        "TARGET", "The defence or Toughness to meet, as 6. For a Push it is 0.", "6", optional=True
    ),
)
TALLIES = (
    TableTrack("endurance", "Endurance", 10),
    TableTrack("shock", "Shock"),
    TableTrack("wounds", "Wounds"),
    TableTrack("dazed", "Light knockouts"),
    TableTrack("stuns", "Heavy knockouts"),
)
GRADES = ("rating_4_or_more", "rating_3", "rating_2", "rating_1", "rating_0", "failure")


def _number(text: str, name: str) -> int:
    """Parses a whole number or a sum within the limit, or raises `BadInput` that cites `name`."""
    if not re.fullmatch(SUM, text):
        raise BadInput(f"{name} must be a whole number, not `{text}`")
    if abs(sum_of(text)) > MOST_POOL:
        raise BadInput(f"{name} is {text}; the limit is {MOST_POOL} either way")
    return sum_of(text)


def read_roll(arguments: Sequence[str]) -> Roll:
    """Parses a skill and an optional target into a roll. A skill such as `8s` is Stymied."""
    if len(arguments) not in (1, 2):
        raise BadInput("give a SKILL and a TARGET, as `8 6`")
    skill, *rest = (argument.strip() for argument in arguments)
    stymied = bool(re.search("[0-9][sS]$", skill))
    die = Total(_number(skill[:-1] if stymied else skill, "SKILL"), stymied=stymied)
    target = _number(rest[0], "TARGET") if rest else 0

    def judge(results: tuple[Result, ...]) -> RollVerdict:
        level = rating(results[0], target)
        return RollVerdict(results[0], GRADES[max(0, 4 - level)], level != FAILURE)

    return Roll((die,), judge, "total", GRADES, DIE_NAMES)


def tallied_body(tallies: Mapping[str, int]) -> Body:
    """Returns the body that these tallies of harm describe."""
    endurance, shock, wounds, dazed, stuns = (max(0, tallies[tally.id]) for tally in TALLIES)
    return Body(endurance, False, shock, wounds, bool(dazed), stuns)


def condition(tallies: Mapping[str, int]) -> str:
    """Names the conditions that these tallies of harm cause, or returns "fine"."""
    return listed(tallied_body(tallies).conditions or ["fine"])
