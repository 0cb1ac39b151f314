"""Search over a guide's options, with the study's values in place of the guide's.

A few dozen games tell how a fight stands far better than they tell two lines apart. So lines are
compared by a cautious value, and the figures are then moved to the level of the full one.
"""

from math import inf
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.stages import Option
from s3tui.play.position import Position

from ..guides.guide import Appeal, Guide
from ..search import REACHES, Beam, Reach, Search
from .study import study_of

_CLOSE = Beam(2, 0.12)
_LATER = {**REACHES[10].later, **dict.fromkeys(("action", "weapon", "talent", "defence"), _CLOSE)}
_EVERY = {"coins": Beam(6, inf), "block": Beam(2, inf)}
"""The guide passes over some of these options, which cost a search little."""
_HUNCH = 0.24
"""The log odds that a unit of appeal adds, since the guide sees things that values miss."""
_MOST_HUNCH = 0.6


class StudiedSearch(Search):
    reaches = {**REACHES, 10: Reach(Beam(8, 0.6), _LATER, Beam(4, 0.03), spare=50_000)}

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

    def _first(self, position: Position, appeal: Appeal) -> list[Option]:
        assert position.ask is not None
        return _EVERY.get(position.ask.kind, self._reach.first).of(appeal)

    def _score(self, position: Position, option: Option, left: int) -> float:
        ask, score = position.ask, super()._score(position, option, left)
        assert ask is not None
        if ask.kind in _EVERY:
            return score
        appeal = self._appeal(position)[0]
        behind = _HUNCH * min(_MOST_HUNCH, max(appeal.values()) - appeal[option])
        return _moved(score, -behind if ask.side == "heroes" else behind)

    def _shift(self, position: Position) -> float:
        return round(log_odds(self._study.value(position)) - log_odds(self.estimate(position)), 4)


def _moved(chance: float, shift: float) -> float:
    return logistic(log_odds(chance) + shift) if 0 < chance < 1 else chance
