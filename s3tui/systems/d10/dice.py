"""Handfuls of d10s: 8 or more succeeds, and each 10 adds a die."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.dice import Die, Faces
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.engine.text import counted

CUT_OFF = 1e-14
"""Chains of added dice are followed until all the longer ones together are rarer than this."""


class SuccessCount(NamedTuple):
    successes: int
    ones: int = 0
    botch: bool = False


class DicePool(Die, frozen=True):
    """One character's roll. With no dice it is a single die that succeeds only on a 10."""

    dice: int
    again: int = 10
    lost: int = 0
    """Successes lost for being untrained."""
    extra: int = 0
    """Successes added to a roll that still has one of its own."""
    enough: int | None = None
    """Successes beyond this many make no difference, and are not told apart."""
    fatal_ones: int = 0
    """Ones are counted up to this many."""
    actor: int = 0
    label: str = ""

    @property
    def size(self) -> int:
        """The number of dice first thrown, which is one for a chance die."""
        return max(1, self.dice)

    @property
    def hits_on(self) -> int:
        """The lowest face that is a success: 8, or 10 on a chance die."""
        return 8 if self.dice > 0 else 10

    @property
    def again_on(self) -> int:
        """The lowest face that adds another die, which is always 10 on a chance die."""
        return self.again if self.dice > 0 else 10

    def cast(self, rng: Random) -> Faces:
        """Throws the pool's d10s, and one more for each face that adds a die."""
        faces: list[int] = []
        due, again = self.size, self.again_on
        while len(faces) < due:
            faces.append(int(rng.random() * 10) + 1)
            due += faces[-1] >= again
        return tuple(faces)

    def split(self, faces: Faces) -> tuple[Faces, Faces]:
        """The faces divided into this handful's own and those that follow them."""
        due = self.size
        for index, face in enumerate(faces):
            due += face >= self.again_on and index < due
        return faces[:due], faces[due:]

    def net(self, hits: int) -> int:
        """The successes left from these hits after the untrained loss and any extra successes."""
        return hits - self.lost + self.extra if hits > self.lost else 0

    def read(self, faces: Faces) -> SuccessCount:
        """Returns the successes and ones in these faces, and whether a chance die botched."""
        return self.count(self._hits(faces), faces.count(1), self.dice <= 0 and faces[0] == 1)

    def count(self, hits: int, ones: int, botch: bool) -> SuccessCount:
        """The roll's result, capped at the successes and ones that can make a difference."""
        successes = self.net(hits)
        if self.enough is not None:
            successes = min(successes, self.enough)
        return SuccessCount(successes, min(ones, self.fatal_ones), botch)

    def odds(self) -> tuple[tuple[SuccessCount, float], ...]:
        """Returns each count of successes and ones that the pool can give, with its chance."""
        return _odds(replace(self, actor=0, label=""))

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows these faces and their net successes."""
        return Thrown(self.actor, (self.row(faces),), self.net(self._hits(faces)))

    def row(self, faces: Faces) -> ThrownRow:
        """Returns the faces as a display row, with the sum that gives the net successes."""
        hits = self._hits(faces)
        terms = [counted(hits, "success", "successes")]
        if self.lost > 0:
            terms.append(f"− {self.lost} untrained")
        if self.extra > 0 and hits > self.lost:
            terms.append(f"+ {self.extra} extra")
        if len(terms) > 1:
            terms.append(f"= {self.net(hits)}")
        return ThrownRow(self.label or self.describe(), faces, " ".join(terms))

    def describe(self) -> str:
        """Returns the pool in words, such as "5 dice, 9+ adds a die, +1 success"."""
        terms = [counted(self.dice, "die", "dice") if self.dice > 0 else "chance die"]
        if self.again_on < 10:
            terms.append(again_in_words(self.again))
        if self.extra > 0:
            terms.append(f"+{counted(self.extra, 'success', 'successes')}")
        if self.lost > 0:
            terms.append(f"−{self.lost} untrained")
        return ", ".join(terms)

    def _hits(self, faces: Faces) -> int:
        """Counts the faces that are successes, before any are lost or added."""
        least = self.hits_on
        return sum([face >= least for face in faces])


class OpposedPools(Die, frozen=True):
    """Two handfuls at once. The result is a grade from `compare`, and whether the actor botched."""

    own: DicePool
    theirs: DicePool

    def cast(self, rng: Random) -> Faces:
        """Throws both pools, and returns the actor's faces followed by the opponent's."""
        return self.own.cast(rng) + self.theirs.cast(rng)

    def read(self, faces: Faces) -> tuple[str, bool]:
        """Returns the actor's grade against the opponent, and whether the actor botched."""
        own, theirs = self.own.split(faces)
        count = self.own.read(own)
        return compare(count.successes, self.theirs.read(theirs).successes), count.botch

    def odds(self) -> tuple[tuple[tuple[str, bool], float], ...]:
        """Returns each possible pair of grade and botch, with its chance."""
        return _opposed_odds(self)

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that shows a row for each pool, and the actor's successes."""
        own, theirs = self.own.split(faces)
        rows = (self.own.row(own), self.theirs.row(theirs))
        return Thrown(self.own.actor, rows, self.own.read(own).successes)


