"""The dialog that brings characters to the Table."""

import re
from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.events import Key
from textual.widgets import Input

from s3tui.engine.entries import Entry
from s3tui.engine.errors import BadInput
from s3tui.modes.table.rules import TableRules
from s3tui.modes.table.steps import Offer
from s3tui.storage.table_state import add_character
from s3tui.ui.screens.dialogs import read_name
from s3tui.ui.screens.search import Search, SearchField, SearchRow
from s3tui.ui.statblocks import stat_block
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, line, plain
from s3tui.ui.widgets.choices import Choices

_COUNT = re.compile(r"\s*([0-9]{1,9})[x×]?\s+(.*)")


def sheet_lines(sheet: Entry, in_full: bool = True) -> list[Content]:
    """A sheet's stat block as styled lines. Unless `in_full`, it has only the figures."""
    lines = []
    for row in stat_block(sheet).outline():
        if in_full or row.kind in ("row", "warning"):
            label, text, note = row.parts()
            style = f"bold {BRASS}" if row.kind in ("title", "heading") else "bold"
            lines.append(
                line(" " * row.depth, (label, style), text, (note if in_full else "", FAINT))
            )
    return lines


class _NameField(SearchField):
    """A field that empties as Enter is pressed, so that the next name may be typed at once."""

    def on_key(self, event: Key) -> None:
        """Submits the name. A binding would run only after any keys that are already waiting."""
        if event.key == "enter":
            event.stop()
            self.post_message(self.Submitted(self, self.value))
            self.value = ""


class Seating(Search):
    """Adds each character who is chosen, and stays open for the next."""

    HELP = """
    Type a few letters of a name, and choose it. Put a number first for several, as `5 hatchet`.
    The last row adds a blank character, who has tracks but no sheet. Go back when you are done.
    """
    field_type = _NameField

    def __init__(self, rules: TableRules, offers: list[Offer], added: Callable[[], object]) -> None:
        self._rules, self._offers, self._added = rules, offers, added
        self._known = [
            SearchRow(
                offer.sheet.name, self._note_on(offer), partial(sheet_lines, offer.sheet, False)
            )
            for offer in offers
        ]
        self._names = {thing.name.casefold() for thing in self._known}
        note = "Choose each in turn, and then go back. “5 hatchet” adds five."
        super().__init__("Who sits down?", self._known, note=note)
        self.choices.styles.height = len(offers) + 1  # with the row of a blank character
        self._count, self._typed_name = 1, ""

    def _note_on(self, offer: Offer) -> str:
        """Where a sheet comes from, and its main figures."""
        return f"{offer.origin} · {self._rules.summary(offer.sheet)}"

    def _list(self, typed: str) -> None:
        """Lists the sheets that fit the typed name, and after them a blank character."""
        counted = _COUNT.fullmatch(typed)
        # A name may itself begin with a number.
        if counted and not any(name.startswith(typed.casefold()) for name in self._names):
            self._count, self._typed_name = int(counted[1]), counted[2]
        else:
            self._count, self._typed_name = 1, typed
        self._things = self._known
        super()._list(self._typed_name)
        blank = SearchRow(
            self._typed_name.strip() or "Type a name", "A blank character, with no sheet"
        )
        self._things = [*self._known, blank]
        self._listed.append(len(self._known))
        self.choices.add_option(self._row(blank))
        self.choices.highlighted = self.choices.highlighted or 0

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Empties the field after a click, as Enter does."""
        self.query_one(Input).value = ""

    def answer(self, result: int | None) -> None:
        """Adds the chosen character. With None, closes the dialog."""
        if result is None:
            super().answer(None)
            return
        try:
            names = self._add(result)
        except BadInput as error:
            self._box.border_title = plain(error, CINNABAR)
            return
        told = names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"
        self._box.border_title = line((f"Added {told}.", JADE), " Who else?")
        self._added()

    def _add(self, index: int) -> list[str]:
        """Stores the characters for one row, and returns their names."""
        system = self._rules.system.id
        if index == len(self._offers):
            return add_character(system, read_name(self._typed_name), self._count)
        sheet = self._offers[index].sheet
        tallies = self._rules.starting_tallies(sheet)
        return add_character(system, sheet.name, self._count, sheet, tallies)
