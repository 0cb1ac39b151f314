"""Two dice under a chance, and plain dice of damage."""

from collections import Counter
from functools import lru_cache
from itertools import product
from random import Random
from typing import Literal, NamedTuple

from s3tui.engine.dice import Die, Faces
from s3tui.engine.events import Thrown, ThrownRow

RollMode = Literal["roll", "bonus", "doubles", "automatic"]
OVER_TEN: tuple[RollMode, ...] = ("bonus", "doubles", "automatic")
MEANINGS = {11: "superhuman", 9: "exceptional", 7: "superb", 5: "good", 3: "modest", 1: "bare"}
"""The word for a success, by the least degree that earns it."""
AUTOMATIC = (4, 3)
"""The faces that stand for an automatic success."""


class TaskThrow(NamedTuple):
    """The result of one roll. A failure has degree 0."""

    degree: int
    snake_eyes: bool = False
    total: int = 0


class Margin(NamedTuple):
    """An opposed roll: 1 if the first prevails, -1 if the second does, and 0 for neither."""

    winner: int
    degree: int
    snake_eyes: tuple[bool, bool]


def half(degree: int) -> int:
    """Half of a degree, rounded up."""
    return (degree + 1) // 2


def meaning(degree: int) -> str:
    """Returns the word for how good a degree of success is, or "failed"."""
    return next((word for least, word in MEANINGS.items() if degree >= least), "failed")


def plain_mode(chance: int) -> RollMode:
    """The way that a chance is rolled by default: as a bonus roll if it is over ten."""
    return "bonus" if chance > 10 else "roll"


@lru_cache(maxsize=4096)
def throw(chance: int, mode: RollMode, first: int, second: int) -> TaskThrow:
    """The result of two faces against a chance."""
    total, high = first + second, max(first, second)
    if total > min(chance, 11):
        return TaskThrow(0, False, total)
    if mode == "bonus":
        return TaskThrow(high + chance - 10, total == 2, total + chance - 10)
    return TaskThrow(total if first == second > 1 else high, total == 2, total)


def oppose(first: TaskThrow, second: TaskThrow) -> Margin:
    """The higher successful total prevails, less the loser's degree."""
    ours, theirs = (one.total if one.degree else 0 for one in (first, second))
    winner = (ours > theirs) - (ours < theirs)
    degree = max(0, winner * (first.degree - second.degree))
    return Margin(winner, degree, (first.snake_eyes, second.snake_eyes))


class Pair(Die, frozen=True):
    """Two six-sided dice, rolled against a chance."""

    chance: int
    mode: RollMode = "roll"
    actor: int = 0
    label: str = ""
    totals: bool = False
    """Whether results tell totals apart. Few rules need them."""

    def cast(self, rng: Random) -> Faces:
        """Throws two six-sided dice, or returns the fixed faces of an automatic success."""
        if self.mode == "automatic":
            return AUTOMATIC
        return (int(rng.random() * 6) + 1, int(rng.random() * 6) + 1)

    def read(self, faces: Faces) -> TaskThrow:
        """Returns the faces' degree and whether they are snake-eyes, and the total if `totals`."""
        result = throw(self.chance, self.mode, *faces)
        return result if self.totals else TaskThrow(result.degree, result.snake_eyes)

    def odds(self) -> tuple[tuple[TaskThrow, float], ...]:
        """Returns each result that this roll can have, with its probability."""
        return _odds(self.chance, self.mode, self.totals)

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows these faces and their degree of success."""
        return Thrown(self.actor, (self.row(faces),), self.read(faces).degree)

    def row(self, faces: Faces) -> ThrownRow:
        """Returns the faces as a display row, with their total, the chance and the degree."""
        degree = self.read(faces).degree
        how = {"roll": "", "automatic": ", automatic"}.get(self.mode, f", {self.mode} roll")
        result = f"degree {degree}" if degree else "fails"
        return ThrownRow(
            self.label, faces, f"{sum(faces)} against chance {self.chance}{how}: {result}"
        )


class OpposedDice(Die, frozen=True):
    first: Pair
    second: Pair

    def cast(self, rng: Random) -> Faces:
        """Throws both pairs, and returns the first side's two faces and then the second's."""
        return self.first.cast(rng) + self.second.cast(rng)

    def read(self, faces: Faces) -> Margin:
        """Returns which side prevails with these four faces, and by what degree."""
        return oppose(
            throw(self.first.chance, self.first.mode, *faces[:2]),
            throw(self.second.chance, self.second.mode, *faces[2:]),
        )

    def odds(self) -> tuple[tuple[Margin, float], ...]:
        """Returns each margin that the opposed roll can have, with its probability."""
        first, second = self.first, self.second
        return _opposed_odds(first.chance, first.mode, second.chance, second.mode)

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows a row for each side, and the net degree."""
        rows = (self.first.row(faces[:2]), self.second.row(faces[2:]))
        return Thrown(self.first.actor, rows, self.read(faces).degree)


class SummedDice(Die, frozen=True):
    """Dice that are simply added up."""

    count: int
    label: str = ""
    enough: int = 1000
    """Totals above this are not told apart."""

    def cast(self, rng: Random) -> Faces:
        """Throws `count` six-sided dice."""
        return tuple([int(rng.random() * 6) + 1 for _ in range(self.count)])

    def read(self, faces: Faces) -> int:
        """Returns the sum of the faces, capped at `enough`."""
        return min(self.enough, sum(faces))

    def odds(self) -> tuple[tuple[int, float], ...]:
        """Returns each capped sum that the dice can give, with its probability."""
        return _sums(self.count, self.enough)

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows these faces and their full, uncapped sum."""
        return Thrown(0, (ThrownRow(self.label, faces, f"{sum(faces)} in all"),), sum(faces))


@lru_cache(maxsize=4096)
def _odds(chance: int, mode: RollMode, totals: bool) -> tuple[tuple[TaskThrow, float], ...]:
    """Computes the probability of each result of two dice against a chance, in this mode."""
    pairs = [AUTOMATIC] if mode == "automatic" else list(product(range(1, 7), repeat=2))
    ways = Counter(map(Pair(chance, mode, totals=totals).read, pairs))
    return tuple((result, count / len(pairs)) for result, count in sorted(ways.items()))


@lru_cache(maxsize=4096)
def _opposed_odds(
    first: int, first_mode: RollMode, second: int, second_mode: RollMode
) -> tuple[tuple[Margin, float], ...]:
    """Computes the probability of each margin when two chances are rolled against each other."""
    chances: dict[Margin, float] = {}
    both = product(_odds(first, first_mode, True), _odds(second, second_mode, True))
    for (ours, chance), (theirs, other) in both:
        margin = oppose(ours, theirs)
        chances[margin] = chances.get(margin, 0.0) + chance * other
    return tuple(sorted(chances.items()))


@lru_cache(maxsize=4096)
def _sums(count: int, enough: int) -> tuple[tuple[int, float], ...]:
    """The chance of each total of `count` dice, with totals capped at `enough`."""
    ways = Counter({0: 1})
    for _ in range(count):
        earlier, ways = ways, Counter()
        for (total, weight), face in product(earlier.items(), range(1, 7)):
            ways[min(enough, total + face)] += weight
    return tuple((total, weight / 6**count) for total, weight in sorted(ways.items()))
