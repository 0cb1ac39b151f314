"""Rows of features. A row is held as packed floats, since joining bytes is the quickest way to
build a network's input from cached parts.
"""

from array import array
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.field import Field

Row = bytes
USUAL_POOL = 13
"""The figures of a fight with larger pools are scaled down to the sizes seen in training."""
LARGEST = 30


def pack(features: Iterable[float]) -> Row:
    """Returns the features as a row."""
    return array("d", features).tobytes()


@lru_cache(maxsize=4096)
def cached_row(*features: float) -> Row:
    """Packs features that take few values."""
    return pack(features)


@cache
def one_hot(name: Hashable, names: Sequence[Hashable]) -> Row:
    """Returns a row with a 1 at the name's place. It is all 0 for a name that is not listed."""
    return pack([name == known for known in names])


def scaled(field: Field, *amounts: float) -> list[float]:
    """Returns amounts of Fortitude, damage or successes on the scale that the networks know."""
    scale = _scale(field)
    return [max(-LARGEST, min(LARGEST, amount * scale)) for amount in amounts]


@owned_cache()
def _scale(field: Field) -> float:
    """Returns what the fight's amounts are multiplied by."""
    pools = [sheet.pool(weapon.skill) for sheet in field.sheets for weapon in sheet.weapons]
    return USUAL_POOL / max([USUAL_POOL, *pools])
