"""The Table's menu: what can be done to one character, and to everybody."""

from collections.abc import Callable, Mapping
from functools import partial

from s3tui.engine.errors import BadInput
from s3tui.modes.table.steps import Action
from s3tui.ui.base_app import BaseApp
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.table_characters import CharacterRows
from s3tui.ui.screens.table_outcomes import Outcomes


def open_menu(app: BaseApp, rows: CharacterRows, outcomes: Outcomes) -> None:
    """Opens the menu for the highlighted character, and does what is picked."""
    seat, rules = rows.seat, rows.rules
    options: dict[str, Callable[[], object]] = {}

    def offer(actions: Mapping[str, Action]) -> None:
        options.update({label: partial(outcomes.act, label, do) for label, do in actions.items()})

    if seat and seat.sheet:
        options["Roll from the sheet"] = partial(rows.run_action, "screen.guide")
        options["Read the sheet"] = partial(rows.run_action, "screen.sheet")
        try:
            offer(rules.actions(seat, rows.seats))
        except BadInput as error:
            app.warn(str(error))
    if seat:
        options |= {"Rename": rows.action_rename, "Remove": rows.action_remove}
    if any(character.sheet for character in rows.seats):
        offer(rules.shared_actions(rows.seats))
    if rows.seats:
        options["Remove several characters"] = rows.action_clear
    options["Read the log"] = partial(rows.run_action, "screen.log")

    def chosen(index: int | None) -> None:
        if index is not None:
            rows.call_later(list(options.values())[index])

    app.push_screen(Pick(seat.name if seat else "The table", list(options)), chosen)
