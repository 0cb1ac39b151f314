"""Arithmetic on chances."""

from collections.abc import Iterable
from functools import reduce
from math import exp, log
from operator import add


def logistic(odds: float) -> float:
    """Converts log-odds to a chance."""
    return 1 / (1 + exp(-max(-30.0, min(30.0, odds))))


def log_odds(chance: float) -> float:
    """Converts a chance to log-odds."""
    return log((chance + 1e-9) / (1 - chance + 1e-9))


def add_up(values: Iterable[float]) -> float:
    """Sums floats from left to right. Choices rest on rounding, which `sum` changed in 3.12."""
    return reduce(add, values, 0.0)
