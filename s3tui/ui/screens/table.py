"""For a game at a real table, in any system: set up a roll, see its odds, roll it, keep tracks."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static, Tab, Tabs

from s3tui.engine.errors import BadInput
from s3tui.engine.system import Preset, System
from s3tui.modes.table.rules import TableRules
from s3tui.modes.table.steps import TableRoll
from s3tui.play.rolls import cast
from s3tui.play.seeds import fresh_seed, stream
from s3tui.systems import load_system, system_ids
from s3tui.ui import registry
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.inspect import InspectScreen
from s3tui.ui.screens.table_characters import CharacterRows
from s3tui.ui.screens.table_guide import RollGuide
from s3tui.ui.screens.table_menu import open_menu
from s3tui.ui.screens.table_outcomes import Outcomes
from s3tui.ui.screens.table_seating import sheet_lines
from s3tui.ui.screens.table_setup import LastRolls, RollSetup
from s3tui.ui.text import FAINT, plain
from s3tui.ui.widgets.table_panels import BriefSheet, Landings, RollChart


class SystemTabs(Tabs, can_focus=False):
    """Never takes the focus, so that typing always has somewhere to go."""


class TableScreen(Page):
    HELP = """
    ## The table
    Type a roll to see its exact odds, and press Enter to make it. F4 adds characters from your
    heroes and packs. Then a few letters of a name and a skill roll from their sheet, as in
    `quill rifle/2 vs hatchet`. Choosing a name in the list offers the same without typing.

    In S3 an attack's wounds are applied. After a comma comes a talent, a trick or a second skill,
    or `close`, `hidden` or `moved`. `quill stealth vs =3` has a target number. F5 begins a round,
    with everybody's upkeep, and F8 takes back what the last roll did.

    Among the characters, raise or lower a track, or press Enter to type its value. PgUp and PgDn
    change the system. In the Water Margin, F2 lists the tasks. F3 casts a hexagram, as an oracle
    for solo play. Each system's characters are kept between runs.
    """
    TITLE = "Table"
    AUTO_FOCUS = "RollField"
    DEFAULT_CSS = """
    TableScreen {
        SystemTabs { height: 1; }
        SystemTabs Underline { display: none; }
        SystemTabs Tab.-active { color: $background; background: $primary; }
        #advice { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        #advice.-whole { height: auto; text-wrap: wrap; }
        #upper { height: 1fr; }
        Landings { width: 1fr; height: 100%; }
        RollChart { width: 36; height: 100%; }
        &.-wide RollChart { width: 48; }
        BriefSheet { display: none; height: 1fr; }
        &.-sheet BriefSheet { display: block; }
        &.-sheet #upper { display: none; }
        &.-sheet.-tall #upper { display: block; }
        &.-sheet.-tall BriefSheet { height: auto; max-height: 10; }
        CharacterRows { height: auto; max-height: 11; }
        &.-tall CharacterRows { max-height: 14; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f4", "add", "add", show=False, tooltip="Add characters"),
        Binding(
            "f5", "round", "round", show=False, tooltip="Begin a round, with everybody's upkeep"
        ),
        Binding(
            "f8", "undo", "undo", show=False, tooltip="Take back what the last roll or action did"
        ),
        Binding("pageup", "turn(-1)", "system", priority=True, tooltip="Go to the system before"),
        Binding("pagedown", "turn(1)", "system", priority=True, tooltip="Go to the next system"),
        Binding("f3", "oracle", "oracle", tooltip="Cast a hexagram"),
        Binding("tab", "move(1)", "next", show=False, tooltip="Go to the next part"),
    ]

    rules: TableRules

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__()
        self.rng = rng or stream(fresh_seed(), "coins")
        self.systems = {name: load_system(name) for name in system_ids()}
        self.last = LastRolls(self.systems)
        self.setup = RollSetup(max(len(system.arguments) for system in self.systems.values()))
        self.chart = RollChart(classes="panel")
        self.landings = Landings()
        self.brief = BriefSheet(classes="panel")
        self.seats = CharacterRows(classes="panel", fixed_columns=1)
        self.outcomes = Outcomes(self, self.landings, self.seats, self.rng)
        self.ready: TableRoll | None = None
        self.preset: Preset | None = None

    @property
    def system_id(self) -> str:
        """The ID of the system whose tab is chosen."""
        return self.last.system_id

    @property
    def system(self) -> System:
        """The system whose tab is chosen."""
        return self.systems[self.system_id]

    def body(self) -> ComposeResult:
        """Yields the system tabs, the roll with a line of advice, its odds, and the characters."""
        tabs = [Tab(name.replace("-", " ").title(), id=name) for name in self.systems]
        yield SystemTabs(*tabs, active=self.system_id)
        yield self.setup
        yield Static(id="advice", classes="faint")
        with Horizontal(id="upper"):
            yield self.landings
            yield self.chart
        yield self.brief
        yield self.seats

    def on_mount(self) -> None:
        """Titles the panels, warns if the last rolls could not be read, and shows the system."""
        self.chart.border_title = "Exact odds"
        self.landings.border_title = "Rolled"
        self.seats.border_title = "Characters · F4 adds"
        self.s3.warn(self.last.warning)
        self._show_system()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        """Changes to the system of the chosen tab, and forgets the chosen task."""
        if event.tab.id and event.tab.id != self.system_id:
            self.last.system_id, self.preset = event.tab.id, None
            self._show_system()

    def _show_system(self) -> None:
        """Fills the fields, odds and characters for the chosen system."""
        part = registry.TABLE_RULES.get(self.system_id)
        self.rules = (registry.load(part) if part else TableRules)(self.system, self.s3.library)
        self.sub_title = self.system.name
        self.setup.show(self.system)
        self.outcomes.forget()
        self.seats.show(self.rules)
        example = [argument.example for argument in self.system.arguments]
        self.setup.fill(self.last.typed.get(self.system_id) or example)
        self._show_odds()
        self.refresh_bindings()

    def _set_up(self, typed: Sequence[str]) -> None:
        """Puts a roll that was picked in the fields, as if it had been typed."""
        self.last.typed[self.system_id] = list(typed)
        self.setup.fill(typed)
        self._show_odds()

    def on_descendant_focus(self) -> None:
        """Shows the advice or the sheet that suits the focused part."""
        self._show_advice()
        self.on_data_table_cell_highlighted()

    def _show_advice(self) -> None:
        """Says whose roll was typed, or else what to type in the focused field."""
        advice = self.system.arguments[self.setup.current].help
        has_sheets = any(character.sheet for character in self.seats.seats)
        line = self.query_one("#advice", Static)
        line.set_class(bool(self.preset), "-whole")
        if self.ready and self.ready.title:
            advice = self.ready.title
        elif self.preset:
            advice = f"{self.preset.name}. {self.preset.note}"
        elif has_sheets and self.setup.current != 1:
            advice = f"Type names, as {self.rules.example}, or notation. F1 says more."
        line.update(plain(advice))
        keys = {"round": "F5 next round", "undo": "F8 undo"}
        usable = [text for action, text in keys.items() if self.check_action(action, ())]
        self.landings.border_subtitle = " · ".join(usable)

    def on_data_table_cell_highlighted(self) -> None:
        """Shows the highlighted character's sheet while the characters have the focus."""
        seat = self.seats.seat
        shown = bool(seat and seat.sheet and self.focused is self.seats)
        self.set_class(shown, "-sheet")
        if seat and shown:
            try:
                brief = self.rules.in_brief(seat)
                block = [] if brief else sheet_lines(self.rules.sheet(seat), in_full=False)
                self.brief.show(seat.name, brief or [" · ".join(r.plain.strip() for r in block)])
            except BadInput as error:
                self.brief.show(seat.name, [str(error)])

    def on_character_rows_changed(self) -> None:
        """Works the odds out afresh, since they may rest on a character who has changed."""
        self._show_odds()
        self.on_data_table_cell_highlighted()

    def on_input_changed(self) -> None:
        """Keeps the typed roll for this system, and shows its odds."""
        self.last.typed[self.system_id] = self.setup.typed
        self._show_odds()

    def _show_odds(self) -> None:
        """Reads the typed roll, and shows its odds or why it cannot be read."""
        try:
            self.ready = self.rules.read(self.setup.typed, self.seats.seats)
        except BadInput as error:
            self.ready = None
            self.chart.show(None, str(error))
        else:
            self.chart.show(self.ready)
        self._show_advice()

    def on_input_submitted(self) -> None:
        """Makes the typed roll, if it is valid, and applies what follows from it."""
        if self.is_active and self.seats.catch_up():
            self._show_odds()
        if self.is_active and (ready := self.ready):
            throws, results = cast(ready.roll, self.rng)
            self.landings.show_roll(throws, ready, ready.roll.judge(results))
            self.outcomes.follow(ready.settle(results, self.rng), ready.title)
            self.setup.select()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disables the keys for tasks, rounds and undoing where they have nothing to do."""
        if action == "presets":
            return bool(self.system.presets)
        if action == "round":
            return any(seat.sheet for seat in self.seats.seats) and self.rules.keeps_rounds
        if action == "undo":
            return self.outcomes.can_undo
        return super().check_action(action, parameters)

    def action_add(self) -> None:
        """Offers the characters that can be brought to the table."""
        self.seats.action_add()

    def action_round(self) -> None:
        """Begins a round for everybody."""
        self.outcomes.act("A new round", self.rules.next_round(self.seats.seats))

    def action_undo(self) -> None:
        """Takes back what the last roll or action did to the characters."""
        self.outcomes.undo()
        self._show_advice()

    def action_guide(self) -> None:
        """Sets up a roll of the highlighted character's by picking from lists."""

        def done(typed: list[str]) -> None:
            self._set_up([" vs ".join(filter(None, typed)), ""])

        if seat := self.seats.seat:
            guide = RollGuide(self.s3, self.rules, self.seats.seats, done)
            self.s3.attempt(partial(guide.start, seat))

    def action_sheet(self) -> None:
        """Opens the highlighted character's whole sheet."""
        if seat := self.seats.seat:
            self.s3.attempt(
                lambda: self.app.push_screen(InspectScreen(sheet_lines(self.rules.sheet(seat))))
            )

    def action_log(self) -> None:
        """Opens every roll of this visit with its arithmetic, the latest first."""
        lines = [row for entry in self.landings.history for row in (*entry, plain(""))]
        self.app.push_screen(InspectScreen(lines or [plain("Nothing has been rolled.", FAINT)]))

    def action_more(self) -> None:
        """Offers what can be done to the highlighted character, and to everybody."""
        open_menu(self.s3, self.seats, self.outcomes)

    def action_oracle(self) -> None:
        """Casts a hexagram, as an oracle for solo play, and shows it."""
        registry.load(registry.ORACLE)(self.s3, self.rng)

    def action_presets(self) -> None:
        """Lists the system's preset tasks, and fills the fields with the roll of the one picked."""
        presets = [
            read(entry)
            for table, read in self.system.presets.items()
            for entry in self.s3.library.entries(table, self.system.id)
        ]
        if not presets:
            self.s3.warn("No pack that could be read has any tasks.")
            return
        presets.sort(key=lambda preset: preset.name)

        def chosen(index: int | None) -> None:
            if index is not None:
                self.preset = presets[index]
                self._set_up(self.preset.arguments)
                # Its bonuses are typed after it.
                self.call_after_refresh(self.setup.fields[0].action_end)

        names, notes = [p.name for p in presets], [p.note for p in presets]
        start = presets.index(self.preset) if self.preset in presets else 0
        self.app.push_screen(Pick("Which task?", names, start, details=notes), chosen)

    def action_move(self, step: int) -> None:
        """Moves the focus to the next widget, or to the previous one if `step` is negative."""
        if step > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_turn(self, step: int) -> None:
        """Changes to the next system's tab, or to the previous one if `step` is negative."""
        tabs = self.query_one(SystemTabs)
        if step > 0:
            tabs.action_next_tab()
        else:
            tabs.action_previous_tab()

    def on_unmount(self) -> None:
        """Stores the chosen system and each changed roll for the next visit."""
        try:
            self.last.store()
        except BadInput as error:
            self.s3.warn(f"The table's rolls were not kept: {error}.")
