"""Who is still in a fight. Few steps change that, so it is only worked out when one does."""

from collections.abc import Mapping, Sequence

from s3tui.engine.entries import Side
from s3tui.systems.s3.combat.state import Spot


class Lineup:
    """The fighters who are up, by side, and those of them who are hidden or in a stance."""

    __slots__ = ("enemies_within", "hidden", "posted", "standing", "zones")

    def __init__(self, sides: Mapping[Side, Sequence[int]], spots: tuple[Spot, ...]) -> None:
        self.enemies_within: dict[tuple[int, int], list[int]] = {}
        """The answers that `Field.enemies_within` has given, by fighter and gap."""
        self.zones: dict[Side, frozenset[str]] = {}
        """The answers that `Field.enemy_zones` has given, by the enemies' side."""
        self.standing: dict[Side, list[int]] = {"heroes": [], "foes": []}
        self.hidden: list[int] = []
        self.posted: list[int] = []
        """The fighters whose stance is guard, assist or ready."""
        for side, members in sides.items():
            standing = self.standing[side]
            for who in members:
                spot = spots[who]
                if spot.status == "up":
                    standing.append(who)
                    if spot.hidden:
                        self.hidden.append(who)
                    if spot.stance and spot.stance.kind not in ("spent", "resting"):
                        self.posted.append(who)
        self.posted.sort()
