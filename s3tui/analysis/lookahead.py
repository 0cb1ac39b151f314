"""Choosing well in any activity: by instinct, by search, by playouts or from the solver."""

from functools import lru_cache
from typing import Any

from s3tui.analysis.guides import guide_for
from s3tui.analysis.playouts import Playouts
from s3tui.analysis.search import Depth, Search
from s3tui.analysis.solver import TIE, Solver as Solution, TooLarge
from s3tui.engine.activity import Activity
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Option
from s3tui.flow.position import Position
from s3tui.flow.preview import preview
from s3tui.rules.temperament import Temperament

SOLVABLE = 0
"""The largest size, as a guide reckons it, that is solved in the course of play."""
SOLVER_STEPS = 2_500_000
PLAYOUT_STEPS = 800
"""For each unit of effort."""
_DEPTHS = {
    1: Depth(2, 0.08),
    4: Depth(6, 0.4, 2, 0),
    40: Depth(16, 2.0, 3, 4),
}
"""By the least effort that each takes."""


def instinct(position: Position, temperament: Temperament | None = None) -> Option:
    """The option that rules of thumb like best. It does not search, so it is quick.

    Without a temperament, each fighter follows the one that the pack gives.
    """
    ask = position.ask
    if ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    if guide := guide_for(position.activity):
        appeal = guide.appeal(position, temperament)
    elif ask.kind == "coins":
        appeal = {option: _mean_grade(position, option) for option in ask.options}
    else:
        return ask.options[ask.default]
    return max(appeal, key=appeal.__getitem__)


def _mean_grade(position: Position, option: Option) -> float:
    assert position.ask is not None
    odds = preview(position.after(option), position.ask.side)
    grades = [chance for _, chance in odds.grades] if odds else []
    return sum(grades[: max(1, len(grades) // 2)])


class Lookahead:
    """Weighs options by looking ahead over the rules. It never sees the coins to come.

    `effort` is a budget of positions: 1 looks at the next exchange along a few lines, and more
    looks wider and further. With `solving`, positions that are small enough are solved exactly.
    """

    def __init__(self, effort: int = 1, solving: bool = False) -> None:
        self._effort = max(1, effort)
        self._solving = solving
        self._search: Search | None = None

    def best(self, position: Position) -> Option:
        if not self.solved(position) and (search := self.search(position)):
            first, *others = search.candidates(position)
            if not others:
                return first
        return pick(position, self.scores(position))

    def scores(self, position: Position) -> dict[Option, float]:
        """The heroes' chance after each option that was worth weighing."""
        if solved := self.solved(position):
            return solved[0].scores(solved[1])
        if search := self.search(position):
            return search.scores(position)
        return Playouts(position, PLAYOUT_STEPS * self._effort).scores()

    def search(self, position: Position) -> Search | None:
        activity = position.activity
        if self._search is None or self._search.activity is not activity:
            guide = guide_for(activity)
            depth = _DEPTHS[max(least for least in _DEPTHS if least <= self._effort)]
            self._search = Search(activity, guide, depth) if guide else None
        return self._search

    def solved(self, position: Position) -> tuple[Solution, Position] | None:
        """The solution that holds the position, and the position as it knows it."""
        guide = guide_for(position.activity)
        if not self._solving or guide is None or guide.size(position) > SOLVABLE:
            return None
        solutions = _solutions(position.activity)
        for solution in solutions:
            if found := solution.find(position):
                return solution, found
        try:
            solution = Solution(position, SOLVER_STEPS)
        except TooLarge:
            return None
        solutions[:] = solution, *solutions[:1]
        return solution, solution.root


def pick(position: Position, scores: dict[Option, float]) -> Option:
    """The best for the side to choose. A tie goes to the plain choice, so that play moves on."""
    ask = position.ask
    assert ask is not None
    best = (max if ask.side == "heroes" else min)(scores.values())
    tied = [option for option, score in scores.items() if abs(score - best) < TIE]
    plain = ask.options[ask.default]
    return plain if plain in tied else tied[0]


@lru_cache(maxsize=2)
def _solutions(activity: Activity[Any, Any]) -> list[Solution]:
    """Shared by all who play the activity, since a solution is the same for everyone."""
    return []
