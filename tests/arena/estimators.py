"""Estimators of luck that are meaningless, or exact."""

import zlib
from collections.abc import Sequence
from typing import Any

from s3tui.analysis.judge import LuckEstimator
from s3tui.analysis.solver import Solver
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Option
from s3tui.play.position import Graph, Position, Results


def noise(throw: Position, results: Sequence[Results]) -> list[float]:
    """Gives each result an arbitrary value, which differs even between results of one kind."""
    throw = Graph(throw.activity).at(throw.phase, throw.state)
    return [zlib.crc32(repr(throw.landed(way).state).encode()) / 2**32 for way in results]


def noisy_estimator(activity: Activity[Any, Any]) -> LuckEstimator:
    return noise


def steady_estimator(activity: Activity[Any, Any]) -> LuckEstimator:
    """The exact values of a duel in which `steady` plays both sides."""

    def steady(position: Position) -> list[tuple[Option, float]]:
        assert position.ask
        return [(position.ask.options[position.ask.default], 1.0)]

    solver = Solver(activity, 100_000, steady)
    return lambda throw, results: [solver.value(throw.landed(way)) for way in results]
