"""What one exchange of blows is likely to cost each side, as a share of a knockout."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from s3tui.engine.chances import add_up
from s3tui.systems.s3.body import Body, damaged
from s3tui.systems.s3.throws import GRADES, grade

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


OUTCOMES = list(product(GRADES, (False, True), (False, True)))
"""An attack's grade, and whether the attacker and the defender threw no heads."""


class Rider(NamedTuple):
    """What effects add to one outcome of an attack."""

    dealt: float
    taken: float
    elsewhere: float
    """To the attacker's side, from what befalls others."""
    instead: float
    """What the best talent would make of the hit, in place of the blow."""


_ROWS = {result: 4 * row for row, result in enumerate(GRADES)}
_NO_RIDERS = (Rider(0.0, 0.0, 0.0, 0.0),) * len(OUTCOMES)


class EffectTerms(Struct, frozen=True, cache_hash=True):
    """What effects do to an attack, besides changing its throws and armor."""

    cap: int
    target_cap: int
    riders: tuple[Rider, ...]
    """For each of the `OUTCOMES`, or none."""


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
    effects: EffectTerms | None = None
    floors: tuple[int, ...] = (-1, -1)
    """The totals that mean no heads."""

    def mean(self, first: Spread, second: Spread) -> float:
        dealt, taken = self.costs(first, second)
        return dealt - self.caution * taken

    def costs(self, attack: Spread, defence: Spread) -> tuple[float, float]:
        """The harm dealt, and the harm taken."""
        if self.effects:
            return self._with_effects(attack, defence, self.effects)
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

    def _with_effects(
        self, attack: Spread, defence: Spread, effects: EffectTerms
    ) -> tuple[float, float]:
        convexity, caution, riders = self.convexity, self.caution, effects.riders or _NO_RIDERS
        floor, their_floor = self.floors
        counters = [
            (
                against,
                chance,
                harm(min(force - self.armor, effects.cap), self.fortitude, convexity),
                against == their_floor,
            )
            for (against, force), chance in defence
        ]
        dealt = taken = 0.0
        for (total, force), chance in attack:
            damage = min(force - self.target_armor, effects.target_cap)
            blow = harm(damage, self.target_fortitude, convexity)
            twice = harm(damage, self.target_fortitude, convexity, 2)
            blank = 2 * (total == floor)
            for against, share, counter, bare in counters:
                more, back, elsewhere, instead = riders[_ROWS[grade(total, against)] + blank + bare]
                hit = cost = 0.0
                if total > against:
                    other = max(instead, self.grapple)
                    critical = total > 2 * against
                    hit = (
                        max(twice, min(1.0, blow + other))
                        if critical
                        else min(1.0, max(blow, other))
                    )
                elif 2 * total < against:
                    cost = counter
                elif blow > caution * counter:
                    hit, cost = blow, counter
                both = chance * share
                dealt += both * (hit + (1 - hit) * more + elsewhere)
                # The fallen do not answer.
                taken += both * (cost + (1 - cost) * back * (hit < 1 or back < 0))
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
