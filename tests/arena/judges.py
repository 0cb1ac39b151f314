"""Judges whose estimates of luck are meaningless, or exact."""

import zlib
from typing import Any

from s3tui.analysis.judge import Judge
from s3tui.analysis.solver import Solver
from s3tui.engine.activity import Activity
from s3tui.engine.stages import Option
from s3tui.play.position import Position


class Noise:
    """Gives each position an arbitrary value, which differs even between results of one kind."""

    def value(self, position: Position) -> float:
        return zlib.crc32(repr(position.state).encode()) / 2**32

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        assert position.ask
        return {option: self.value(position.after(option)) for option in position.ask.options}

    def after(self, before: Position, position: Position) -> float:
        return self.value(position)

    def margin(self, chance: float) -> float:
        return 0.5


def noisy_judge(activity: Activity[Any, Any]) -> Judge:
    return Noise()


def steady_judge(activity: Activity[Any, Any]) -> Judge:
    """The exact values of a duel in which `steady` plays both sides."""

    def steady(position: Position) -> list[tuple[Option, float]]:
        assert position.ask
        return [(position.ask.options[position.ask.default], 1.0)]

    return Solver(activity, 100_000, steady)
