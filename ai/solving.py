"""Which positions are given to the solver, in play and for the coach."""

from math import inf
from typing import Any

from s3tui.analysis.solver import Solver
from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.play.position import Graph, Position

SOLVABLE = 35_000
"""The largest size, by the activity's own estimate, at which a position is solved during play."""
_OPENING_WORK = 14_000
"""The work after which the solver gives up on a scenario's opening."""
_SMALL = 2_500
"""A position of this size is solved in any scenario."""
_UNSIZED_WORK = 200
"""The work that the solver may try where the activity cannot estimate a position's size."""

_GLANCE_WORK = 50
"""Enough work to find that a position has been solved already."""
_PROBE_WORK = 4_000
"""What the coach risks on a position that is larger than any that it has solved."""
_FOLLOW_UP_WORK = 15_000
"""What the coach risks on a position that is no larger than one that it has solved."""
_PUZZLE_WORK = 50_000
"""What the coach risks in a scenario that was written for a built-in puzzle."""
_PUZZLE_PACK = "puzzles"
_SHRINKAGE = 3
"""How many times smaller than a failure a position must be for the coach to try again."""


def solver_for_play(position: Position) -> Solver | None:
    """Returns a solver that has solved the position and its options, or None if it is too large.

    The answer does not depend on what was solved earlier, so a seed always gives the same game.
    """
    activity = position.activity
    size = activity.solver_work(position.state)
    if size is None:
        solver = Solver(activity, _UNSIZED_WORK)
    elif size > SOLVABLE:
        return None
    else:
        solver, largest = _play_solver(activity)
        if size > largest:
            return None
    return solver if solver.solves(position) else None


def solver_for_coach(position: Position) -> Solver | None:
    """Like `solver_for_play`, but it also tries positions whose estimated size is too large.

    The estimate can be thousands of times too high when the end is near. What this reaches depends
    on what it was asked before, so no policy may use it.
    """
    size = position.activity.solver_work(position.state)
    if size is None or size <= _SMALL:
        return solver_for_play(position)
    if size == inf:
        return None
    return _coach_attempts(position.activity).solve(position, size)


@owned_cache()
def _play_solver(activity: Activity[Any, Any]) -> tuple[Solver, float]:
    """Returns one solver for all who play the activity, and the largest size to give it.

    That size is settled by the opening alone. Were it left to each try, what others had solved
    earlier would decide, and a seed would not give the same game twice.
    """
    solver, start = Solver(activity, _OPENING_WORK), Graph(activity).start()
    size = activity.solver_work(start.state) or 0
    solved = size <= SOLVABLE and solver.solves(start)
    solver.limit = 10 * _OPENING_WORK
    return solver, max(_SMALL, size * solved)


class _Attempts:
    """The coach's own solver for one activity, and the sizes at which it has won and lost."""

    def __init__(self, activity: Activity[Any, Any]) -> None:
        self._solver = Solver(activity, _FOLLOW_UP_WORK)
        self._for_puzzle = activity.scenario.pack == _PUZZLE_PACK
        self._largest_solved = 0.0
        self._smallest_failed = inf

    def solve(self, position: Position, size: float) -> Solver | None:
        """Returns a solver that has solved the position, if that takes a fitting amount of work."""
        if not self._for_puzzle and (shared := solver_for_play(position)):
            return shared
        work = self._work_for(size)
        if self._solver.solves(position, work):
            self._largest_solved = max(self._largest_solved, size)
            return self._solver
        if work > _GLANCE_WORK:
            self._smallest_failed = size
        return None

    def _work_for(self, size: float) -> int:
        """Returns the work to risk on a position of this size."""
        if size * _SHRINKAGE > self._smallest_failed:
            return _GLANCE_WORK
        if self._for_puzzle:
            return _PUZZLE_WORK
        return _FOLLOW_UP_WORK if size <= self._largest_solved else _PROBE_WORK


@owned_cache()
def _coach_attempts(activity: Activity[Any, Any]) -> _Attempts:
    """Returns the attempts that all hints and reviews of the activity share."""
    return _Attempts(activity)
