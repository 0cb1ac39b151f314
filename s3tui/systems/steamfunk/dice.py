"""Pools of d6s in which each six succeeds, and how two pools compare."""

from functools import lru_cache
from math import comb
from random import Random
from typing import Literal

from s3tui.engine.dice import Die, Faces
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.engine.text import counted

Grade = Literal["win", "tie", "failure"]
GRADES: tuple[Grade, ...] = ("win", "tie", "failure")


def grade(sixes: int, against: int) -> Grade:
    """The grade of a roll against its opposition. No sixes is a failure, even against none."""
    if sixes > against:
        return "win"
    return "tie" if sixes and sixes == against else "failure"


class Sixes(Die, frozen=True):
    dice: int
    label: str = ""
    actor: int = 0
    kept: int = 0
    """Sixes already on the table, when the other dice are rerolled."""

    def cast(self, rng: Random) -> Faces:
        """Throws the pool's six-sided dice."""
        return tuple([rng.randint(1, 6) for _ in range(self.dice)])

    def read(self, faces: Faces) -> int:
        """Counts the sixes in these faces, plus those kept from before a reroll."""
        return self.kept + faces.count(6)

    def odds(self) -> tuple[tuple[int, float], ...]:
        """Returns each possible number of sixes, with its chance."""
        return _odds(self.dice, self.kept)

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows these faces and the number of sixes."""
        sixes = self.read(faces)
        arithmetic = counted(sixes, "six", "sixes")
        if self.kept:
            arithmetic += f", with {self.kept} kept"
        return Thrown(self.actor, (ThrownRow(self.label, faces, arithmetic),), sixes)


@lru_cache(maxsize=1024)
def _odds(dice: int, kept: int) -> tuple[tuple[int, float], ...]:
    """Computes the binomial chance of each number of sixes, counting up from `kept`."""
    return tuple((kept + k, comb(dice, k) * 5 ** (dice - k) / 6**dice) for k in range(dice + 1))
