"""Search over a guide's options, with the study's values in place of the guide's."""

from typing import Any

from s3tui.engine.activity import Activity
from s3tui.play.position import Position

from ..guides.guide import Guide
from ..search import Search
from .study import study_of


class StudiedSearch(Search):
    def __init__(self, activity: Activity[Any, Any], guide: Guide, effort: int) -> None:
        super().__init__(activity, guide, effort)
        self._study = study_of(activity)

    def estimate(self, position: Position) -> float:
        return self._study.value(position)

    def margin(self, chance: float) -> float:
        return self._study.margin(chance)
