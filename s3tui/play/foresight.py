"""Asking what will be chosen at a position, of somebody who may choose by chance."""

from collections.abc import Callable
from random import Random
from typing import NoReturn

from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position, offered

Asked = Callable[[Position, Ask, Random], Option | None]
_MEMORY = 20_000


class _Drew(Exception):
    pass


class _Tripwire(Random):
    """Every draw of a `Random` comes down to one of these."""

    def random(self) -> NoReturn:
        raise _Drew

    def getrandbits(self, k: int, /) -> NoReturn:
        raise _Drew


class Foresight:
    """Call it with a position for the choice there, or None where that cannot be told."""

    def __init__(self, asked: Asked | None) -> None:
        self._asked = asked
        self._rng = _Tripwire(0)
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
            except _Drew:
                self._known[key] = None
        return self._known[key]
