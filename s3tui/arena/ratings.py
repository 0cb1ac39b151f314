"""Elo ratings with error bars, fitted to every pairing at once (the Bradley-Terry model)."""

from collections.abc import Sequence
from math import exp, log, sqrt

from s3tui.arena.statistics import Z95, Proportion, pooled

ELO = 400 / log(10)
PADDING = 0.5
"""The wins, and the losses, added to a pairing for its interval (Gart's adjustment)."""
Matrix = list[list[float]]


def ratings(
    count: int, scores: Sequence[tuple[int, int, Proportion]]
) -> list[tuple[float, tuple[float, float]]]:
    """Each policy's rating and its 95% interval. The ratings average 0.

    A score is `a`'s against `b` in one scenario. Every policy must be joined to the others by some.
    """
    meetings: dict[tuple[int, int], list[Proportion]] = {}
    for a, b, score in scores:
        meetings.setdefault((a, b), []).append(score)
    plain, padded = [], []
    for (a, b), parts in meetings.items():
        hits, tries = sum(part.hits for part in parts), sum(part.tries for part in parts)
        # A clean sweep counts as just short of one, or its rating would be infinite.
        plain.append((a, b, tries, min(max(hits, 0.5), tries - 0.5) / tries, 0.0))
        padded.append((a, b, tries, *pooled(parts, PADDING)))
    return [
        (elo, (min(elo, middle - half_width), max(elo, middle + half_width)))
        for (elo, _), (middle, half_width) in zip(
            _fit(count, plain), _fit(count, padded), strict=True
        )
    ]


def _fit(
    count: int, seen: Sequence[tuple[int, int, int, float, float]]
) -> list[tuple[float, float]]:
    """Each policy's Elo rating and the half-width of its 95% interval, by Newton's method.

    Each of `seen` is two policies' indexes, a weight, the first one's score and its variance.
    """
    strengths = [0.0] * count
    for _ in range(100):
        slopes = [0.0] * count
        # Starting from all ones pins the mean, which the games leave free.
        curvature = [[1.0] * count for _ in range(count)]
        for a, b, weight, rate, _variance in seen:
            expected = 1 / (1 + exp(strengths[b] - strengths[a]))
            slopes[a] += weight * (rate - expected)
            slopes[b] -= weight * (rate - expected)
            for row, column, sign in (a, a, 1), (b, b, 1), (a, b, -1), (b, a, -1):
                curvature[row][column] += sign * weight * expected * (1 - expected)
        inverse = _inverse(curvature)
        steps = [sum(x * slope for x, slope in zip(row, slopes, strict=True)) for row in inverse]
        longest = max(map(abs, steps))
        if longest < 1e-9:
            break
        strengths = [s + step / max(1, longest) for s, step in zip(strengths, steps, strict=True)]
    # Each pairing's own variance is carried through the fit, so pairs and draws count as they are.
    variances = [
        sum(((row[a] - row[b]) * weight) ** 2 * variance for a, b, weight, _, variance in seen)
        for row in inverse
    ]
    return [(ELO * s, ELO * Z95 * sqrt(v)) for s, v in zip(strengths, variances, strict=True)]


def _inverse(matrix: Matrix) -> Matrix:
    """Inverts a positive definite matrix by Gauss-Jordan elimination, with no pivoting."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [[x - row[i] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
