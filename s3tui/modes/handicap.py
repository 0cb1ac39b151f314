"""A handicap: a count of steps up or down from a foe's own figures."""

from collections.abc import Sequence

from s3tui.systems.s3.fighters import Fighter, adjusted


def with_handicap(band: Sequence[Fighter], handicap: int) -> tuple[Fighter, ...]:
    return tuple(adjusted(foe, *_gains(handicap)) for foe in band)


def handicap_label(handicap: int) -> str:
    """ "skills +2, Fortitude +1", or nothing."""
    gains = zip(("skills", "Fortitude"), _gains(handicap), strict=True)
    return ", ".join(f"{name} {gain:+}" for name, gain in gains if gain)


def _gains(handicap: int) -> tuple[int, int]:
    """The steps go to every skill and to Fortitude in turn."""
    return handicap - handicap // 2, handicap // 2
