"""Casting a hexagram with three coins, and what a pack says that each one means."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal, get_args

from msgspec import Meta

from s3tui.engine.dice import Die, Faces
from s3tui.engine.entries import Entry, Fault, Spec
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.systems.s3.campaign.influences import Influence

Trigram = Literal["earth", "thunder", "water", "lake", "mountain", "fire", "wind", "heaven"]
TRIGRAMS: tuple[Trigram, ...] = get_args(Trigram)
"""The trigrams, indexed by their lines as bits: the lowest line first, and a whole line 1."""
HEXAGRAMS = 64
_KING_WEN = (
    (2, 16, 8, 45, 23, 35, 20, 12),
    (24, 51, 3, 17, 27, 21, 42, 25),
    (7, 40, 29, 47, 4, 64, 59, 6),
    (19, 54, 60, 58, 41, 38, 61, 10),
    (15, 62, 39, 31, 52, 56, 53, 33),
    (36, 55, 63, 49, 22, 30, 37, 13),
    (46, 32, 48, 28, 18, 50, 57, 44),
    (11, 34, 5, 43, 26, 14, 9, 1),
)
"""The traditional numbers, by lower and then upper trigram."""


def trigrams(hexagram: int) -> tuple[Trigram, Trigram]:
    """A hexagram's lower trigram, and then its upper one."""
    upper, lower = divmod(hexagram, len(TRIGRAMS))
    return TRIGRAMS[lower], TRIGRAMS[upper]


def number(hexagram: int) -> int:
    """A hexagram's traditional number in King Wen's order, from 1 to 64."""
    upper, lower = divmod(hexagram, len(TRIGRAMS))
    return _KING_WEN[lower][upper]


class Casting(Die, frozen=True):
    """Three coins, six times, from the bottom up. An odd number of heads is a whole line."""

    def cast(self, rng: Random) -> Faces:
        """Throws three coins for each of a hexagram's six lines."""
        return tuple(rng.getrandbits(3) for _ in range(6))

    def read(self, faces: Faces) -> int:
        """Returns the hexagram as six bits, each set if its line has an odd number of heads."""
        return sum(2**line for line, heads in enumerate(faces) if heads.bit_count() % 2)

    def odds(self) -> Sequence[tuple[int, float]]:
        """Returns the same chance for each of the 64 hexagrams."""
        return [(hexagram, 1 / HEXAGRAMS) for hexagram in range(HEXAGRAMS)]

    def report(self, faces: Faces) -> Thrown:
        """Returns a row of coins for each line, with the hexagram's number as the total."""
        rows = (
            ThrownRow(
                f"Line {line}",
                tuple(heads >> coin & 1 for coin in range(3)),
                f"{6 + heads.bit_count()}: {'whole' if heads.bit_count() % 2 else 'broken'}",
                (3, 3, 3),
            )
            for line, heads in enumerate(faces, 1)
        )
        return Thrown(0, tuple(rows), number(self.read(faces)))


class Reading(Spec, frozen=True, kw_only=True):
    """What one hexagram says."""

    name: str
    text: str
    """The reading, in one line."""


class Omens(Entry, frozen=True, kw_only=True):
    """A book of omens. The Table consults it too."""

    ground: dict[Trigram, Influence]
    """What each of the eight trigrams does as the lower one."""
    foes: dict[Trigram, Influence]
    """What each trigram does as the upper one."""
    readings: Annotated[tuple[Reading, ...], Meta(min_length=HEXAGRAMS, max_length=HEXAGRAMS)]
    """All 64 readings, in King Wen's order."""

    def reading(self, hexagram: int) -> Reading:
        """Returns the pack's reading of a hexagram, which is given as six bits."""
        return self.readings[number(hexagram) - 1]

    def influences(self, hexagram: int) -> tuple[Influence, Influence]:
        """The influences of a hexagram's lower trigram and of its upper one."""
        lower, upper = trigrams(hexagram)
        return self.ground[lower], self.foes[upper]

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if `ground` or `foes` leaves out a trigram."""
        for key, given in (("ground", self.ground), ("foes", self.foes)):
            if missing := [name for name in TRIGRAMS if name not in given]:
                yield Fault((key,), f"missing `{'`, `'.join(missing)}`")
