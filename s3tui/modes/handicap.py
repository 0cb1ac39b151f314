"""A handicap: a count of steps up or down from a foe's own figures."""

from collections.abc import Sequence

from s3tui.systems.s3.fighters import Fighter, adjust_fighter


def with_handicap(band: Sequence[Fighter], handicap: int) -> tuple[Fighter, ...]:
    """Returns the foes with their skills and Fortitude moved by the handicap."""
    return tuple(adjust_fighter(foe, *_gains(handicap)) for foe in band)


def handicap_label(handicap: int) -> str:
    """Describes a handicap, as in "skills +2, Fortitude +1". It is empty for no handicap."""
    gains = zip(("skills", "Fortitude"), _gains(handicap), strict=True)
    return ", ".join(f"{name} {gain:+}" for name, gain in gains if gain)


def _gains(handicap: int) -> tuple[int, int]:
    """Splits a handicap into a bonus to every skill and a bonus to Fortitude."""
    return handicap - handicap // 2, handicap // 2
