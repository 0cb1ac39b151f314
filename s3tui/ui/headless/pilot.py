"""A Pilot that waits for the app after every key and click."""

import asyncio

from textual.events import Key
from textual.keys import REPLACED_KEYS, _character_to_key, key_to_character
from textual.pilot import Pilot

from s3tui.ui.headless.settling import settle

LONGEST_WAIT = 300
"""Seconds after which an app that is still at work is taken never to stop."""


class SettlingPilot(Pilot[None]):
    """Textual's Pilot, except that each call returns only when the app has come to rest.

    Clicks and resizes need no code here, since they end with `pause`.
    """

    async def settle(self) -> None:
        """Waits for the app to come to rest, and raises `TimeoutError` if it does not."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await settle(self.app)
        except TimeoutError:
            raise TimeoutError(f"the app was still at work after {LONGEST_WAIT} seconds") from None

    async def press(self, *keys: str) -> None:
        """Presses each key, and waits for all that follows from it."""
        for key in keys:
            if key.startswith("wait:"):
                await super().press(key)
            else:
                self._send(key)
            await self.settle()

    def _send(self, key: str) -> None:
        """Sends the app a key, given by its name or its character, as a terminal would."""
        if len(key) == 1:
            event = Key(_character_to_key(key), key)
        else:
            event = Key(key, key_to_character(REPLACED_KEYS.get(key, key)))
        event.set_sender(self.app)
        self.app.post_message(event)

    async def pause(self, delay: float | None = None) -> None:
        """Waits for `delay` seconds, if given, and then until the app is at rest."""
        await asyncio.sleep(delay or 0)
        await self.settle()

    async def wait_for_scheduled_animations(self) -> None:
        """Waits for animations to end, and then until the app is at rest."""
        await self.app.animator.wait_until_complete()
        await self.settle()
