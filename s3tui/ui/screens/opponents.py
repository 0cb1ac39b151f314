"""The dialog that picks a policy."""

from collections.abc import Callable

from s3tui.ui.base_app import BaseApp
from s3tui.ui.levels import opponent_names, policy_names, policy_summary, policy_title
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.text import FAINT, fit, line


def pick_policy(
    app: BaseApp,
    title: str,
    current: str,
    chosen: Callable[[str], object],
    note: str = "No policy cheats or sees the coins to come.",
    or_person: bool = False,
) -> None:
    """Lists the policies, and a second person if `or_person`, and passes the pick to `chosen`."""
    names = opponent_names(current) if or_person else policy_names(current)
    summaries = {name: policy_summary(name) for name in names}
    rows = [line(fit(policy_title(name), 18), (summaries[name], FAINT)) for name in names]

    def picked(index: int | None) -> None:
        if index is not None:
            chosen(names[index])

    app.push_screen(Pick(title, rows, names.index(current), note, list(summaries.values())), picked)
