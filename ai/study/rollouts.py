"""Look-ahead without a guide: short playouts by the study's habits, which share their luck."""

from math import sqrt
from random import Random
from typing import Any

from s3tui.analysis.links import LinkCrosser
from s3tui.analysis.playout import Playout
from s3tui.engine.activity import Activity
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.play.forecast import default_option
from s3tui.play.position import Graph, Position

from .study import study_of

STEPS = 400
"""Of the rules, for each unit of effort."""
HORIZON = 50
"""After this many steps, a playout stops at the next throw and takes the study's value."""
LONGEST = 600
MOST_OPTIONS, MOST_PLAYOUTS, BATCH = 10, 240, 6
_SPREAD = 0.05
"""How far an option's true gain tends to lie from its habit's merit."""
_NOISE = 0.1
"""A variance that keeps a few equal results from passing for certainty."""
_TIED = 1e-4
"""How far an option that has not proved itself lies behind the habitual one."""
_MEMORY = 60_000


class Rollouts:
    """Every figure is a pure function of its position, so what is remembered only saves time."""

    def __init__(self, activity: Activity[Any, Any], effort: int) -> None:
        self.activity = activity
        self._study = study_of(activity)
        self._steps = STEPS * min(effort, 40)
        self._graph = Graph(activity, _MEMORY)
        self._left = 0

    def value(self, position: Position) -> float:
        start, links, results = self._own(position), LinkCrosser(), list[float]()
        self._left = self._steps
        while self._left > 0 and len(results) < MOST_PLAYOUTS:
            results.append(self._play(start, links, len(results)))
        return add_up(results) / len(results)

    def after(self, before: Position, position: Position) -> float:
        return self.value(position)

    def margin(self, chance: float) -> float:
        return 2 * self._study.margin(chance)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Options race against the habitual one, and drop out once they are clearly behind."""
        position, habits, links = self._own(position), self._study.habits, LinkCrosser()
        ask = position.ask
        assert ask is not None
        sign = 1 if ask.side == "heroes" else -1
        merits = {option: habits.merit(position.phase, ask, option) for option in ask.options}
        usual, *others = sorted(merits, key=lambda option: -merits[option])[:MOST_OPTIONS]
        others += [also] if also and also not in (usual, *others) else []
        results: dict[Option, list[float]] = {option: [] for option in (usual, *others)}
        gains = {option: merits[option] - merits[usual] for option in results}
        self._left = self._steps
        for seed in range(MOST_PLAYOUTS):
            for option in (usual, *others):
                results[option].append(self._play(position.after(option), links, seed))
            if (seed + 1) % BATCH and self._left > 0:
                continue
            doubts = {usual: 0.0}
            for option in others:
                pairs = zip(results[option], results[usual], strict=True)
                prior = merits[option] - merits[usual]
                gain, doubts[option] = _belief([sign * (a - b) for a, b in pairs], prior)
                # Among many options, one nearly always comes out ahead by chance.
                gains[option] = min(gain, max(-_TIED, gain - doubts[option]))
            best = max(gains[option] for option in doubts)
            others = [o for o in others if gains[o] + doubts[o] > best + 0.004]
            if self._left <= 0 or not others:
                break
        base = add_up(results[usual]) / len(results[usual])
        # The gains must keep their order, so it is the base that gives way at 0 and 1.
        moved = [sign * gain for gain in gains.values()]
        base = max(-min(moved), min(1 - max(moved), base))
        return {option: round(base + sign * gain, 6) for option, gain in gains.items()}

    def _own(self, position: Position) -> Position:
        self._graph.review()
        return self._graph.at(position.phase, position.state)

    def _play(self, position: Position, links: LinkCrosser, seed: int) -> float:
        habits, graph = self._study.habits, self._graph

        def choose(at: Position) -> Option:
            return habits.best(at) if at.graph is graph else default_option(at)

        playout = Playout(position, choose, Random(seed), links)
        while playout.steps < LONGEST:
            self._left -= 1
            before = playout.position
            if before.outcome:
                return before.outcome.score
            after = playout.step()
            if playout.steps > HORIZON and before.dice and after.graph is graph and after.ask:
                return self._study.value(after)
        return 0.5


def _belief(gains: list[float], prior: float) -> tuple[float, float]:
    """The mean gain and its standard error, once the prior has had its say."""
    count, mean = len(gains), add_up(gains) / len(gains)
    variance = (add_up([(gain - mean) * (gain - mean) for gain in gains]) + _NOISE) / count
    seen, known = count / variance, 1 / (_SPREAD * _SPREAD)
    return (seen * mean + known * prior) / (seen + known), sqrt(1 / (seen + known))
