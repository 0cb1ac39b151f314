"""What one exchange of blows is likely to cost each side, as a share of a knockout."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import inf

from msgspec import Struct

from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.systems.s3.body import Body, take_damage
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.terms import Soak
from s3tui.systems.s3.throws import GRADES, Effort

from .wagers import DETAIL, Spread, Throws, spread

CONVEXITY = {"bonus": 2.4, "off": 1.4, "penalty": 1.0}
"""Adrenaline repays part of each wound, so blows far from a knockout count for less."""
CHOKE = 0.16
"""What a hit is worth if it takes a stranglehold."""
Costs = tuple[float, float]
"""The harm dealt, and the harm taken."""
_ROUGH = 5
"""The most results of one effort that a matchup looks at."""


@lru_cache(maxsize=8192)
def harm(damage: int, fortitude: int, convexity: float, blows: int = 1) -> float:
    """The share of a knockout in one blow or two, by how many like it would be needed."""
    if damage <= 0:
        return 0.0
    body, needed = Body(fortitude), 0
    while not body.down:
        body, needed = take_damage(body, damage)[0], needed + 1
    return float(min(1.0, blows / needed) ** convexity)


OUTCOMES = list(product(GRADES, (False, True), (False, True)))
"""An attack's grade, and whether the attacker and the defender threw no heads."""


Rider = tuple[float, float, float, float]
"""What effects add to one outcome of an attack: harm dealt and taken, the attacker's side's gain
from what befalls others, and what the best talent would make of the hit in place of the blow."""


class Riders(Struct, frozen=True, cache_hash=True, gc=False):
    outcomes: tuple[Rider, ...]
    """One for each of the `OUTCOMES`."""


_CRITICAL, _SUCCESS, _PARTIAL, _COUNTERED = range(0, len(OUTCOMES), 4)
_Blows = list[tuple[int, float, float, float, float]]
"""Each total and its chance, with what the blow, a hit and a critical would be worth."""
_Counters = list[tuple[int, float, float]]


class Exchange(Struct, frozen=True, cache_hash=True, gc=False):
    """An attack, seen from the attacker's side."""

    attack: Throws
    defence: Throws
    fortitude: int
    soak: Soak
    target_fortitude: int
    target_soak: Soak
    convexity: float
    grapple: float
    """What any hit is worth at least: 1 at an edge."""
    riders: Riders | None = None
    caution: float = 1.0
    """In choosing whether to press, what the attacker's fall counts for if the target's is 1."""

    def blows(self, coins: int, detail: int) -> _Blows:
        return _blows(
            self.attack,
            coins,
            detail,
            self.target_fortitude,
            self.target_soak,
            self.convexity,
            self.grapple,
        )

    def counters(self, answers: tuple[int, ...], detail: int) -> list[_Counters]:
        """For each of those numbers of coins."""
        return _counters(self.defence, answers, detail, self.fortitude, self.soak, self.convexity)

    def costs(self, blows: _Blows, counters: _Counters) -> Costs:
        """This is the innermost loop of all thinking, so it compares totals without `grade`."""
        if self.riders:
            return self._with_riders(blows, counters, self.riders.outcomes)
        caution = self.caution
        dealt = taken = 0.0
        for total, chance, blow, hit, critical in blows:
            half, double = (total + 1) // 2, 2 * total
            for against, share, counter in counters:
                if total > against:
                    dealt += chance * share * (critical if against < half else hit)
                elif double < against:
                    taken += chance * share * counter
                elif blow > caution * counter:
                    dealt += chance * share * blow
                    taken += chance * share * counter
        return dealt, taken

    def _with_riders(self, blows: _Blows, counters: _Counters, riders: tuple[Rider, ...]) -> Costs:
        caution = self.caution
        floor, their_floor = _floor(self.attack), _floor(self.defence)
        dealt = taken = 0.0
        for total, chance, blow, success, critical in blows:
            blank = 2 if total == floor else 0
            half, double = (total + 1) // 2, 2 * total
            for against, share, counter in counters:
                heads = blank + 1 if against == their_floor else blank
                if against < half:
                    more, back, elsewhere, instead = riders[_CRITICAL + heads]
                    hit = max(critical, min(1.0, blow + instead)) if instead else critical
                    cost = 0.0
                elif total > against:
                    more, back, elsewhere, instead = riders[_SUCCESS + heads]
                    hit, cost = min(1.0, instead) if instead > success else success, 0.0
                elif double < against:
                    more, back, elsewhere, _ = riders[_COUNTERED + heads]
                    hit, cost = 0.0, counter
                else:
                    more, back, elsewhere, _ = riders[_PARTIAL + heads]
                    hit, cost = (blow, counter) if blow > caution * counter else (0.0, 0.0)
                both = chance * share
                dealt += both * (hit + (1.0 - hit) * more + elsewhere)
                # The fallen do not answer.
                taken += both * (cost + (1.0 - cost) * back if hit < 1.0 or back < 0.0 else cost)
        return dealt, taken


@owned_cache(maxsize=30_000)
def answered(field: Field, exchange: Exchange, coins: int, answers: tuple[int, ...]) -> list[Costs]:
    """What an attack with that many coins costs against each answer."""
    return _recently_answered(exchange, coins, answers)


@lru_cache(maxsize=4096)  # enough for the next game of the same scenario, which has a new field
def _recently_answered(exchange: Exchange, coins: int, answers: tuple[int, ...]) -> list[Costs]:
    blows = exchange.blows(coins, DETAIL)
    return [exchange.costs(blows, counters) for counters in exchange.counters(answers, DETAIL)]


def best_costs(exchange: Exchange, openings: Sequence[int]) -> Costs:
    """With the best of those numbers of coins, against the best of one, two and all."""
    pool = exchange.defence[0].pool
    defences = exchange.counters((1, 2) if 0 < pool < 3 else (1, 2, pool), _ROUGH)
    best, bar = (0.0, 0.0), -inf
    for coins in openings:
        blows, worst, least = exchange.blows(coins, _ROUGH), best, inf
        for counters in defences:
            dealt, taken = costs = exchange.costs(blows, counters)
            if dealt - taken < least:
                worst, least = costs, dealt - taken
                if least <= bar:
                    break
        else:
            best, bar = worst, least
    return best


@lru_cache(maxsize=16384)
def _blows(
    throws: Throws,
    coins: int,
    detail: int,
    fortitude: int,
    soak: Soak,
    convexity: float,
    grapple: float,
) -> _Blows:
    blows = []
    for (total, force), chance in spread(throws, coins, detail):
        blow, hit, critical = _worths(soak.of(force), fortitude, convexity, grapple)
        blows.append((total, chance, blow, hit, critical))
    return blows


@lru_cache(maxsize=8192)
def _worths(
    damage: int, fortitude: int, convexity: float, grapple: float
) -> tuple[float, float, float]:
    blow, twice = harm(damage, fortitude, convexity), harm(damage, fortitude, convexity, 2)
    return blow, max(blow, grapple), max(twice, min(1.0, blow + grapple))


@lru_cache(maxsize=8192)
def _counters(
    throws: Throws,
    answers: tuple[int, ...],
    detail: int,
    fortitude: int,
    soak: Soak,
    convexity: float,
) -> list[_Counters]:
    return [
        [
            (against, chance, harm(soak.of(force), fortitude, convexity))
            for (against, force), chance in spread(throws, coins, detail)
        ]
        for coins in answers
    ]


@lru_cache(maxsize=1024)
def _floor(throws: Throws) -> int:
    return Effort(throws).floor()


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
