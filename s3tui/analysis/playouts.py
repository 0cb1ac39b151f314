"""Look-ahead that knows nothing of the rules: each option is played out to the end many times."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from s3tui.analysis.links import Links
from s3tui.analysis.solver import DRAW
from s3tui.engine.stages import Ask, Option
from s3tui.flow.position import Graph, Position

WHIM = 0.15
"""How often a playout strays from the plain choice."""
MOST_PLAYOUTS = 200
DOUBT = 0.7
"""The standard errors by which another option must beat the plain one."""


class Playouts:
    """Spends about `steps` steps of the rules on one position."""

    def __init__(self, position: Position, steps: int) -> None:
        graph = Graph(position.activity, memory=20 * steps)
        self._start = graph.at(position.phase, position.state)
        self._links = Links()
        self._left = self._longest = steps

    def value(self) -> float:
        """The heroes' mean score."""
        return fmean(self._scores([self._start])[0])

    def scores(self) -> dict[Option, float]:
        """The heroes' score after each option, drawn toward the plain one's as far as in doubt."""
        ask = self._start.ask
        assert ask is not None
        results = self._scores([self._start.after(option) for option in ask.options])
        plain = results[ask.default]
        scores = {}
        for option, result in zip(ask.options, results, strict=True):
            gains = [mine - other for mine, other in zip(result, plain, strict=True)]
            gain = fmean(gains)
            doubt = DOUBT * stdev(gains) / sqrt(len(gains)) if gains[1:] else 1.0
            scores[option] = fmean(plain) + gain - max(-doubt, min(doubt, gain))
        return scores

    def _scores(self, starts: list[Position]) -> list[list[float]]:
        results: list[list[float]] = [[] for _ in starts]
        self._longest //= len(starts)
        rng = Random()
        for seed in range(MOST_PLAYOUTS):
            for start, result in zip(starts, results, strict=True):
                # Every option meets the same luck, so that fewer playouts tell them apart.
                rng.seed(seed)
                result.append(self._play(start, rng))
            if self._left <= 0:
                break
        return results

    def _play(self, position: Position, rng: Random) -> float:
        for _ in range(self._longest):
            self._left -= 1
            position = self._links.cross(position)
            if position.outcome:
                return position.outcome.score
            if ask := position.ask:
                position = position.after(_whim(ask, rng))
            else:
                position = position.landed(tuple([d.read(d.cast(rng)) for d in position.dice]))
        return DRAW


def _whim(ask: Ask, rng: Random) -> Option:
    luck = rng.random()
    return ask.options[int(luck / WHIM * len(ask.options)) if luck < WHIM else ask.default]
