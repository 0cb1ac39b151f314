"""The pauses that let a player follow the game, and the keys that cut them short."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

SPIN, LANDED, MOVE = 0.05, 0.8, 0.35
"""Seconds for a frame of spinning coins, for coins that have landed, and for any other step."""
_REACTION = 0.2
_MOST_KEPT = 8


class Pace:
    """Times the pauses of a game on screen, and holds the keys that are typed during them."""

    def __init__(
        self, animated: Callable[[], bool], watching: Callable[[], bool], real_time: bool = True
    ) -> None:
        self._real_time = real_time
        self._animated = animated
        self._watching = watching
        self._hurry = asyncio.Event()
        self._rested = 0.0
        self._kept: list[str] = []

    @property
    def pausing(self) -> bool:
        """Whether play pauses between steps. A watched game does so even without animation."""
        return self._animated() or self._watching()

    @property
    def _leisurely(self) -> bool:
        """Whether pauses are on and the player has not asked to hurry."""
        return self._real_time and self.pausing and not self._hurry.is_set()

    async def spin(self) -> None:
        """Pauses for one frame of spinning coins."""
        if self._animated():
            await self._pause(SPIN)

    async def land(self) -> None:
        """Pauses on coins that have landed."""
        await self._pause(LANDED)
        if self._watching():
            self.relax()

    async def step(self) -> None:
        """Pauses after a step that has no throw."""
        await self._pause(MOVE)

    async def _pause(self, seconds: float) -> None:
        """Waits for `seconds` or until the player hurries. It does not wait if pauses are off."""
        if self._leisurely:
            with suppress(TimeoutError):
                # Not `wait_for`, which loses a cancellation that comes with the key.
                async with asyncio.timeout(seconds):
                    await self._hurry.wait()

    def hurry(self) -> None:
        """Skips every pause until `relax`."""
        self._hurry.set()

    def relax(self) -> None:
        """Brings back the pauses that `hurry` skips."""
        self._hurry.clear()

    def keep(self, action: str) -> None:
        """Holds an action that came before the decision that it was meant for."""
        self._kept = [*self._kept, action][-_MOST_KEPT:]

    def drop_kept(self) -> None:
        """Forgets the actions that `keep` holds."""
        self._kept = []

    def rest(self) -> list[str]:
        """Notes that a decision has appeared, and gives the actions that were kept for it."""
        self._rested = monotonic() if self._leisurely else 0
        kept, self._kept = self._kept, []
        return kept

    @property
    def sudden(self) -> bool:
        """Whether the decision is so new that a key was surely meant to skip what came before."""
        return monotonic() - self._rested < _REACTION
