"""Difficulty levels, which are only names for policies, and the dialog that picks one."""

from collections.abc import Callable

from s3tui.engine.errors import BadInput
from s3tui.play.policies import load_policy, registered, summary
from s3tui.ui.base_app import BaseApp
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.text import FAINT, fit, line

LEVELS = {"steady": "Easy", "veteran": "Normal", "tactician": "Hard", "master": "Master"}


def policy_names(current: str) -> list[str]:
    """The levels, easiest first, and then every other policy."""
    return list(dict.fromkeys([*LEVELS, *registered(), current]))


def policy_title(name: str) -> str:
    return f"{LEVELS[name]} ({name})" if name in LEVELS else name


def policy_summary(name: str) -> str:
    try:
        return summary(load_policy(name))
    except BadInput as error:
        return str(error)


def pick_policy(
    app: BaseApp,
    title: str,
    current: str,
    chosen: Callable[[str], object],
    note: str = "No policy cheats or sees the coins to come.",
) -> None:
    names = policy_names(current)
    summaries = {name: policy_summary(name) for name in names}
    rows = [line(fit(policy_title(name), 18), (summaries[name], FAINT)) for name in names]

    def picked(index: int | None) -> None:
        if index is not None:
            chosen(names[index])

    app.push_screen(Pick(title, rows, names.index(current), note, list(summaries.values())), picked)
