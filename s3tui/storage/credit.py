"""Who really played a game, and on what terms, so that its record says nothing false."""

from msgspec import Struct

from s3tui.play.levels import LEVELS


class Credit(Struct):
    opponents: list[str] = []
    """Every policy that has chosen for the opposing side."""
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

    def face(self, opponent: str) -> None:
        if opponent not in self.opponents:
            self.opponents.append(opponent)

    def weakest_opponent(self) -> str | None:
        """The lowest level that played. A policy that is no level counts as lower than any."""
        ranks = {name: rank for rank, name in enumerate(LEVELS)}
        return min(self.opponents, key=lambda name: ranks.get(name, -1), default=None)

    @property
    def mostly_watched(self) -> bool:
        return self.watched_choices > self.own_choices
