"""Look-ahead that knows nothing of the rules: each option is played out to the end many times."""

from math import sqrt
from random import Random
from statistics import fmean

from s3tui.analysis.links import LinkCrosser
from s3tui.analysis.playout import Playout
from s3tui.analysis.solver import DRAW
from s3tui.engine.stages import Option
from s3tui.play.position import Graph, Position

STEPS = 400
"""Of the rules, at an effort of 1. They grow as its root, since every step is a dear one."""
LONGEST = 1500
"""The steps after which one playout is called a draw."""
FEWEST, MOST = 3, 200
"""Playouts of each option. With fewer than the fewest, the plain choice is as good a guess."""
WHIM = 0.1
"""How often a playout strays from the plain choice."""
DOUBT = 1.0
"""The standard errors by which another option must beat the plain one."""


class Playouts:
    def __init__(self, effort: int) -> None:
        self._steps = int(STEPS * sqrt(effort))
        self._left = 0

    def value(self, position: Position) -> float:
        return fmean(self._results([self._own(position)])[0])

    def after(self, before: Position, position: Position) -> float:
        return self.value(position)

    def margin(self, chance: float) -> float:
        return sqrt(chance * (1 - chance) / FEWEST)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Each is drawn toward the plain option's as far as it is in doubt."""
        position = self._own(position)
        ask = position.ask
        assert ask is not None
        options = list(dict.fromkeys((ask.options[ask.default], *ask.options)))
        plain, *others = self._results([position.after(option) for option in options])
        scores = dict.fromkeys(options, fmean(plain))
        for option, results in zip(options[1:], others, strict=True):
            if len(results) >= FEWEST:
                gains = [mine - usual for mine, usual in zip(results, plain, strict=True)]
                gain = fmean(gains)
                doubt = DOUBT * sqrt(fmean([(g - gain) ** 2 for g in gains]) / (len(gains) - 1))
                scores[option] += gain - max(-doubt, min(doubt, gain))
        return scores

    def _own(self, position: Position) -> Position:
        return Graph(position.activity, 20 * self._steps).at(position.phase, position.state)

    def _results(self, starts: list[Position]) -> list[list[float]]:
        results: list[list[float]] = [[] for _ in starts]
        links, rng = LinkCrosser(), Random()
        self._left = self._steps
        for seed in range(MOST):
            for start, scores in zip(starts, results, strict=True):
                # Every option meets the same luck, so that fewer playouts tell them apart.
                rng.seed(seed)
                scores.append(self._play(start, links, rng))
                if not seed and (self._steps - self._left) * FEWEST > 2 * self._steps:
                    return results
            if self._left <= 0 and seed + 1 >= FEWEST:
                break
        return results

    def _play(self, position: Position, links: LinkCrosser, rng: Random) -> float:
        playout = Playout(position, lambda at: _whim(at, rng), rng, links)
        while playout.steps < LONGEST:
            self._left -= 1
            if outcome := playout.position.outcome:
                return outcome.score
            playout.step()
        return DRAW


def _whim(position: Position, rng: Random) -> Option:
    ask = position.ask
    assert ask is not None
    luck = rng.random()
    return ask.options[int(luck / WHIM * len(ask.options)) if luck < WHIM else ask.default]
