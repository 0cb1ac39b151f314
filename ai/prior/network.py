"""The trained network. It counts in whole numbers, so that every machine gets the same answer.

They are held as floats for speed, and stay far below the size at which floats begin to round.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from .inputs import Inputs

UNIT = 1024.0
"""What 1 is held as, in every figure and weight."""
LARGEST = 4.0
"""Of an input, either way."""
Array = NDArray[np.float64]


class Network:
    """Each row passes through its side's layer. The sides' totals and peaks give the odds."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self._whole, self._bias = weights["whole"], weights["bias"] * UNIT
        self._sides = weights["heroes"], weights["foes"]
        self._pooled, self._out = weights["pooled"], weights["out"]
        self._width = weights["heroes"].shape[1]

    def odds(self, seen: Inputs) -> float:
        """The heroes' log odds."""
        width, heroes = self._width, seen.heroes
        rows = np.array(seen.rows, np.float64)
        counts = np.rint(rows[:, 0] * UNIT)
        rows = _scaled(rows)
        shared = _scaled(np.array(seen.whole, np.float64)) @ self._whole + self._bias
        ours = _fired(rows[:heroes] @ self._sides[0] + shared[:width])
        theirs = _fired(rows[heroes:] @ self._sides[1] + shared[width : 2 * width])
        totals = np.floor(np.concatenate((counts[:heroes] @ ours, counts[heroes:] @ theirs)) / UNIT)
        pooled = np.concatenate((totals, ours.max(0), theirs.max(0)))
        hidden = _fired(pooled @ self._pooled + shared[2 * width : -1])
        return float(hidden @ self._out + shared[-1]) / UNIT**2


def _scaled(figures: Array) -> Array:
    return np.rint(np.minimum(np.maximum(figures, -LARGEST), LARGEST) * UNIT)


def _fired(sums: Array) -> Array:
    return np.floor(np.maximum(sums, 0.0) / UNIT)


@cache
def trained() -> Network:
    with (files("s3tui_ai.prior") / "weights.npz").open("rb") as file, np.load(file) as stored:
        return Network({name: stored[name].astype(np.float64) for name in stored})
