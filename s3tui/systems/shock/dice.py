"""The Hot and Cold dice, and Success Ratings."""

from collections import Counter
from functools import lru_cache
from itertools import product
from random import Random

from s3tui.engine.dice import Die, Faces, Result
from s3tui.engine.events import Thrown, ThrownRow

DIE_NAMES = ("Hot", "Cold")
FAILURE = -1
"""The rating of any total that falls short."""


def bonus(hot: int, cold: int, stymied: bool = False) -> int:
    """The Bonus: the lower die, added if Hot and subtracted if Cold. A Stymied roll takes Cold."""
    if stymied or cold < hot:
        return -cold
    return hot if hot < cold else 0


def rating(total: int, target: int = 0) -> int:
    """Returns the Success Rating: 1 for each full 3 over the target, or `FAILURE` under it."""
    return max(FAILURE, (total - target) // 3)


class Total(Die, frozen=True):
    """A Skill or a Damage Value, plus the Bonus. Its faces are the Hot die and the Cold die."""

    value: int
    label: str = "Skill"
    actor: int = 0
    stymied: bool = False

    def cast(self, rng: Random) -> Faces:
        """Throws two d10s: the Hot die, then the Cold die."""
        return rng.randint(1, 10), rng.randint(1, 10)

    def total(self, faces: Faces) -> int:
        """Returns the base value plus the Bonus that these faces give."""
        return self.value + bonus(faces[0], faces[1], self.stymied)

    def read(self, faces: Faces) -> Result:
        """Returns the roll's total as its result."""
        return self.total(faces)

    def odds(self) -> tuple[tuple[Result, float], ...]:
        """Returns each result that the roll can have, with its chance."""
        return _odds(self)

    def arithmetic(self, faces: Faces) -> str:
        """Returns the sum behind the total in words, such as "8 + 3 Hot = 11"."""
        total = self.total(faces)
        rolled = total - self.value
        if self.stymied:
            source = "Stymied"
        elif rolled == 0:
            source = "tie"
        else:
            source = "Hot" if rolled > 0 else "Cold"
        return f"{self.value} {'−' if rolled < 0 else '+'} {abs(rolled)} {source} = {total}"

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows these faces, their arithmetic and the total."""
        row = ThrownRow(self.label, faces, self.arithmetic(faces))
        return Thrown(self.actor, (row,), self.total(faces))


class Challenge(Total, frozen=True):
    """A total against a target. It reads as a Success Rating, and whether there was a Mishap."""

    target: int = 0
    most: int = 0
    """Ratings above this one make no difference, and read as this one."""
    wild: bool = False
    """A Cold 10 is a Mishap that matters here."""

    def read(self, faces: Faces) -> tuple[int, bool]:
        """Returns the Success Rating, capped at `most`, and whether there is a Mishap."""
        return min(self.most, rating(self.total(faces), self.target)), self.wild and faces[1] == 10

    def arithmetic(self, faces: Faces) -> str:
        """Returns the sum behind the total in words, followed by the target and any Mishap."""
        mishap = ", Mishap" if self.read(faces)[1] else ""
        return f"{super().arithmetic(faces)} against {self.target}{mishap}"


@lru_cache(maxsize=2048)
def _odds(die: Total) -> tuple[tuple[Result, float], ...]:
    """Computes the chance of each result by reading all 100 pairs of faces."""
    ways = Counter(die.read(faces) for faces in product(range(1, 11), repeat=2))
    return tuple((result, count / 100) for result, count in sorted(ways.items()))
