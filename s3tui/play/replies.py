"""What a policy will choose, found by asking a copy of it, so that the game never knows."""

from collections.abc import Callable
from random import Random
from typing import NoReturn

from s3tui.engine.stages import Option
from s3tui.play.decision import Policy, decision_at
from s3tui.play.position import Position, offered

_MEMORY = 20_000


class _Drew(Exception):
    pass


class _Tripwire(Random):
    """Every draw of a `Random` comes down to one of these."""

    def random(self) -> NoReturn:
        raise _Drew

    def getrandbits(self, k: int, /) -> NoReturn:
        raise _Drew


class Replies:
    """Call it with a position for the policy's choice there, or None where that cannot be told.

    The built-in policies choose by the position alone. Any other may remember the game so far,
    which a copy would not, so it is asked only if the caller vouches that it is `stateless`.
    """

    def __init__(self, policy: Callable[[], Policy], stateless: bool = False) -> None:
        self.foreseeable = stateless or policy.__module__.startswith("s3tui_ai.")
        self._copy = policy() if self.foreseeable else None
        self._rng = _Tripwire(0)
        self._known: dict[object, Option | None] = {}

    def __call__(self, position: Position) -> Option | None:
        ask = position.ask
        if self._copy is None or ask is None:
            return None
        key = (position.activity, position.phase, position.state)
        if key not in self._known:
            if len(self._known) > _MEMORY:
                self._known.clear()
            try:
                choice = self._copy.choose(decision_at(position, ask, self._rng))
                self._known[key] = offered(position, choice)
            except _Drew:
                self._known[key] = None
        return self._known[key]
