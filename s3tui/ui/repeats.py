"""Telling the second half of a double click or a double Enter from a choice of its own."""

from typing import Any

from textual.events import Key, MouseDown
from textual.screen import Screen

_DOUBLE = 0.4
"""The most seconds between the two halves of a double click or a double Enter."""


class Repeats:
    _last: tuple[object, Screen[Any], float] | None = None

    def stray(self, event: Key | MouseDown, screen: Screen[Any]) -> bool:
        """Whether the event repeats a click that changed the screen, or a palette's Enter."""
        what = event.key if isinstance(event, Key) else event.screen_offset
        if self._last:
            before, there, when = self._last
            again = what == "enter" and there.has_class("--textual-command-palette")
            moved_on = isinstance(event, MouseDown) and there is not screen
            if what == before and event.time - when < _DOUBLE and (again or moved_on):
                return True
        self._last = what, screen, event.time
        return False
