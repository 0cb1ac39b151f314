"""Logistic regression that leans on a prior, in plain arithmetic so that every machine agrees."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from s3tui.engine.chances import add_up, logistic

MOST_FEATURES = 250
_PLACES = 4


class Sample(NamedTuple):
    features: Sequence[tuple[str, float]]
    prior: float
    """The log odds before anything is learned."""
    weight: float


class Model(NamedTuple):
    bias: float = 0.0
    trust: float = 1.0
    """What the prior's log odds are multiplied by."""
    weights: dict[str, float] = {}

    def odds(self, features: Sequence[tuple[str, float]], prior: float) -> float:
        odds, weights = self.bias + self.trust * prior, self.weights
        for name, value in features:
            if name in weights:
                odds += weights[name] * value
        return odds


class _Column(NamedTuple):
    name: str
    rows: list[int]
    values: list[float]
    penalty: float
    mean: float


class Fit:
    """Coordinate descent. The targets may change between sweeps, as they do in TD learning."""

    def __init__(self, samples: Sequence[Sample], doubt: float, stiffness: float) -> None:
        """`doubt` holds the bias and the trust to the prior, and `stiffness` every other weight."""
        self._weights = [sample.weight for sample in samples]
        self.odds = [sample.prior for sample in samples]
        self._total = total = add_up(self._weights)
        sparse: dict[str, tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
        for row, sample in enumerate(samples):
            for name, value in (("", sample.prior), *sample.features):
                rows, values = sparse[name]
                rows.append(row)
                values.append(value)
        ranked = []
        for name, (rows, values) in sparse.items():
            weighted = [self._weights[row] * v for row, v in zip(rows, values, strict=True)]
            mean = add_up(weighted) / total
            spread = (
                add_up([w * v for w, v in zip(weighted, values, strict=True)]) / total - mean**2
            )
            if spread > 1e-3:
                # A rare flag is held as firmly as a common one.
                penalty = stiffness * max(spread, 0.25) if name else 3 * doubt
                ranked.append((-min(spread, 0.25), _Column(name, rows, values, penalty, mean)))
        ranked.sort(key=lambda pair: (bool(pair[1].name), round(pair[0], 6), pair[1].name))
        self._columns = [column for _, column in ranked[:MOST_FEATURES]]
        self._found = [0.0] * len(self._columns)
        self._doubt, self._bias = doubt, 0.0

    def sweep(self, targets: Sequence[float]) -> None:
        """One Newton step for each weight. Columns are centred without being made dense."""
        odds = self.odds
        chances = [logistic(value) for value in odds]
        curves = [w * max(0.05, p * (1 - p)) for w, p in zip(self._weights, chances, strict=True)]
        errors = [w * (y - p) for w, y, p in zip(self._weights, targets, chances, strict=True)]
        curve, error = add_up(curves), add_up(errors)
        shift = (error - self._doubt * self._bias) / (curve + self._doubt)
        self._bias += shift
        error -= shift * curve
        for index, (_, rows, values, penalty, mean) in enumerate(self._columns):
            slope = first = second = 0.0
            for row, value in zip(rows, values, strict=True):
                bent = curves[row] * value
                slope += errors[row] * value
                first += bent
                second += bent * value
            slope -= shift * first + mean * error
            second += mean * (mean * curve - 2 * first)
            step = (slope - penalty * self._found[index]) / (second + penalty)
            self._found[index] += step
            for row, value in zip(rows, values, strict=True):
                errors[row] -= step * value * curves[row]
                odds[row] += step * value
            shift -= step * mean
            error -= step * (first - mean * curve)
        self.odds = [value + shift for value in odds]

    def model(self) -> Model:
        """Rounded, so that a last digit that differs between machines cannot reach a choice."""
        pairs = list(zip(self._columns, self._found, strict=True))
        bias = self._bias - add_up([column.mean * found for column, found in pairs])
        weights = {column.name: round(found, _PLACES + 4) for column, found in pairs}
        return Model(round(bias, _PLACES), round(1 + weights.pop("", 0.0), _PLACES), weights)
