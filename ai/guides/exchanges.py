"""What one exchange of blows is likely to cost each side, as a share of a knockout."""

from functools import lru_cache

from msgspec import Struct

from s3tui.engine.chances import add_up
from s3tui.systems.s3.body import Body, damaged
from s3tui.systems.s3.throws import grade

from .wagers import Spread

CONVEXITY = {"bonus": 2.4, "off": 1.4, "penalty": 1.0}
"""Adrenaline repays part of each wound, so blows far from a knockout count for less."""
CHOKE = 0.16
"""What a hit is worth if it takes a stranglehold."""


@lru_cache(maxsize=8192)
def harm(damage: int, fortitude: int, convexity: float, blows: int = 1) -> float:
    """The share of a knockout in one blow or two, by how many like it would be needed."""
    if damage <= 0:
        return 0.0
    body, needed = Body(fortitude), 0
    while not body.down:
        body, needed = damaged(body, damage)[0], needed + 1
    return float(min(1.0, blows / needed) ** convexity)


class Exchange(Struct, frozen=True):
    """An attack, seen from the attacker's side."""

    fortitude: int
    armor: int
    target_fortitude: int
    target_armor: int
    convexity: float
    grapple: float
    """What any hit is worth at least: 1 at an edge."""
    caution: float = 1.0
    """What the attacker's fall counts for, if the target's counts for 1."""

    def mean(self, first: Spread, second: Spread) -> float:
        dealt, taken = self.costs(first, second)
        return dealt - self.caution * taken

    def costs(self, attack: Spread, defence: Spread) -> tuple[float, float]:
        """The harm dealt, and the harm taken."""
        convexity, caution = self.convexity, self.caution
        counters = [
            (against, chance, harm(force - self.armor, self.fortitude, convexity))
            for (against, force), chance in defence
        ]
        dealt = taken = 0.0
        for (total, force), chance in attack:
            blow = harm(force - self.target_armor, self.target_fortitude, convexity)
            hit = max(blow, self.grapple)
            twice = harm(force - self.target_armor, self.target_fortitude, convexity, 2)
            critical = max(twice, min(1.0, blow + self.grapple))
            for against, share, counter in counters:
                both = chance * share
                result = grade(total, against)
                if total > against:
                    dealt += both * (hit if result == "success" else critical)
                elif result == "critical_failure":
                    taken += both * counter
                elif blow > caution * counter:
                    dealt += both * blow
                    taken += both * counter
        return dealt, taken


class Outroll(Struct, frozen=True):
    """A contest that the higher total wins."""

    tie: float = 0.5
    needs: int = 0
    """For a throw against a number."""

    def mean(self, first: Spread, second: Spread) -> float:
        rivals = [(score[0], share) for score, share in second] or [(self.needs, 1.0)]
        return add_up(
            chance * share * (self.tie if total == against else total > against)
            for (total, _), chance in first
            for against, share in rivals
        )
