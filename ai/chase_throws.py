"""One throw of a chase as arrays, which give the quarry's chance for every Lead and wager."""

from functools import lru_cache
from math import exp

import numpy as np
from numpy.typing import NDArray

from s3tui.engine.caches import owned_cache
from s3tui.play.position import Position
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.lead import Taken, carry_after, lead_after, upshot
from s3tui.systems.s3.chase.spec import LONGEST_TRACK
from s3tui.systems.s3.chase.state import CAUGHT
from s3tui.systems.s3.throws import Effort

Array = NDArray[np.float64]
STUNT_WORTH = 0.22
"""The log odds that one stunt in hand is worth."""
_CARRY_WORTH = 0.2
"""The log odds that 1 added to the next roll is worth."""
_MOST_TOTALS = 16
"""A wager with more totals than this is read at that many quantiles."""
_MOST_REMEMBERED = 16
"""How many arrays of payoffs one throw keeps."""


def wagers(pool: int) -> list[int]:
    """Returns the numbers of coins that differ enough to be worth comparing."""
    return [coins for coins in (1, 2, 3, 4, 5) if coins < pool] + [max(1, pool)]


def chase_throw(course: ChaseCourse, throw: Position, staked: bool) -> "ChaseThrow":
    """Returns the arrays of a throw. With `staked`, the quarry's coins are already settled."""
    state, (quarry, pursuer) = throw.state, throw.dice
    assert isinstance(quarry, Effort) and isinstance(pursuer, Effort)
    final = course.finishes(state.round)
    return _cached_throw(course, quarry, pursuer, course.taken(state), staked, final)


class ChaseThrow:
    """Both runners' efforts on a pair of ways, at each wager that is weighed."""

    def __init__(
        self, quarry: Effort, pursuer: Effort, ways: Taken, staked: bool, final: bool, gone: int
    ) -> None:
        totals_ahead, self._quarry_odds = _odds_by_wager(quarry, staked)
        totals_behind, self._pursuer_odds = _odds_by_wager(pursuer, False)
        # Pairs of totals with the same consequences are one result, which is worked out once.
        numbers: dict[object, int] = {}
        leads, factors, results = [], [], []
        for ahead in totals_ahead:
            for behind in totals_behind:
                moved = lead_after(LONGEST_TRACK, ahead, behind, ways, 2 * LONGEST_TRACK)
                result = moved, upshot(ways[0], ahead), upshot(ways[1], behind)
                if result not in numbers:
                    numbers[result] = len(numbers)
                    leads.append(
                        [lead_after(n, ahead, behind, ways, gone) for n in range(gone + 1)]
                    )
                    factors.append(1.0 if final else exp(_lasting_gain(ways, ahead, behind)))
                results.append(numbers[result])
        self._results = np.reshape(results, (len(totals_ahead), len(totals_behind)))
        """The number of the result of each pair of totals."""
        self._leads = np.array(leads).T
        """The Lead after each result, for each Lead before it."""
        self._factors = np.where(self._leads == CAUGHT, 1.0, factors)
        """What else each result brings, as a factor on the quarry's odds."""
        self._payoffs: dict[bytes, Array] = {}

    def payoffs(self, after: Array) -> Array:
        """Returns the quarry's chance by Lead, its own wager and the pursuer's.

        `after` has its chance at each Lead once the round is over.
        """
        payoffs = self._payoffs.get(after.tobytes())
        if payoffs is None:
            chances = after[self._leads]
            weights = chances * self._factors
            chances = weights / (weights + 1 - chances)
            payoffs = self._quarry_odds @ chances[:, self._results] @ self._pursuer_odds.T
            if len(self._payoffs) >= _MOST_REMEMBERED:
                self._payoffs.clear()
            # Machines sum in different orders, and that must not reach a choice.
            payoffs = self._payoffs[after.tobytes()] = payoffs.round(6)
        return payoffs


@owned_cache(maxsize=1024)
def _cached_throw(
    course: ChaseCourse, quarry: Effort, pursuer: Effort, ways: Taken, staked: bool, final: bool
) -> ChaseThrow:
    """Returns the arrays of a throw, which all rounds with the same efforts and ways share."""
    return ChaseThrow(quarry, pursuer, ways, staked, final, course.scenario.gone)


def _lasting_gain(ways: Taken, quarry_total: int, pursuer_total: int) -> float:
    """Returns the log odds that the quarry gains from the ways' upshots, apart from Lead.

    A wound is left out, since its Adrenaline makes up for it while the chase lasts.
    """
    ahead, behind = upshot(ways[0], quarry_total), upshot(ways[1], pursuer_total)
    carry = carry_after(ahead, behind)
    gain = _CARRY_WORTH * (carry[0] - carry[1]) + STUNT_WORTH / 2 * (behind.breath - ahead.breath)
    return max(-10.0, min(10.0, gain))


@lru_cache(maxsize=4096)
def _odds_by_wager(effort: Effort, staked: bool) -> tuple[list[int], Array]:
    """Returns the totals that the effort can give, and a row of their chances for each wager."""
    pool = max(throw.pool for throw in effort.throws)
    efforts = [effort] if staked else [effort.staked(coins) for coins in wagers(pool)]
    rows = [_total_odds(each) for each in efforts]
    totals = sorted({total for row in rows for total in row})
    return totals, np.array([[row.get(total, 0.0) for total in totals] for row in rows])


def _total_odds(effort: Effort) -> dict[int, float]:
    """Returns the chance of each total, for at most `_MOST_TOTALS` of them."""
    odds = [(score[0], chance) for score, chance in effort.odds()]
    if len(odds) > _MOST_TOTALS:
        quantiles = (np.arange(_MOST_TOTALS) + 0.5) / _MOST_TOTALS
        picked = np.searchsorted(np.cumsum([chance for _, chance in odds]), quantiles)
        odds = [(odds[index][0], 1 / _MOST_TOTALS) for index in picked]
    chances: dict[int, float] = {}
    for total, chance in odds:
        chances[total] = chances.get(total, 0.0) + chance
    return chances
