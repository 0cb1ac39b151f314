"""A copy of `tactician` that plans by a fixed sum, with help that a player does not have.

One of its figures is the guide's own estimate of the threat, and `tactician` breaks its ties.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from s3tui_ai.guides import guide_for
from s3tui_ai.guides.fight import FightGuide
from s3tui_ai.guides.haste import likely_ways

from benchmarks.shared.planning import PLANNING, Habit
from s3tui import Decision, Option, instinct
from s3tui.play.position import Position
from s3tui.play.turns import TurnStep, land_throw, take_option
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import announced_bonus, announcement_status, is_blow

FIGURES = (
    "Chance to fell",
    "Fortitude taken",
    "Chance to fall",
    "Fortitude lost",
    "Chance to stop or spoil",
    "Threat left",
)
WEIGHTS = (0.053, 0.0, 0.0, -0.004, 0.0, -0.192)
"""What each figure counts for, as `python -m benchmarks depth --part guided-weights` fits them."""
_TIED = 1e-4
Figures = NDArray[np.float64]


class GuidedSum(Habit):
    """Takes the plan with the best sum. Between plans that tie, it chooses as `tactician` does."""

    weights: Sequence[float] = WEIGHTS

    def habit(self, decision: Decision) -> Option | None:
        """Returns the first option of the plan with the best sum, at a planning decision."""
        if decision.kind not in PLANNING:
            return None
        figures = plan_figures(decision.position, self.weights)
        sums = {option: float(row @ self.weights) for option, row in figures.items()}
        tied = [option for option in sums if sums[option] > max(sums.values()) - _TIED]
        return self.best_of(decision, tied)


def plan_figures(
    position: Position, weights: Sequence[float], valued: bool = False
) -> dict[Option, Figures]:
    """Returns the mean `FIGURES` of each option, with the rest of its plan chosen by `weights`.

    If `valued`, each row ends with the guide's mean value of where the turn leads.
    """
    assert position.ask
    guide = guide_for(position.activity)
    assert isinstance(guide, FightGuide)
    start: FightState = position.state

    def follow(step: TurnStep) -> Figures:
        if step.turn_ended or step.state.ending or not (step.ask or step.throw):
            row = _figures(guide, start, step.state)
            if not valued:
                return row
            outcome = step.position.outcome
            return np.append(row, outcome.score if outcome else guide.value(step.position))
        here = step.position
        if step.ask is None:
            landings = [odds * follow(land_throw(here, way)) for way, odds in likely_ways(here)]
            return np.add.reduce(landings)
        if step.ask.kind not in PLANNING:
            return follow(take_option(here, instinct(here)))
        rows = [follow(take_option(here, option)) for option in step.ask.options]
        return max(rows, key=lambda row: float(row[: len(FIGURES)] @ weights))

    return {option: follow(take_option(position, option)) for option in position.ask.options}


def _figures(guide: FightGuide, start: FightState, end: FightState) -> Figures:
    """Returns the `FIGURES` of a turn that went from one state to the other."""
    row: list[float] = []
    for side in guide.field.sides["foes"], guide.field.sides["heroes"]:
        stood = [who for who in side if start.spots[who].status == "up"]
        row.append(any(end.spots[who].status not in ("up", "fled") for who in stood))
        lost = (start.bodies[who].fortitude - end.bodies[who].fortitude for who in stood)
        row.append(max(lost, default=0))
    status = announcement_status(guide.field, end)
    # A blow that is spoiled because its target has fallen is no gain.
    fell = row[FIGURES.index("Chance to fall")]
    row.append(not fell and (status is None or status.kind in ("stopped", "spoiled")))
    row.append(_threat(guide, end, status.target) if status else 0.0)
    return np.array(row, dtype=np.float64)


def _threat(guide: FightGuide, state: FightState, target: int | None) -> float:
    """Returns the share of a knockout that the announced blow is expected to deal its target."""
    plan = state.announced
    if plan is None or target is None or not is_blow(plan.action):
        return 0.0
    bonus = announced_bonus(guide.field, state)
    return guide.survey(state).matchup(plan.actor, target, bonus).dealt