def again_in_words(again: int) -> str:
    """Returns the rule for added dice in words, such as "9+ adds a die"."""
    return f"{again}+ adds a die"


def compare(own: int, theirs: int) -> str:
    """The grade of an opposed roll: `ahead`, `level`, `behind`, or `blank` if nobody succeeds."""
    if own == theirs:
        return "level" if own else "blank"
    return "ahead" if own > theirs else "behind"


@lru_cache(maxsize=512)
def _added_dice(size: int, again: int) -> tuple[float, ...]:
    """The chance of 0, 1, 2... added dice, which is negative binomial."""
    adds = (11 - again) / 10
    chances = [(1 - adds) ** size]
    while True:
        ratio = adds * (size + len(chances) - 1) / len(chances)
        # The ratio only falls from here, so a geometric series bounds all that is left.
        if ratio < 1 and chances[-1] * ratio / (1 - ratio) < CUT_OFF:
            return tuple(chances)
        chances.append(chances[-1] * ratio)


@lru_cache(maxsize=4096)
def _odds(handful: DicePool) -> tuple[tuple[SuccessCount, float], ...]:
    """Computes the chance of each result of a pool, including its added dice."""
    # Every chain ends on a face that adds no die, and that face is independent of its length.
    size, sides = handful.size, handful.again_on - 1
    hit_faces = handful.again_on - handful.hits_on
    blank_faces = sides - hit_faces - 1
    chance_die = handful.dice <= 0
    ones_matter = handful.fatal_ones or chance_die
    endings: dict[tuple[int, int], int] = defaultdict(int)
    for hits in range(size + 1 if hit_faces else 1):
        rest = size - hits
        for ones in range(rest + 1):
            ways = comb(size, hits) * hit_faces**hits * comb(rest, ones)
            endings[hits, ones if ones_matter else 0] += ways * blank_faces ** (rest - ones)
    chances: dict[SuccessCount, float] = defaultdict(float)
    for (hits, ones), ways in endings.items():
        share = ways / sides**size
        for added, chance in enumerate(_added_dice(size, handful.again_on)):
            botch = chance_die and ones == 1 and not added
            chances[handful.count(hits + added, ones, botch)] += share * chance
    return tuple(sorted(chances.items()))


@lru_cache(maxsize=1024)
def _opposed_odds(dice: OpposedPools) -> tuple[tuple[tuple[str, bool], float], ...]:
    """Computes the chance of each pair of grade and botch from the two pools' odds."""
    chances: dict[tuple[str, bool], float] = defaultdict(float)
    answers = dice.theirs.odds()
    for own, chance in dice.own.odds():
        for theirs, other in answers:
            chances[compare(own.successes, theirs.successes), own.botch] += chance * other
    return tuple(sorted(chances.items()))
