"""The Table screen's characters, a row each, with their tracks."""

import re
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import DataTable

from s3tui.engine.errors import BadInput
from s3tui.engine.system import System, Tally
from s3tui.engine.text import printable
from s3tui.storage.table_state import MOST_TALLY, Seat
from s3tui.ui.keys import bind
from s3tui.ui.screens.dialogs import Pick, Question
from s3tui.ui.text import clip, plain

LONGEST_NAME = 40


def _name(text: str) -> str:
    name = " ".join(printable(text).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"a name has from 1 to {LONGEST_NAME} characters")
    return name


def _value(text: str) -> int:
    if not re.fullmatch("-?[0-9]+", text.strip()) or abs(int(text)) > MOST_TALLY:
        raise BadInput(f"type a whole number from -{MOST_TALLY} to {MOST_TALLY}")
    return int(text)


class CharacterRows(DataTable[Content]):
    """Changes the list that it is shown, and then says so."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("raise", "change(1)"),
        Binding("equals_sign", "change(1)", show=False),
        bind("lower", "change(-1)"),
        bind("add"),
        bind("remove", purpose="Remove the character"),
    ]

    class Changed(Message):
        pass

    system: System
    seats: list[Seat]

    def show(self, system: System, seats: list[Seat]) -> None:
        self.system, self.seats = system, seats
        row, column = self.cursor_coordinate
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
        """The last column may not fit, so the border repeats it for the row in hand."""
        seat, system = self.seat, self.system
        state = f"{seat.name}: {system.condition(seat.values(system))}" if seat else ""
        self.border_subtitle = plain(state)

    @property
    def seat(self) -> Seat | None:
        return self.seats[self.cursor_row] if self.cursor_row < len(self.seats) else None

    @property
    def tally(self) -> Tally | None:
        return dict(enumerate(self.system.tallies, start=1)).get(self.cursor_column)

    def _changed(self) -> None:
        self.show(self.system, self.seats)
        self.post_message(self.Changed())

    def _set(self, seat: Seat, tally: Tally, value: int | None) -> None:
        if value is not None and abs(value) <= MOST_TALLY:
            seat.tallies[tally.id] = value
            self._changed()

    def action_change(self, step: int) -> None:
        if (seat := self.seat) and (tally := self.tally):
            self._set(seat, tally, seat.values(self.system)[tally.id] + step)

    def action_add(self) -> None:
        def add(name: str | None) -> None:
            if name:
                self.seats.append(Seat(name))
                self._changed()
                self.move_cursor(row=len(self.seats) - 1, column=1)

        self.app.push_screen(Question("Who sits down?", _name), add)

    def action_remove(self) -> None:
        row = self.cursor_row

        def remove(answer: int | None) -> None:
            if answer == 1:
                del self.seats[row]
                self._changed()

        if self.seat:
            self.app.push_screen(Pick(f"Remove {self.seat.name}?", ["Keep", "Remove"]), remove)

    def _rename(self, seat: Seat, name: str | None) -> None:
        seat.name = name or seat.name
        self._changed()

    def on_data_table_cell_selected(self) -> None:
        seat, tally = self.seat, self.tally
        if seat is None:
            self.action_add()
        elif tally:
            now = str(seat.values(self.system)[tally.id])
            question = Question(f"{seat.name}: {tally.name}", _value, start=now)
            self.app.push_screen(question, partial(self._set, seat, tally))
        elif self.cursor_column == 0:
            naming = Question("Name", _name, start=seat.name)
            self.app.push_screen(naming, partial(self._rename, seat))
