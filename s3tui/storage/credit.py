"""Who really played a game, and on what terms, so that its record says nothing false."""

from msgspec import Struct

from s3tui.play.levels import level_rank
from s3tui.play.seats import HUMAN


class Credit(Struct):
    """Who has made the choices of a game so far."""

    opponents: list[str] = []
    """Every policy that has chosen for the opposing side, and `human` if a person has."""
    own_choices: int = 0
    watched_choices: int = 0
    """The choices of the player's side that were made with all of that side handed over.

    Neither count includes the fights within a campaign or an adventure.
    """
    helped: bool = False
    """A policy has chosen for somebody whom the player handed over."""
    reloaded: bool = False
    """Play went on from a named save, or from a point that another running copy also left."""
    attempt: int = 0
    """How many games have been begun on this scenario and seed. 0 until this one is stored."""
    book_rule: bool = False
    """The player chose the book's rule for a scenario that would have announced its turns."""

    def face(self, opponent: str) -> None:
        """Notes that this opponent has made a choice."""
        if opponent not in self.opponents:
            self.opponents.append(opponent)

    def weakest_opponent(self) -> str | None:
        """The lowest level that played. A policy that is no level is lower, and a person lowest."""
        if HUMAN in self.opponents:
            return HUMAN
        return min(self.opponents, key=level_rank, default=None)

    @property
    def mostly_watched(self) -> bool:
        """Whether a policy made most of the choices of the player's side."""
        return self.watched_choices > self.own_choices
