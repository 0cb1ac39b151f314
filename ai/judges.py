"""The ways to put a figure on a position, and which of them suits it."""

from collections.abc import Callable
from typing import Any

from s3tui.analysis.judge import Judge, best_of
from s3tui.analysis.solver import Solver
from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position

from .guides import guide_for
from .guides.campaign import CampaignGuide
from .playouts import Playouts
from .search import Search
from .study.rollouts import Rollouts
from .study.studied import StudiedSearch

MASTERLY = 10
"""The effort of the coach, and of `master`. From here up, look-ahead studies the scenario."""
SOLVABLE = 35_000
"""The most work, as the activity reckons it, that is put into solving a position during play."""
_SOLVER_WORK = 14_000
"""The work after which the solver gives up on a scenario's opening."""
_SMALL = 2_500
"""A position of this size is solved in any scenario."""
_BLIND_WORK = 20
"""For each unit of effort, the work that the solver may try where the activity cannot reckon it."""


class Judges:
    def __init__(self, effort: int, solving: bool, studying: bool) -> None:
        self._effort = max(1, effort)
        self._solving = solving
        self._studying = studying
        self._kept: Search | Rollouts | None = None

    def best(self, position: Position) -> Option:
        ask, judge = asked(position), self.of(position)
        if isinstance(judge, Search) and len(options := judge.candidates(position)) == 1:
            return options[0]
        return best_of(ask, judge.scores(position))

    def of(self, position: Position) -> Judge:
        activity = position.activity
        guide = guide_for(activity)
        if isinstance(guide, CampaignGuide):
            return guide
        if self._solving and (solver := self._solver(position)):
            return solver
        if guide is None and not self._studying:
            return Playouts(self._effort)
        if self._kept is None or self._kept.activity is not activity:
            if guide is None:
                self._kept = Rollouts(activity, self._effort)
            else:
                search = StudiedSearch if self._studying else Search
                self._kept = search(activity, guide, self._effort)
        return self._kept

    def _solver(self, position: Position) -> Solver | None:
        activity = position.activity
        size = activity.solver_work(position.state)
        if size is None:
            solver = Solver(activity, _BLIND_WORK * self._effort)
        elif size > SOLVABLE:
            return None
        else:
            solver, largest = _shared(activity)
            if size > largest:
                return None
        return solver if solver.solves(position) else None


def asked(position: Position) -> Ask:
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    return position.ask


def coach() -> Callable[[Position], Judge]:
    return Judges(MASTERLY, solving=True, studying=True).of


@owned_cache()
def _shared(activity: Activity[Any, Any]) -> tuple[Solver, float]:
    """One solver for all who play the activity, and the largest position to give it.

    That size is settled by the opening alone. Were it left to each try, what others had solved
    earlier would decide, and a seed would not give the same game twice.
    """
    solver, start = Solver(activity, _SOLVER_WORK), Graph(activity).start()
    size = activity.solver_work(start.state) or 0
    solved = size <= SOLVABLE and solver.solves(start)
    solver.limit = 10 * _SOLVER_WORK
    return solver, max(_SMALL, size * solved)
