"""A copy of `tactician` that picks among the panel's plans by a fixed sum of what is printed."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from benchmarks.shared.planning import PLANNING, Habit
from s3tui import Decision, Option
from s3tui.play.forecast import Chooser
from s3tui.play.position import Position
from s3tui.play.replies import reply_of
from s3tui.ui.draft import Draft
from s3tui.ui.planner import Planner
from s3tui.ui.plans import Figures
from s3tui.ui.s3.description.fight_plans import FightPlans

_GAIN, _RISK, _FATE = range(3)
_NUMBER = r"[<>]?(?P<number>[\d.]+%?)"
_FIGURE = re.compile(r"[\d.]+(?=%| Fortitude)")
FIGURES = {
    "Chance to put a foe out": (_GAIN, rf"{_NUMBER} out|is out|puts one out"),
    "Fortitude taken": (_GAIN, rf"{_NUMBER} Fortitude"),
    "Moves the foe": (_GAIN, r", to |lands in "),
    "Chance to succeed": (_GAIN, rf"{_NUMBER} to succeed"),
    "Chance to get there": (_GAIN, rf"{_NUMBER} to get there|gets there"),
    "Chance to be put out": (_RISK, rf"{_NUMBER} out|you are out"),
    "Fortitude risked": (_RISK, rf"{_NUMBER} Fortitude"),
    "Chance to stop the turn": (_FATE, rf"^stops it(, {_NUMBER})?"),
    "Chance to stop or spoil it": (_FATE, rf"^stops or spoils it(, {_NUMBER})?"),
    "Chance to spoil it": (_FATE, rf"^spoils it(, {_NUMBER})?"),
    "Draws the blow": (_FATE, r"^draws it"),
    "Chance that the blow fells": (_FATE, rf"{_NUMBER} out"),
    "Chance that the blow hurts": (_FATE, rf"{_NUMBER} hurt"),
}
"""Each figure's column, and the pattern that finds it. A match without a number counts as 1."""
WEIGHTS = (24.5, 20.3, -6.9, 24.6, 25.5, -33.2, -6.1, 40.6, 23.6, 0.2, 22.2, -31.9, -40.0)
"""What each figure counts for, as `python -m benchmarks depth --part reader-weights` fits them."""
SIGNS = np.array([1, 1, 0, 1, 1, -1, -1, 1, 1, 1, 0, -1, -1])
"""Whether each figure is good for the heroes (1), bad (-1), or may be either (0)."""
Table = NDArray[np.float64]


class PanelReader(Habit):
    """Takes the plan with the best sum, without any help from an evaluator or a search."""

    weights: Sequence[float] = WEIGHTS

    def __init__(self) -> None:
        super().__init__()
        self.reply = reply_of("veteran")
        self._planned: dict[object, Option] = {}
        """The choices of the plan in hand, by the phase and state at which each is made."""

    def habit(self, decision: Decision) -> Option | None:
        """Returns the plan's choice. Weapons, coins and what is added to a plan are left open."""
        key = decision.position.phase, decision.state
        if key not in self._planned and decision.kind in PLANNING:
            planner = open_panel(decision.position)
            path = planner.plans[best_plan(planner, self.weights, self.reply)].path
            self._planned = {
                (step.position.phase, step.position.state): step.option
                for step in planner.draft.completed(path)[: len(path)]
                if step.ask.kind in PLANNING or step.option.verb == "talent"
            }
        return self._planned.pop(key, None)


def open_panel(position: Position) -> Planner:
    """Returns the panel that a player would be shown at a fight's decision."""
    return Planner(FightPlans(Draft(position, lambda _: True)))


def read_panel(planner: Planner, reply: Chooser) -> Table:
    """Returns a row of `FIGURES` for each of the panel's plans."""
    return np.array([read_row(planner.figures(i, reply)) for i in range(len(planner.plans))])


def read_row(figures: Figures) -> list[float]:
    """Returns the `FIGURES` in the text of a plan's cells. One that is not printed counts as 0.

    Raises `ValueError` if a printed number goes unread, as when the panel's wording has changed.
    """
    texts = [cell.forms[0] for cell in figures.cells]
    unread = {
        (column, at.start()) for column, text in enumerate(texts) for at in _FIGURE.finditer(text)
    }
    row = []
    for column, pattern in FIGURES.values():
        found = re.search(pattern, texts[column]) if column < len(texts) else None
        number = "1" if found else "0"
        if found and found.groupdict().get("number"):
            number = found["number"]
            unread.discard((column, found.start("number")))
        row.append(float(number[:-1]) / 100 if number.endswith("%") else float(number))
    if unread:
        raise ValueError(f"`FIGURES` has no pattern for a number in {texts}")
    return row


def best_plan(planner: Planner, weights: Sequence[float], reply: Chooser) -> int:
    """Returns the index of the plan with the best sum.

    A tie goes to the plan that the panel opens on, and then to the first in the list.
    """
    order = [*dict.fromkeys([planner.index, *range(len(planner.plans))])]

    def rank(index: int, figures: Figures) -> tuple[float, int]:
        """Returns a key that is greater for the better plan."""
        return float(np.dot(read_row(figures), weights)), -order.index(index)

    # The odds of the announced blow are slow and can only lower a sum, so a plan that is
    # beaten without them is not worked out in full.
    ceilings = {index: rank(index, _first_figures(planner, index, reply)) for index in order}
    ranks: dict[int, tuple[float, int]] = {}
    for index in sorted(order, key=ceilings.__getitem__, reverse=True):
        if not ranks or ceilings[index] > max(ranks.values()):
            ranks[index] = rank(index, planner.figures(index, reply))
    return max(ranks, key=ranks.__getitem__)


def _first_figures(planner: Planner, index: int, reply: Chooser) -> Figures:
    """Returns the figures that the panel first prints for a plan, without the blow's odds."""
    steps = planner.draft.completed(planner.plans[index].path)
    return planner.describer.figures(steps, 0, reply, lambda: None)
