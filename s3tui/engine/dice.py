"""Chance as data: what is thrown, apart from what follows."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.engine.events import Thrown

Faces = tuple[int, ...]
Result = Any
"""What the rules need to know of a throw. Hashable, and as coarse as they allow."""


class Die(Struct, frozen=True, cache_hash=True):
    """Everything that one party throws at once. Play casts it, and look-ahead lists its odds."""

    def cast(self, rng: Random) -> Faces:
        raise NotImplementedError

    def read(self, faces: Faces) -> Result:
        raise NotImplementedError

    def odds(self) -> Sequence[tuple[Result, float]]:
        """Every result that `read` can give, with its exact chance."""
        raise NotImplementedError

    def stakings(self) -> Sequence["Die"]:
        """The die as each option of its wager would make it."""
        return (self,)

    def report(self, faces: Faces) -> Thrown:
        raise NotImplementedError
