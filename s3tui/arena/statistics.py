"""Proportions with honest intervals, and the sequential test.

The two games of a pair share their coins, so the pair is the independent unit, not the game.
"""

from collections.abc import Sequence
from math import log, sqrt
from statistics import variance as sample_variance
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

Z95 = 1.959964
Verdict = Literal["a", "b", "even"]

# Each of the two tests finds a false lead 2.5% of the time, and misses a real one 5% of the time.
_LEAD = log(0.95 / 0.025)
_NO_LEAD = log(0.05 / 0.975)
# For 1, 2 and 3 events: the Poisson 2.5% lower bound on their mean, as a fraction of the count.
_POISSON_LOWER_BOUNDS = ((1.001, 0.025), (2.001, 0.121), (3.001, 0.206))


class Proportion(Struct, array_like=True):
    """Hits out of tries, gathered a unit at a time. Whole numbers keep the sums exact."""

    units: int = 0
    hits: int = 0
    tries: int = 0
    hits_squared: int = 0
    products: int = 0
    tries_squared: int = 0

    def add(self, hits: int, tries: int) -> None:
        """Counts one independent unit, such as a pair of games, with its hits and tries."""
        if tries:
            self.units += 1
            self.hits += hits
            self.tries += tries
            self.hits_squared += hits * hits
            self.products += hits * tries
            self.tries_squared += tries * tries

    @property
    def value(self) -> float | None:
        """The hits divided by the tries, or None if there were no tries."""
        return self.hits / self.tries if self.tries else None

    def spread(self, rate: float) -> float:
        """The sum of the squares by which the units differ from this rate."""
        return self.hits_squared - 2 * rate * self.products + rate * rate * self.tries_squared

    @staticmethod
    def inflation(units: int) -> float:
        """The factor by which the spread seen in so many units is widened.

        The padding of `pooled` is enough for units that lie between 0 and 1.
        """
        return 1.0

    def estimate(self) -> tuple[float, float]:
        """The rate and its variance, with Agresti and Coull's adjustment for small samples."""
        return pooled([self], Z95 * Z95 / 2)

    @staticmethod
    def interval(parts: Sequence["Proportion"]) -> tuple[float, float]:
        """The 95% interval that the normal curve gives for the rate of all the parts together."""
        return _normal_interval(parts, Z95 * Z95 / 2)

    @property
    def ci95(self) -> tuple[float, float]:
        """The low and high ends of the rate's 95% confidence interval."""
        if not self.units:
            return 0.0, 1.0
        low, high = self.interval([self])
        # With hardly any hits or misses the normal curve is too sure that they were no fluke.
        seen = self.hits / self.tries
        for most, fraction in _POISSON_LOWER_BOUNDS:
            if seen * self.units <= most:
                low = min(low, seen * fraction)
            if (1 - seen) * self.units <= most:
                high = max(high, 1 - (1 - seen) * fraction)
        return low, high


class AdjustedScore(Proportion):
    """A score less its luck. A unit can lie below 0 or above 1, and in a short run so can the mean.

    Its interval keeps the padding of a plain score. Games that agree exactly once their luck is
    out do not prove that a policy never blunders.
    """

    STEPS: ClassVar[int] = 100_000
    """The tries that a game counts for. Rounding to these keeps the sums exact."""

    def add_games(self, total: float, games: int) -> None:
        """Counts one independent unit of games, given the total of their adjusted scores."""
        self.add(round(total * self.STEPS), games * self.STEPS)

    @staticmethod
    def inflation(units: int) -> float:
        """Widens the spread about as Student's t does, since units have no bounds to rely on."""
        return units / max(units - 3, 0.25)

    @staticmethod
    def interval(parts: Sequence[Proportion]) -> tuple[float, float]:
        """An interval that spans both the padded one and the unpadded one.

        Padding pulls an interval toward a half. That suits a plain score, whose errors are skewed
        near 0 and 1, but an adjusted score may err as far in either direction.
        """
        ends = [*Proportion.interval(parts), *_normal_interval(parts, 0.0)]
        return min(ends), max(ends)


def pooled(parts: Sequence[Proportion], padding: float) -> tuple[float, float]:
    """The rate of all the parts together, and its variance.

    `padding` units of hits and as many of misses are added, once. Without them, a short or
    one-sided run would claim to have no error at all. About two is Agresti and Coull's adjustment.
    """
    units, tries = sum(part.units for part in parts), sum(part.tries for part in parts)
    hits, size = sum(part.hits for part in parts), tries / units if units else 1.0
    padded = tries + 2 * padding * size
    rate = (hits + padding * size) / padded
    spread = padding * size * size * (rate * rate + (1 - rate) ** 2)
    for part in parts:
        inflation = part.inflation(units)
        if len(parts) > 1 and part.units > 1:
            # The parts are chosen, not drawn, so how they differ from each other is no error.
            within = part.spread(part.hits / part.tries) * part.units / (part.units - 1)
            spread += inflation * within
        else:
            spread += inflation * part.spread(rate)
    return rate, spread / (padded * padded)


def _normal_interval(parts: Sequence[Proportion], padding: float) -> tuple[float, float]:
    """The normal 95% interval of the padded rate. It reaches past 0 or 1 only to hold the rate."""
    value = sum(part.hits for part in parts) / sum(part.tries for part in parts)
    rate, variance = pooled(parts, padding)
    half_width = Z95 * sqrt(max(0.0, variance))  # rounding can take a spread of 0 below it
    return min(value, max(0.0, rate - half_width)), max(value, min(1.0, rate + half_width))


def combined(parts: Sequence[Proportion]) -> tuple[float, tuple[float, float]]:
    """The rate of all the parts together, and its interval."""
    value = sum(part.hits for part in parts) / sum(part.tries for part in parts)
    if len(parts) == 1:
        return value, parts[0].ci95
    return value, parts[0].interval(parts)


class Paired(NamedTuple):
    """The difference in score between two runs of the same seeds."""

    units: int
    difference: float
    gaps: Sequence[float]
    """The differences of the first units, one by one. Their spread stands for that of all."""


def paired_difference(
    parts: Sequence[Paired], adjusted: bool = False
) -> tuple[float, tuple[float, float]]:
    """The mean difference over all the parts, and its interval.

    A unit that goes wholly each way is added, as Bonett and Price do, so that a few games that
    happen to agree do not prove that nothing changed. `adjusted` says that luck was taken out.
    """
    units = sum(part.units for part in parts)
    total = sum(part.units * part.difference for part in parts)
    spread = sum(
        part.units * sample_variance(part.gaps) if len(part.gaps) > 1 else 1.0 for part in parts
    )
    if adjusted:
        spread *= AdjustedScore.inflation(units)
    middle, half_width = total / (units + 2), Z95 * sqrt(spread + 2) / (units + 2)
    value = total / units
    return value, (
        min(value, max(-1.0, middle - half_width)),
        max(value, min(1.0, middle + half_width)),
    )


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
