"""Playing by a guide alone, while counting the work and the luck."""

from collections.abc import Hashable
from random import Random

from s3tui.analysis.priority import give_way
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.play.position import Position

from ..guides.guide import NEUTRAL, Guide, Work
from ..guides.haste import hasty
from ..guides.wagers import ways

_CHOICE = 2
"""The steps that a choice by a guide counts for, besides the work that the guide reckons."""
_STEP_WORK = 250
"""So much of that work counts as one step. Most of it is remembered from game to game."""
_CROWD = 12
"""Each so many fighters add a step's cost to every step."""
_LANDING = 0.25
"""The share of that cost for a way that the dice might have landed."""
_LARGE, _FIRST_TIME = 10_000, 12
"""A piece of that much work counts so many times in the first game that needs it."""
_LUCK = 0.92
"""How much of the luck that a guide sees shows in the result."""


def step_cost(position: Position) -> float:
    return 1 + len(position.activity.cast) / _CROWD


class GuidedPlay:
    """Of one game. `met` holds the large pieces of work of the games before it, and gains more."""

    def __init__(self, met: set[Hashable]) -> None:
        self._met = met
        self.work = 0.0
        """In steps of the rules."""
        self._done: set[Hashable] = set()

    def choose(self, guide: Guide, position: Position) -> Option:
        appeal = hasty(guide).appeal(position, NEUTRAL)
        self._spend(_CHOICE * step_cost(position), guide.work(position, True))
        return max(appeal, key=appeal.__getitem__)

    def throw(self, guide: Guide, position: Position, rng: Random) -> tuple[Position, float]:
        """Where it leads, and the heroes' luck, whose mean is 0 however wrong the guide is."""
        results, chances = zip(*ways(position), strict=True)
        landings = [position.landed(way) for way in results]
        values = [self._settled(guide, position, landing) for landing in landings]
        mean = add_up([chance * value for chance, value in zip(chances, values, strict=True)])
        (way,) = rng.choices(range(len(landings)), chances)
        return landings[way], _LUCK * (values[way] - mean)

    def _settled(self, guide: Guide, before: Position, position: Position) -> float:
        """The value at the next turn or throw."""
        give_way()
        while position.ask and not guide.turned(before, position):
            before, position = position, position.after(self.choose(guide, position))
        pieces = dict(guide.work(position, False))
        for piece, work in pieces.items():
            if work > _LARGE and piece not in self._met:
                self._met.add(piece)
                pieces[piece] *= _FIRST_TIME
        self._spend(_LANDING * step_cost(position), pieces)
        return guide.value(position)

    def _spend(self, steps: float, pieces: Work) -> None:
        fresh = pieces.keys() - self._done
        self._done |= fresh
        self.work += steps + sum(pieces[piece] for piece in fresh) / _STEP_WORK
