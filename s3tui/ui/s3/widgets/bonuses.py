"""A fight's optional goals, on one line."""

from textual.content import Content

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal_progress import progress
from s3tui.systems.s3.combat.goal_text import condition_text, goal_text, terms_text
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.text import FAINT, JADE, clip, joined, line

_STYLES = {"open": "", "met": JADE, "failed": FAINT}


def bonus_row(field: Field, state: FightState, width: int) -> Content:
    """Returns the goals with how they stand: in the fullest words that fit."""
    goals = [(goal, progress(field, state, goal)) for goal in field.scenario.goals]
    for words in (goal_text, terms_text, condition_text):
        parts = [
            (words(field, goal) + ("" if stands == "open" else f": {stands}"), _STYLES[stands])
            for goal, stands in goals
        ]
        row = line((" Bonus ", FAINT), joined((" · ", FAINT), parts))
        if row.cell_length <= width:
            break
    return clip(row, width)
