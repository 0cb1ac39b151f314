"""Rates with honest intervals, and the sequential test.

The two games of a pair share their coins, so the pair is the independent unit, not the game.
"""

from math import log, sqrt
from typing import Literal

from msgspec import Struct

Z95 = 1.959964
Verdict = Literal["a", "b", "even"]

# Each of the two tests may cry wolf 2.5% of the time, and miss a lead of the margin 5% of the time.
_LEAD = log(0.95 / 0.025)
_NO_LEAD = log(0.05 / 0.975)
# So many events, and the least fraction of that which could be their mean (Poisson, 2.5%).
_FLUKES = ((1.001, 0.025), (2.001, 0.121), (3.001, 0.206))


class Proportion(Struct, array_like=True):
    """Hits out of tries, gathered a unit at a time. Whole numbers keep the sums exact."""

    units: int = 0
    hits: int = 0
    tries: int = 0
    hits_squared: int = 0
    products: int = 0
    tries_squared: int = 0

    def add(self, hits: int, tries: int) -> None:
        if tries:
            self.units += 1
            self.hits += hits
            self.tries += tries
            self.hits_squared += hits * hits
            self.products += hits * tries
            self.tries_squared += tries * tries

    @property
    def value(self) -> float | None:
        return self.hits / self.tries if self.tries else None

    def estimate(self) -> tuple[float, float]:
        """The rate and its variance, after adding about two units of hits and two of misses.

        This is Agresti and Coull's adjustment, for units of any size. Without it, a short or
        one-sided run would claim to have no error at all.
        """
        size = self.tries / self.units if self.units else 1.0
        padding = Z95 * Z95 / 2
        tries = self.tries + 2 * padding * size
        rate = (self.hits + padding * size) / tries
        spread = self.hits_squared - 2 * rate * self.products + rate * rate * self.tries_squared
        spread += padding * size * size * (rate * rate + (1 - rate) ** 2)
        return rate, spread / (tries * tries)

    @property
    def ci95(self) -> tuple[float, float]:
        if not self.units:
            return 0.0, 1.0
        rate, variance = self.estimate()
        reach = Z95 * sqrt(variance)
        low, high = max(0.0, rate - reach), min(1.0, rate + reach)
        # With hardly any hits or misses the normal curve is too sure that they were no fluke.
        seen = self.hits / self.tries
        for most, fraction in _FLUKES:
            if seen * self.units <= most:
                low = min(low, seen * fraction)
            if (1 - seen) * self.units <= most:
                high = max(high, 1 - (1 - seen) * fraction)
        return low, high


def verdict(score: Proportion, margin: float) -> Verdict | None:
    """Who is better, once that is known. `even` means that neither leads by `margin`.

    Two sequential probability ratio tests run side by side, one for each policy's lead.
    """
    rate, variance = score.estimate()
    for_a = margin * (rate - 0.5 - margin / 2) / variance
    for_b = margin * (0.5 - rate - margin / 2) / variance
    if max(for_a, for_b) >= _LEAD:
        return "a" if for_a > for_b else "b"
    return "even" if max(for_a, for_b) <= _NO_LEAD else None
