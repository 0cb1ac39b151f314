"""Figures with their 95% intervals, by the arena's own statistics."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean, stdev

from s3tui.arena.statistics import Z95, Proportion, combined

__all__ = ["Z95", "Proportion", "mean_text", "percent", "score_text", "share_text"]


def percent(value: float, interval: Sequence[float]) -> str:
    """Formats a rate and its interval, as in `62.5% (50%–73%)`."""
    low, high = interval
    return f"{value:.1%} ({low:.0%}–{high:.0%})"


def share_text(parts: Iterable[Proportion]) -> str:
    """Formats the rate of all the parts together. The text is empty if nothing was counted."""
    counted = [part for part in parts if part.units]
    return percent(*combined(counted)) if counted else ""


def score_text(scores: Iterable[float]) -> str:
    """Formats the mean of independent scores, each of which is 0, a half or 1."""
    halves = Proportion()
    for score in scores:
        halves.add(round(2 * score), 2)
    return share_text([halves])


def mean_text(values: Sequence[float], spec: str = ".2f") -> str:
    """Formats the mean of independent values, with its margin if there are several."""
    mean = format(fmean(values), spec)
    if len(values) < 2:
        return mean
    return f"{mean} ± {Z95 * stdev(values) / sqrt(len(values)):{spec}}"
