"""The interface through which the search learns what an activity's positions are worth."""

from collections.abc import Sequence
from typing import Protocol

from s3tui.play.position import Position, TurnEnd
from s3tui.systems.s3.temperament import Temperament

UNWEIGHED = -99.0
"""The prior of an option that a long list left no time for."""


class Evaluator(Protocol):
    """Estimates for one activity. Each is a pure function of its arguments."""

    def priors(self, position: Position, temperament: Temperament | None) -> list[float]:
        """Returns how good each of the decision's options looks to the side that chooses.

        Only the differences matter, and they are roughly in log odds of winning. Without a
        temperament, each fighter follows the one that the pack gives.
        """

    def values(self, leaves: Sequence[TurnEnd]) -> list[float]:
        """Returns the heroes' expected score at each leaf.

        A leaf lies between two turns, or at a link into another scenario.
        """
