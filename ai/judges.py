"""The ways to put a figure on a position, and which of them suits it."""

from collections.abc import Callable

from s3tui.analysis.judge import Judge, best_of
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position

from .guides import guide_for
from .guides.campaign import CampaignGuide
from .rollouts import RolloutEvaluator
from .search import Search
from .solving import solver_for_coach, solver_for_play
from .study.studied import StudiedSearch

MASTERLY = 10
"""The effort of the coach, and of `master`. From here up, look-ahead studies the scenario."""


class Judges:
    def __init__(self, effort: int, solving: bool, studying: bool, coaching: bool = False) -> None:
        self._effort = max(1, effort)
        self._solving = solving
        self._studying = studying
        self._solver = solver_for_coach if coaching else solver_for_play
        self._kept: Search | None = None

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
        if guide is None:
            return RolloutEvaluator(self._effort)
        if self._kept is None or self._kept.activity is not activity:
            search = StudiedSearch if self._studying else Search
            self._kept = search(activity, guide, self._effort)
        return self._kept


def asked(position: Position) -> Ask:
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    return position.ask


def coach() -> Callable[[Position], Judge]:
    return Judges(MASTERLY, solving=True, studying=True, coaching=True).of
