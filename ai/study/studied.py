"""Search over a guide's options, with the study's values in place of the guide's.

A few dozen games tell how a fight stands far better than they tell two lines apart. So lines are
compared by a cautious value, and the figures are then moved to the level of the full one.
"""

from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.stages import Option
from s3tui.play.position import Position

from ..guides.guide import Guide
from ..search import Search
from .study import study_of


class StudiedSearch(Search):
    def __init__(self, activity: Activity[Any, Any], guide: Guide, effort: int) -> None:
        super().__init__(activity, guide, effort)
        self._study = study_of(activity)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        scores, shift = super().scores(position, also), self._shift(position)
        return {option: _moved(score, shift) for option, score in scores.items()}

    def value(self, position: Position) -> float:
        return _moved(super().value(position), self._shift(position))

    def after(self, before: Position, position: Position) -> float:
        return _moved(super().after(before, position), self._shift(before))

    def estimate(self, position: Position) -> float:
        return self._study.value(position, cautious=True)

    def margin(self, chance: float) -> float:
        return self._study.margin(chance)

    def _shift(self, position: Position) -> float:
        return round(log_odds(self._study.value(position)) - log_odds(self.estimate(position)), 4)


def _moved(chance: float, shift: float) -> float:
    return logistic(log_odds(chance) + shift) if 0 < chance < 1 else chance
