"""The three ways to put a figure on a position, and which of them suits it."""

from functools import lru_cache
from typing import Any, Protocol

from s3tui.analysis.guides import guide_for
from s3tui.analysis.playouts import Playouts
from s3tui.analysis.search import Search
from s3tui.analysis.solver import TIE, Solver, TooLarge
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Ask, Option
from s3tui.flow.position import Position

MASTERLY = 10
"""The effort of the coach, and of `master`."""
SOLVABLE = 35_000
"""The most work, as a guide reckons it, that is put into solving a position during play."""
_BLIND_WORK = 10
"""For each unit of effort, the work that the solver may try where no guide can reckon it."""


class Judge(Protocol):
    """Every figure is the heroes' score."""

    def value(self, position: Position) -> float: ...

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """After each option that is worth weighing, and after that one too."""

    def after(self, before: Position, position: Position) -> float:
        """The value of a position that follows from another, as the other's value counted it."""


class Judges:
    def __init__(self, effort: int, solving: bool) -> None:
        self._effort = max(1, effort)
        self._solving = solving
        self._search: Search | None = None

    def of(self, position: Position) -> Judge:
        activity = position.activity
        guide = guide_for(activity)
        if self._solving and (guide is None or guide.size(position) <= SOLVABLE):
            solver = _shared(activity) if guide else Solver(activity, _BLIND_WORK * self._effort)
            try:
                solver.value(position)
                if position.ask:
                    solver.scores(position)
                return solver
            except TooLarge:
                pass
        if guide is None:
            return Playouts(self._effort)
        if self._search is None or self._search.activity is not activity:
            self._search = Search(activity, guide, self._effort)
        return self._search


def best_of(ask: Ask, scores: dict[Option, float]) -> Option:
    """A tie goes to the plain choice, so that play moves on."""
    best = (max if ask.side == "heroes" else min)(scores.values())
    tied = [option for option, score in scores.items() if abs(score - best) < TIE]
    plain = ask.options[ask.default]
    return plain if plain in tied else tied[0]


@lru_cache(maxsize=2)
def _shared(activity: Activity[Any, Any]) -> Solver:
    """One for all who play the activity, since a solution is the same for everyone."""
    return Solver(activity, 4 * SOLVABLE)
