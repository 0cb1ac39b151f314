"""Who sits where in a game that people play: the player's side, and who plays the other."""

from msgspec import Struct

from s3tui.engine.entries import Scenario, Side, other
from s3tui.engine.errors import BadInput

HUMAN = "human"
"""The opponent that is a second person at the same keyboard. No policy can have this name."""


class Seats(Struct, frozen=True):
    """Who plays each side of a game."""

    side: Side
    """The side of the player who started the game."""
    opponent: str
    """Who plays the other side: a policy's name, or `HUMAN`."""

    @property
    def two_people(self) -> bool:
        """Whether each side is played by a person."""
        return self.opponent == HUMAN

    @property
    def opposing_side(self) -> Side:
        """The side that the opponent plays."""
        return other(self.side)

    @property
    def story_side(self) -> Side:
        """The side that reads the scenes between fights, where only the heroes decide."""
        return "heroes" if self.has_person("heroes") else "foes"

    def has_person(self, side: Side) -> bool:
        """Whether a person plays this side."""
        return side == self.side or self.two_people


def check_seats(scenario: Scenario, seats: Seats) -> None:
    """Raises `BadInput` if a person would play the foes in a scenario where they never decide."""
    if seats.has_person("foes") and not scenario.foes_have_choices():
        raise BadInput(
            f"the foes have nothing to decide in {scenario.name}, so a person cannot play them; "
            "play the heroes against a policy, or choose another scenario"
        )


def score_for(side: Side, heroes_score: float) -> float:
    """Converts the heroes' score, or their chance to win, into that of the given side."""
    return heroes_score if side == "heroes" else 1 - heroes_score


def leading_side(heroes_score: float) -> Side | None:
    """The side that wins with this score for the heroes. None for a draw."""
    if heroes_score == 0.5:
        return None
    return "heroes" if heroes_score > 0.5 else "foes"
