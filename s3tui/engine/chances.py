"""Between a chance and its log odds."""

from math import exp, log


def logistic(odds: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, odds))))


def log_odds(chance: float) -> float:
    return log((chance + 1e-9) / (1 - chance + 1e-9))
