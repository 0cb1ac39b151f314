"""Rolls made outside any scenario, in any system: their exact odds, and one throw of them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import fsum, prod
from random import Random

from msgspec import Struct

from s3tui.engine.dice import Result
from s3tui.engine.errors import BadInput
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.engine.notation import tidy
from s3tui.engine.system import Roll, RollVerdict, System

NEGLIGIBLE = 0.005
"""A tail of a distribution that weighs less than this is charted as one line."""


class RollOdds(Struct, frozen=True):
    """The exact chances of one roll's totals and grades."""

    distribution: dict[int, float]
    """The chance of each total, lowest first."""
    mean: float
    grades: dict[str, float]
    """The chance of each grade, best first."""
    success: float | None
    """The chance of success. None if the roll is not for or against anything."""


def roll_from(system: System, words: Sequence[str]) -> Roll:
    """Parses typed words as a roll in the system. The wrong number raises `BadInput`."""
    arguments = system.arguments
    if not sum(not argument.optional for argument in arguments) <= len(words) <= len(arguments):
        usage = " ".join(f"[{a.name}]" if a.optional else a.name for a in arguments)
        example = " ".join(argument.example for argument in arguments).strip()
        raise BadInput(f"a roll in `{system.id}` takes {usage}, such as `{example}`")
    return system.roll([tidy(word) for word in words])


def odds_of(roll: Roll) -> RollOdds:
    """Returns the roll's exact odds, by judging every way that its dice can land."""
    totals: dict[int, list[float]] = defaultdict(list)
    grades: dict[str, list[float]] = {grade: [] for grade in roll.grades}
    sides: dict[bool | None, list[float]] = defaultdict(list)
    for combination in product(*[die.odds() for die in roll.dice]):
        results, chances = zip(*combination, strict=True)
        verdict, chance = roll.judge(results), prod(chances)
        totals[verdict.total].append(chance)
        sides[verdict.success].append(chance)
        if verdict.grade:
            grades[verdict.grade].append(chance)
    distribution = {total: _sum(totals[total]) for total in sorted(totals)}
    return RollOdds(
        distribution,
        fsum(total * chance for total, chance in distribution.items()),
        {grade: _sum(chances) for grade, chances in grades.items()},
        None if None in sides else _sum(sides[True]),
    )


def _sum(chances: list[float]) -> float:
    # Rounding must not lift a certainty above 1.
    """Adds chances, and keeps rounding from lifting the total above 1."""
    return min(1.0, fsum(chances))


def make(roll: Roll, rng: Random) -> tuple[tuple[Thrown, ...], RollVerdict]:
    """Throws the roll's dice once, and returns how they landed and the verdict."""
    throws, results = cast(roll, rng)
    return throws, roll.judge(results)


def cast(roll: Roll, rng: Random) -> tuple[tuple[Thrown, ...], tuple[Result, ...]]:
    """Throws the roll's dice once, and returns how they landed and each die's result."""
    landed = [(die, die.cast(rng)) for die in roll.dice]
    results = tuple(die.read(faces) for die, faces in landed)
    return tuple(die.report(faces) for die, faces in landed), results


def bands(distribution: dict[int, float], most: int) -> list[tuple[str, float]]:
    """Groups the distribution into at most `most` labelled ranges, whose chances sum to 1."""
    totals = sorted(distribution)
    groups = [[total] for total in totals]
    if len(groups) > most:
        for _end in ("low", "high"):
            while len(groups) > 1 and _weight(distribution, groups[0] + groups[1]) < NEGLIGIBLE:
                groups[:2] = [groups[0] + groups[1]]
            groups.reverse()
    step = -(-len(groups) // most)
    merged = [
        [total for group in groups[start : start + step] for total in group]
        for start in range(0, len(groups), step)
    ]
    return [(_span(min(group), max(group)), _weight(distribution, group)) for group in merged]


def _weight(distribution: dict[int, float], totals: list[int]) -> float:
    """Returns the chance that the roll comes to any of the totals."""
    return _sum([distribution[total] for total in totals])


def _span(low: int, high: int) -> str:
    """Returns a range of totals in words, such as "3 to 5"."""
    return str(low) if low == high else f"{low} to {high}"


def grade_name(grade: str) -> str:
    """Returns a grade's ID as capitalized words, such as "Critical success"."""
    words = grade.replace("_", " ")
    return words[:1].upper() + words[1:]


def verdict_line(roll: Roll, verdict: RollVerdict) -> str:
    """Returns a roll's result as one line, such as "Total 7: critical success"."""
    line = f"{grade_name(roll.total_name)} {verdict.total}"
    if verdict.grade:
        return f"{line}: {verdict.grade.replace('_', ' ')}"
    if verdict.success is None:
        return line
    return f"{line}: {'success' if verdict.success else 'failure'}"


def row_line(row: ThrownRow, plain: bool, die_names: Sequence[str] = ()) -> str:
    """Returns thrown coins or dice and their arithmetic as a line. `plain` uses H and T."""
    coins = "TH" if plain else "○●"
    faces = " ".join(coins[face] for face in row.faces) if row.worths else row.pips(die_names)
    if max(row.worths, default=1) > 1:
        faces += f" (worth {', '.join(map(str, row.worths))})"
    return "  ".join(part for part in (row.label, faces, row.arithmetic) if part)
