"""What a search needs to be told about an activity."""

from typing import Protocol

from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.temperament import Temperament

NEUTRAL = Temperament(name="Neutral")
Appeal = dict[Option, float]
"""How good each option looks to whoever chooses. A gap of 1 is about a knockout."""


class Guide(Protocol):
    def value(self, position: Position) -> float:
        """The heroes' chance as a turn begins."""

    def appeal(self, position: Position, temperament: Temperament | None) -> Appeal:
        """Without a temperament, each fighter follows the one that the pack gives."""

    def turned(self, before: Position, after: Position) -> bool:
        """Whether a new turn began in the step between the two."""


def habit(weight: float) -> float:
    """A temperament's weight as a pull from −1 to 1, which is gentle near the middle."""
    pull = 2 * weight - 1
    return pull * abs(pull)
