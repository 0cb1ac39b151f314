"""Arithmetic on chances."""

from collections.abc import Iterable
from functools import reduce
from math import exp, log
from operator import add


def logistic(odds: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, odds))))


def log_odds(chance: float) -> float:
    return log((chance + 1e-9) / (1 - chance + 1e-9))


def add_up(values: Iterable[float]) -> float:
    """From left to right. The rounding of `sum` changed in Python 3.12, and choices rest on it."""
    return reduce(add, values, 0.0)
