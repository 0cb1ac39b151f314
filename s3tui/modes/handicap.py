"""A handicap: a count of steps up or down from a foe's own figures."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL
from s3tui.systems.s3.fighters import Fighter


def with_handicap(band: Sequence[Fighter], handicap: int) -> tuple[Fighter, ...]:
    skill, fortitude = _gains(handicap)
    return tuple(
        replace(
            foe,
            fortitude=_moved(foe.fortitude, fortitude),
            skills={name: _moved(pool, skill) for name, pool in foe.skills.items()},
        )
        for foe in band
    )


def handicap_label(handicap: int) -> str:
    """ "skills +2, Fortitude +1", or nothing."""
    gains = zip(("skills", "Fortitude"), _gains(handicap), strict=True)
    return ", ".join(f"{name} {gain:+}" for name, gain in gains if gain)


def _gains(handicap: int) -> tuple[int, int]:
    """The steps go to every skill and to Fortitude in turn."""
    return handicap - handicap // 2, handicap // 2


def _moved(pool: int, by: int) -> int:
    return max(min(pool, 1), min(MOST_POOL, pool + by))
