"""Long thinking shares one interpreter with the screen, and stands aside for it after a key."""

from time import monotonic, sleep

_PAUSE = 0.05
"""Seconds. Thinking then gets as long again, so that a held key cannot starve it."""
_until = 0.0


def claim() -> None:
    """Asks all thinking to pause."""
    global _until
    if (now := monotonic()) > _until + _PAUSE:
        _until = now + _PAUSE


def give_way() -> None:
    """For a long loop to call often. It changes when the work ends, and never its result."""
    if _until and (rest := _until - monotonic()) > 0:
        sleep(rest)
