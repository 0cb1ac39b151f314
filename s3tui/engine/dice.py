"""Chance as data: what is thrown, apart from what follows."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.engine.events import Thrown

Faces = tuple[int, ...]
Result = Any
"""What the rules need to know of a throw. Hashable, and as coarse as they allow."""


class CoinStream(Random):
    """The random stream that a game's dice are cast from."""

    game_seed = 0
    """The seed of the game, for a die that must never fall the same way under two seeds."""


class Die(Struct, frozen=True, cache_hash=True):
    """Everything that one party throws at once. Play casts it, and look-ahead lists its odds."""

    def cast(self, rng: Random) -> Faces:
        """Throws the die, and returns the faces that came up."""
        raise NotImplementedError

    def read(self, faces: Faces) -> Result:
        """Returns the result that the rules see in these faces."""
        raise NotImplementedError

    def odds(self) -> Sequence[tuple[Result, float]]:
        """Every result that `read` can give, with its exact chance."""
        raise NotImplementedError

    def stakings(self) -> Sequence["Die"]:
        """Returns one version of the die for each option of its wager."""
        return (self,)

    def report(self, faces: Faces) -> Thrown:
        """Returns the event that records a throw of these faces."""
        raise NotImplementedError


class Handful(Struct, frozen=True):
    """One set of coins before it is thrown."""

    label: str
    worths: tuple[int, ...]
    """What each coin counts for if it comes up heads."""
    lowest: int
    highest: int
    """The totals on all tails and on all heads."""


class Coins(Die, frozen=True):
    """A die that is made of coins. A player may throw real ones, and type in how they fell."""

    @property
    def thrower(self) -> int:
        """The index in the activity's cast of whoever throws the coins."""
        raise NotImplementedError

    def handfuls(self) -> Sequence[Handful]:
        """The sets of coins that are thrown together."""
        raise NotImplementedError

    def instructions(self) -> str:
        """The text that tells a player which real coins to throw, and how to type the result."""
        raise NotImplementedError

    def typed(self, text: str) -> Faces:
        """Reads the faces that a player has typed, or raises `BadInput`."""
        raise NotImplementedError


def sample_results(dice: Sequence[Die], rng: Random) -> tuple[Result, ...]:
    """Throws the dice, and returns each one's result."""
    return tuple([die.read(die.cast(rng)) for die in dice])
