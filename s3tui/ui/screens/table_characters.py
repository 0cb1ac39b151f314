"""The Table screen's characters, a row each, with their tracks."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable

from s3tui.engine.errors import BadInput
from s3tui.engine.system import System, TableTrack
from s3tui.engine.text import printable
from s3tui.storage import table_state
from s3tui.storage.table_state import MOST_TALLY, TableCharacter
from s3tui.ui.keys import bind
from s3tui.ui.screens.dialogs import Pick, Question
from s3tui.ui.text import clip, plain

LONGEST_NAME = 40
REFRESH_SECONDS = 2


def _read_name(text: str) -> str:
    """Returns a typed name, printable and single-spaced. Raises `BadInput` if empty or too long."""
    name = " ".join(printable(text).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"a name has from 1 to {LONGEST_NAME} characters")
    return name


def _read_value(text: str) -> int:
    """Returns a typed value for a track. Raises `BadInput` unless it is a whole number in range."""
    if not re.fullmatch("-?[0-9]+", text.strip()) or abs(int(text)) > MOST_TALLY:
        raise BadInput(f"type a whole number from -{MOST_TALLY} to {MOST_TALLY}")
    return int(text)


class CharacterRows(DataTable[Content]):
    """The table of characters. Each change is stored first, and then read back."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("raise", "change(1)"),
        Binding("equals_sign", "change(1)", show=False),
        bind("lower", "change(-1)"),
        bind("add"),
        bind("remove", purpose="Remove the character"),
    ]

    system: System
    seats: Sequence[TableCharacter] = ()

    def on_mount(self) -> None:
        """Starts a timer that picks up changes made by another running copy."""
        self.set_interval(REFRESH_SECONDS, self._catch_up)

    def show(self, system: System) -> None:
        """Replaces the rows with the stored characters of this system."""
        self.system, self.seats = system, ()
        self._draw([])
        self._catch_up()

    def _catch_up(self) -> None:
        """Shows what another running copy has changed."""
        with suppress(BadInput):  # the player's next change will report it
            if (stored := table_state.characters(self.system.id)) != self.seats:
                self._draw(stored)

    def _apply(self, change: Callable[[], object]) -> None:
        """Runs a change to the stored characters and redraws them, or shows why it failed."""
        try:
            change()
            self._draw(table_state.characters(self.system.id))
        except BadInput as error:
            self.notify(str(error), severity="error", markup=False)
            self._catch_up()

    def _draw(self, seats: Sequence[TableCharacter]) -> None:
        """Rebuilds the table from these characters, keeping the cursor on the same one."""
        system, chosen, self.seats = self.system, self.seat, seats
        row, column = self.cursor_coordinate
        row = next((n for n, seat in enumerate(seats) if chosen and seat.id == chosen.id), row)
        self.clear(columns=True)
        names = [clip(seat.name, 16) for seat in seats]
        states = [plain(system.condition(seat.values(system))) for seat in seats]
        self.add_column("Name", width=max([4, *[name.cell_length for name in names]]))
        self.add_columns(*[tally.name for tally in system.tallies])
        self.add_column("State", width=max([5, *map(len, states)]))
        for seat, name, state in zip(seats, names, states, strict=True):
            values = seat.values(system)
            figures = [plain(f"{values[t.id]:>{len(t.name)}}") for t in system.tallies]
            self.add_row(name, *figures, state)
        self.add_row(plain("Add…", "italic"))
        self.move_cursor(row=min(row, len(seats)), column=column)
        self.on_data_table_cell_highlighted()

    def on_data_table_cell_highlighted(self) -> None:
        """Shows the highlighted character's state on the border, as its column may not fit."""
        seat, system = self.seat, self.system
        state = f"{seat.name}: {system.condition(seat.values(system))}" if seat else ""
        self.border_subtitle = plain(state)

    @property
    def seat(self) -> TableCharacter | None:
        """The character under the cursor, if any."""
        return self.seats[self.cursor_row] if self.cursor_row < len(self.seats) else None

    @property
    def tally(self) -> TableTrack | None:
        """The track under the cursor, if any."""
        return dict(enumerate(self.system.tallies, start=1)).get(self.cursor_column)

    def _set(self, seat: TableCharacter, tally: TableTrack, value: int | None) -> None:
        """Stores a new value for a character's track, unless the value is None."""
        if value is not None:
            self._apply(lambda: table_state.set_tally(seat, tally, value))

    def action_change(self, step: int) -> None:
        """Adds `step` to the track under the cursor."""
        if (seat := self.seat) and (tally := self.tally):
            self._apply(partial(table_state.move_tally, seat, tally, step))

    def action_add(self) -> None:
        """Asks for a name, and adds a character with it."""

        def add(name: str | None) -> None:
            if name:
                self._apply(partial(table_state.add_character, self.system.id, name))
                self.move_cursor(row=len(self.seats) - 1, column=1)

        self.app.push_screen(Question("Who sits down?", _read_name), add)

    def action_remove(self) -> None:
        """Asks whether to remove the character under the cursor, and removes them if so."""
        seat = self.seat

        def remove(answer: int | None) -> None:
            if seat and answer == 1:
                self._apply(partial(table_state.remove_character, seat))

        if seat:
            self.app.push_screen(Pick(f"Remove {seat.name}?", ["Keep", "Remove"]), remove)

    def _rename(self, seat: TableCharacter, name: str | None) -> None:
        """Stores a character's new name, unless none was given."""
        if name:
            self._apply(partial(table_state.rename_character, seat, name))

    def on_data_table_cell_selected(self) -> None:
        """Asks for the chosen cell's new value or name, or adds a character on the last row."""
        seat, tally = self.seat, self.tally
        if seat is None:
            self.action_add()
        elif tally:
            now = str(seat.values(self.system)[tally.id])
            question = Question(f"{seat.name}: {tally.name}", _read_value, start=now)
            self.app.push_screen(question, partial(self._set, seat, tally))
        elif self.cursor_column == 0:
            naming = Question("Name", _read_name, start=seat.name)
            self.app.push_screen(naming, partial(self._rename, seat))
