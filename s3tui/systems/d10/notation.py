"""d10 skills away from any scenario: pool notation, and the tracks to keep at a table."""

import re
from collections.abc import Mapping, Sequence

from s3tui.engine.dice import Result
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import SUM, sum_of
from s3tui.engine.system import Argument, Roll, RollVerdict, TableTrack
from s3tui.systems.d10.characters import TOP_LEVEL
from s3tui.systems.d10.dice import DicePool, SuccessCount, compare
from s3tui.systems.d10.state import TaskProgress
from s3tui.systems.d10.training import level_cost
from s3tui.systems.d10.work import extend

ARGUMENTS = (
    Argument(
        "POOL", "7 is seven dice. 7,again=9 adds a die on a 9; 7,extra=1 adds a success.", "7"
    ),
    Argument("DC", "The successes needed, as 3, or vs6 for an opponent with six dice.", "3"),
)
TALLIES = (
    TableTrack("xp", "XP"),
    TableTrack("level", "Skill level"),
    TableTrack("dc", "Extended DC"),
    TableTrack("successes", "Successes"),
    TableTrack("ones", "Ones rolled"),
)
_LIMITS = {"again": (8, 10), "extra": (0, MOST_POOL), "lost": (0, MOST_POOL)}


def read_pool(text: str, actor: int = 0) -> DicePool:
    """Parses a pool such as `7` or `7,again=9,extra=1`. Raises `BadInput` if it is invalid."""
    size, *terms = "".join(text.lower().split()).split(",")
    if not re.fullmatch(SUM, size):
        raise BadInput(f"`{text}` is not a pool; write a number of dice, as 7 or 7,again=9,extra=1")
    if abs(sum_of(size)) > MOST_POOL:
        raise BadInput(f"`{text}`: the limit for a pool is {MOST_POOL}")
    given = {"again": 10, "extra": 0, "lost": 0}
    for term in terms:
        name, _, value = term.partition("=")
        if name not in _LIMITS or not re.fullmatch(SUM, value):
            raise BadInput(f"`{text}`: after the dice may come again=N, extra=N and lost=N")
        least, most = _LIMITS[name]
        if not least <= sum_of(value) <= most:
            raise BadInput(f"`{text}`: `{name}` is from {least} to {most}")
        given[name] = sum_of(value)
    return DicePool(sum_of(size), given["again"], given["lost"], given["extra"], actor=actor)


def read_roll(arguments: Sequence[str]) -> Roll:
    """Parses a pool and a DC (`7 3`), or a pool and its opponent (`7 vs6`), into a roll."""
    if len(arguments) != 2:
        raise BadInput("give a pool and a DC, as 7 3, or a pool and its opponent, as 7 vs6")
    own, target = read_pool(arguments[0]), arguments[1].strip().lower()
    if target.startswith("vs"):
        dice = (own, read_pool(target[2:], 1))
        return Roll(dice, _opposed, "successes", ("ahead", "level", "blank", "behind"))
    if not re.fullmatch(SUM, target) or not 1 <= (dc := sum_of(target)) <= MOST_POOL:
        fix = f"write a number from 1 to the limit of {MOST_POOL}, or an opposing pool as vs6"
        raise BadInput(f"`{arguments[1]}` is not a DC; {fix}")

    def judge(results: tuple[Result, ...]) -> RollVerdict:
        successes, _, botch = results[0]
        met = successes >= dc
        failure = "botch" if botch else "missed"
        return RollVerdict(successes, "met" if met else failure, met)

    return Roll((own,), judge, "successes", ("met", "missed", "botch"))


def _opposed(results: tuple[Result, ...]) -> RollVerdict:
    """Grades the first pool against the second. Being ahead or level is a success."""
    grade = compare(results[0].successes, results[1].successes)
    return RollVerdict(results[0].successes, grade, grade in ("ahead", "level"))


def condition(tallies: Mapping[str, int]) -> str:
    """Describes the next level's XP cost and, given a DC, an extended task's progress."""
    level, dc = max(0, tallies["level"]), tallies["dc"]
    text = f"level {level + 1} costs {level_cost(level)} XP" if level < TOP_LEVEL else "top level"
    if dc <= 0:
        return text
    grade, progress = extend(
        TaskProgress(), SuccessCount(tallies["successes"], tallies["ones"]), dc
    )
    words = {"collapsed": "too many 1s: all lost", "done": "task done"}
    return f"{words.get(grade, f'{dc - progress.successes} to go')}; {text}"
