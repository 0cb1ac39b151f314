"""Predicting a policy's choice at a position, unless it chooses by chance."""

from collections.abc import Callable
from random import Random
from typing import NoReturn

from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position, offered

Asked = Callable[[Position, Ask, Random], Option | None]
_MEMORY = 20_000


class _DrewRandomNumber(Exception):
    """The policy drew a random number, so its choice cannot be foreseen."""


class _ForbiddenRandom(Random):
    """A random generator that raises `_DrewRandomNumber` on any draw."""

    def random(self) -> NoReturn:
        """Raises `_DrewRandomNumber`, to show that the policy chooses by chance."""
        raise _DrewRandomNumber

    def getrandbits(self, k: int, /) -> NoReturn:
        """Raises `_DrewRandomNumber`, to show that the policy chooses by chance."""
        raise _DrewRandomNumber


class Foresight:
    """Predicts a policy's choice at a position. It gives None if the choice is random."""

    def __init__(self, asked: Asked | None) -> None:
        self._asked = asked
        self._rng = _ForbiddenRandom(0)
        self._known: dict[object, Option | None] = {}

    def __call__(self, position: Position) -> Option | None:
        ask = position.ask
        if self._asked is None or ask is None:
            return None
        key = (position.activity, position.phase, position.state)
        if key not in self._known:
            if len(self._known) > _MEMORY:
                self._known.clear()
            try:
                choice = self._asked(position, ask, self._rng)
                self._known[key] = None if choice is None else offered(position, choice)
            except _DrewRandomNumber:
                self._known[key] = None
        return self._known[key]
