"""Long thinking shares one interpreter with the screen, and stands aside for it after a key."""

from time import monotonic, sleep

_PAUSE = 0.05
"""Seconds. Thinking then gets as long again, so that a held key cannot starve it."""
_until = 0.0


def claim() -> None:
    """Asks all background thinking to pause, so that the screen can answer a key."""
    global _until
    if (now := monotonic()) > _until + _PAUSE:
        _until = now + _PAUSE


def give_way() -> None:
    """Pauses if the screen has claimed priority. Long loops call this often."""
    if _until and (rest := _until - monotonic()) > 0:
        sleep(rest)
