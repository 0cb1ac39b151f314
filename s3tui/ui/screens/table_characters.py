"""The Table screen's characters, a row each, with their tracks."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import DataTable

from s3tui.engine.errors import BadInput
from s3tui.engine.system import System, TableTrack
from s3tui.modes.table.rules import TableRules
from s3tui.storage import table_state
from s3tui.storage.table_state import MOST_TALLY, TableCharacter
from s3tui.ui.keys import bind
from s3tui.ui.screens.dialogs import Pick, Question, Tick, read_name
from s3tui.ui.screens.table_seating import Seating
from s3tui.ui.text import FAINT, clip, line, plain

REFRESH_SECONDS = 2
_WIDEST_NAME = 20
_NARROWEST_STATE = 8


def _read_value(text: str) -> int:
    """Returns a typed value for a track. Raises `BadInput` unless it is a whole number in range."""
    if not re.fullmatch("-?[0-9]+", text.strip()) or abs(int(text)) > MOST_TALLY:
        raise BadInput(f"type a whole number from -{MOST_TALLY} to {MOST_TALLY}")
    return int(text)


class CharacterRows(DataTable[Content]):
    """The table of characters. Each change is stored first, and then read back."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("talent", "screen.guide", label="roll", purpose="Roll from the character's sheet"),
        bind("survey", "screen.sheet", label="sheet", purpose="Read the character's sheet"),
        bind("add"),
        bind("others", "screen.more", label="menu", purpose="Damage, recovery and the like"),
        bind("raise", "change(1)", label="track"),
        Binding("equals_sign", "change(1)", show=False),
        bind("lower", "change(-1)", label="track"),
        bind("remove", purpose="Remove the character"),
        bind("log", "screen.log"),
    ]

    class Changed(Message):
        """The characters are not as they were."""

    rules: TableRules
    seats: Sequence[TableCharacter] = ()

    @property
    def system(self) -> System:
        """The system whose characters are shown."""
        return self.rules.system

    def on_mount(self) -> None:
        """Starts a timer that picks up changes made by another running copy."""
        self.set_interval(REFRESH_SECONDS, self.catch_up)

    def on_resize(self) -> None:
        """Fits the last column to the room."""
        if self.seats:
            self._draw(self.seats)

    def show(self, rules: TableRules) -> None:
        """Replaces the rows with the stored characters of the system that has these rules."""
        self.rules, self.seats = rules, ()
        self._draw([])
        self.catch_up()

    def catch_up(self) -> bool:
        """Shows any change to the stored characters, and returns whether there was one."""
        with suppress(BadInput):  # the player's next change will report it
            if (stored := table_state.characters(self.system.id)) != self.seats:
                self._draw(stored)
                self.post_message(self.Changed())
                self.refresh_bindings()
                return True
        return False

    def apply(self, change: Callable[[], object]) -> bool:
        """Runs a change to the stored characters. If it fails, shows why and returns False."""
        try:
            change()
        except BadInput as error:
            self.notify(str(error), severity="error", markup=False)
            return False
        finally:
            self.catch_up()
        return True

    def _draw(self, seats: Sequence[TableCharacter]) -> None:
        """Rebuilds the table from these characters, keeping the cursor on the same one."""
        tracks, chosen, self.seats = self.system.tallies, self.seat, seats
        row, column = self.cursor_coordinate
        row = next((n for n, seat in enumerate(seats) if chosen and seat.id == chosen.id), row)
        self.clear(columns=True)
        names = [self._name_cell(number, seat) for number, seat in enumerate(seats, start=1)]
        states = [plain(self._state(seat)) for seat in seats]
        name_width = max([4, *[name.cell_length for name in names]])
        state_width = max([5, *[state.cell_length for state in states]])
        taken = name_width + sum(len(track.name) + 2 for track in tracks)
        # Two columns' padding and a scrollbar. With less room than this, the table scrolls.
        if (room := self.content_size.width - taken - 5) >= _NARROWEST_STATE:
            state_width = min(state_width, room)
        self.add_column("Name", width=name_width)
        self.add_columns(*[track.name for track in tracks])
        self.add_column("State", width=state_width)
        for seat, name, state in zip(seats, names, states, strict=True):
            values = seat.values(self.system)
            figures = [plain(f"{values[t.id]:>{len(t.name)}}") for t in tracks]
            self.add_row(name, *figures, clip(state, state_width))
        self.add_row(plain("Add…", "italic"))
        self.move_cursor(row=min(row, len(seats)), column=column)
        self.on_data_table_cell_highlighted()

    def _name_cell(self, number: int, seat: TableCharacter) -> Content:
        """The row's number and the character's name. The number of a namesake is never cut."""
        stem, _, last = seat.name.rpartition(" ")
        stem, ending = (stem, f" {last[:3]}") if stem and last.isdecimal() else (seat.name, "")
        name = line(clip(stem, _WIDEST_NAME - 4 - len(ending)), ending)
        return line((f"#{number} ", FAINT), name)

    def _state(self, seat: TableCharacter) -> str:
        """The character's condition in words, or why it cannot be read."""
        try:
            return ", ".join([*([] if seat.sheet else ["blank"]), *self.rules.state(seat)])
        except BadInput as error:
            return str(error)

    def on_data_table_cell_highlighted(self) -> None:
        """Shows the highlighted character's state on the border, as its column may not fit."""
        self.border_subtitle = ""
        if seat := self.seat:
            state, tracks = self._state(seat), self.system.condition(seat.values(self.system))
            said = tracks in state or self.rules.is_out(seat)
            self.border_subtitle = plain(f"{seat.name}: {state}" + ("" if said else f", {tracks}"))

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
            self.apply(lambda: table_state.set_tally(seat, tally, value))

    def action_change(self, step: int) -> None:
        """Adds `step` to the track under the cursor."""
        if (seat := self.seat) and (tally := self.tally):
            self.apply(partial(table_state.move_tally, seat, tally, step))

    def action_add(self) -> None:
        """Offers the heroes and the packs' characters, and blank ones."""

        def warn(warning: str) -> None:
            self.notify(warning, severity="warning", markup=False)

        self.app.push_screen(Seating(self.rules, self.rules.offers(warn), self.catch_up))

    def action_remove(self) -> None:
        """Asks whether to remove the character under the cursor, and removes them if so."""
        seat = self.seat

        def remove(answer: int | None) -> None:
            if seat and answer == 1:
                self.apply(partial(table_state.remove_character, seat))

        if seat:
            self.app.push_screen(Pick(f"Remove {seat.name}?", ["Keep", "Remove"]), remove)

    def action_clear(self) -> None:
        """Asks which characters to remove. Those who are out are ticked to begin with."""
        seats = self.seats

        def remove(ticked: list[int] | None) -> None:
            if ticked:
                self.apply(lambda: table_state.remove_character(*[seats[n] for n in ticked]))

        out = [number for number, seat in enumerate(seats) if self.rules.is_out(seat)]
        self.app.push_screen(Tick("Remove whom?", [seat.name for seat in seats], out), remove)

    def action_rename(self) -> None:
        """Asks for a new name for the character under the cursor."""
        seat = self.seat

        def rename(name: str | None) -> None:
            if seat and name:
                self.apply(partial(table_state.rename_character, seat, name))

        if seat:
            self.app.push_screen(Question("Name", read_name, start=seat.name), rename)

    async def on_data_table_cell_selected(self) -> None:
        """Asks for a track's value, opens a character's menu, or adds one on the last row."""
        seat, tally = self.seat, self.tally
        if seat is None:
            self.action_add()
        elif tally:
            now = str(seat.values(self.system)[tally.id])
            question = Question(f"{seat.name}: {tally.name}", _read_value, start=now)
            self.app.push_screen(question, partial(self._set, seat, tally))
        else:
            await self.run_action("screen.more")
