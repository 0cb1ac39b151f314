"""For a game at a real table, in any system: set up a roll, see its odds, roll it, keep tracks."""

from random import Random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static, Tab, Tabs

from s3tui.engine.errors import BadInput
from s3tui.engine.events import Thrown
from s3tui.engine.system import Preset, Roll, RollVerdict, System
from s3tui.engine.text import percent
from s3tui.play.rolls import RollOdds, bands, grade_name, make, odds_of, roll_from, verdict_line
from s3tui.play.seeds import fresh_seed, stream
from s3tui.storage.remembered import recall, remember
from s3tui.storage.table_state import LAST_SYSTEM, last_roll
from s3tui.systems import load_system, system_ids
from s3tui.ui import registry
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.table_characters import CharacterRows
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, STEAM, bar, fit, line, plain, wrapped
from s3tui.ui.widgets.coins import faces
from s3tui.ui.widgets.drawing import Drawing


def _bars(lines: list[tuple[str, float]], full: float, width: int, style: str) -> list[Content]:
    """Returns a labelled bar and a percentage for each chance. A chance of `full` fills a bar."""
    indent = min(width // 2, max(len(label) for label, _ in lines) + 1)
    return [
        line(fit(label, indent), bar(chance, full, width - indent - 5, style))
        + plain(f"{percent(chance):>5}", "bold")
        for label, chance in lines
    ]


class RollChart(Drawing):
    """The grades of a roll, and below them the distribution of its total."""

    odds: RollOdds | None = None
    note = ""
    """The name of the total, or why there are no odds."""

    def show(self, odds: RollOdds | None, note: str) -> None:
        """Replaces the odds and the note that are shown. Without odds, only the note shows."""
        self.odds, self.note = odds, note
        success = odds.success if odds and "success" not in odds.grades else None
        self.border_subtitle = plain("" if success is None else f"succeeds {percent(success)}")
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns bars for the grades and totals, with the mean, or why there are no odds."""
        if self.odds is None:
            return wrapped(self.note, width, CINNABAR)
        grades = [(grade_name(grade), chance) for grade, chance in self.odds.grades.items()]
        drawn = _bars(grades, 1, width, BRASS) if grades else []
        drawn.append(plain(f"{grade_name(self.note)}: mean {self.odds.mean:z.2f}", FAINT))
        totals = bands(self.odds.distribution, max(1, height - len(drawn)))
        return drawn + _bars(totals, max(chance for _, chance in totals), width, STEAM)


class Landings(Drawing):
    """The latest roll as it fell, and as many earlier results as fit."""

    latest: tuple[Thrown, ...] = ()
    verdicts: tuple[Content, ...] = ()

    def show(self, throws: tuple[Thrown, ...], roll: Roll, verdict: RollVerdict) -> None:
        """Shows a new roll's throws, and puts its result above the earlier ones."""
        style = {True: JADE, False: CINNABAR, None: BRASS}[verdict.success]
        self.latest = throws
        self.verdicts = (plain(verdict_line(roll, verdict), style), *self.verdicts[:50])
        self.redraw()

    def clear(self) -> None:
        """Forgets the latest roll and all earlier results."""
        self.latest = self.verdicts = ()
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the latest result with its faces and arithmetic, then earlier ones that fit."""
        if not self.verdicts:
            return [plain("Enter rolls.", FAINT)]
        drawn = [self.verdicts[0].stylize("bold")]
        for index, thrown in enumerate(self.latest):
            for number, row in enumerate(thrown.rows):
                against = "against " if index and not number else ""
                drawn.append(line((against, FAINT), faces(row, width - len(against))))
                drawn += wrapped(row.arithmetic, width, FAINT)
        earlier = [line(("before: ", FAINT), verdict) for verdict in self.verdicts[1:]]
        return (drawn + earlier)[:height]


class RollField(Input):
    """An input whose keys show in the key bar."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "roll"),
        Binding("f2", "screen.presets", "tasks", tooltip="Pick a task to roll"),
        bind("up", "screen.move(-1)", label="edit"),
        bind("down", "screen.move(1)", label="edit"),
        Binding("f3", "screen.oracle", "oracle", tooltip="Cast a hexagram"),
    ]


class SystemTabs(Tabs, can_focus=False):
    """Never takes the focus, so that typing always has somewhere to go."""


class TableScreen(Page):
    HELP = """
    ## The table
    Type a roll to see its exact odds, and press Enter to make it. The line above it explains what
    to type. Tab moves between the parts of the roll and the characters. PgUp and PgDn, or a
    click on the top row, change the system. In the Water Margin, F2 lists the tasks. F3 casts a
    hexagram, as an oracle for solo play.

    Among the characters, raise or lower a track, or press Enter to type a value or a name. Each
    system's characters are kept between runs.
    """
    TITLE = "Table"
    AUTO_FOCUS = "RollField"
    DEFAULT_CSS = """
    TableScreen #upper { height: 1fr; }
    TableScreen #left { width: 1fr; }
    TableScreen #setup { height: auto; }
    TableScreen #setup Horizontal { height: 1; }
    TableScreen .argument { width: 9; color: $text-muted; }
    TableScreen Input { width: 1fr; }
    TableScreen #advice { height: auto; padding: 0 1; }
    TableScreen Landings { height: 1fr; }
    TableScreen RollChart { width: 1fr; height: 100%; }
    TableScreen CharacterRows { height: 7; }
    TableScreen.-tall CharacterRows { height: 10; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn(-1)", "system", priority=True, tooltip="Go to the system before"),
        Binding("pagedown", "turn(1)", "system", priority=True, tooltip="Go to the next system"),
        Binding("tab", "move(1)", "next", tooltip="Go to the next part"),
    ]

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__()
        self.rng = rng or stream(fresh_seed(), "coins")
        self.systems = {name: load_system(name) for name in system_ids()}
        self._rolls: dict[str, list[str]] = {}
        """The arguments as last typed, by system."""
        self._warning = ""
        last = None
        try:
            last = recall(LAST_SYSTEM, str)
            self._rolls = {name: recall(last_roll(name), list[str]) or [] for name in self.systems}
        except BadInput as error:
            self._warning = str(error)
        self._system_id = last if last in self.systems else system_ids()[0]
        self._remembered = dict(self._rolls)
        most = max(len(system.arguments) for system in self.systems.values())
        self.fields = [RollField(compact=True, max_length=200) for _ in range(most)]
        self.chart = RollChart(classes="panel")
        self.landings = Landings(classes="panel")
        self.seats = CharacterRows(classes="panel", fixed_columns=1)
        self.roll: Roll | None = None
        self.preset: Preset | None = None

    @property
    def system_id(self) -> str:
        """The ID of the system whose tab is chosen."""
        return self._system_id

    @property
    def system(self) -> System:
        """The system whose tab is chosen."""
        return self.systems[self._system_id]

    def body(self) -> ComposeResult:
        """Yields the system tabs, a line of advice, the roll with its odds, and the characters."""
        tabs = [Tab(name.replace("-", " ").title(), id=name) for name in self.systems]
        yield SystemTabs(*tabs, active=self._system_id)
        yield Static(id="advice", classes="faint")
        with Horizontal(id="upper"):
            with Vertical(id="left"):
                with Vertical(id="setup", classes="panel") as setup:
                    setup.border_title = "Type a roll"
                    for field in self.fields:
                        yield Horizontal(Static(classes="argument"), field)
                yield self.landings
            yield self.chart
        yield self.seats

    def on_mount(self) -> None:
        """Titles the panels, warns if the last rolls could not be read, and shows the system."""
        self.chart.border_title = "Exact odds"
        self.landings.border_title = "Rolled"
        self.seats.border_title = "Characters"
        self.s3.warn(self._warning)
        self._show_system()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        """Changes to the system of the chosen tab, and forgets the chosen task."""
        if event.tab.id and event.tab.id != self._system_id:
            self._system_id, self.preset = event.tab.id, None
            self._show_system()

    def _show_system(self) -> None:
        """Fills the fields, odds and characters for the chosen system."""
        arguments = self.system.arguments
        typed = self._rolls.get(self._system_id) or [argument.example for argument in arguments]
        self.sub_title = self.system.name
        self.refresh_bindings()
        for index, row in enumerate(self.query("#setup Horizontal")):
            row.display = index < len(arguments)
            if row.display:
                row.query_one(".argument", Static).update(plain(arguments[index].name))
                with self.prevent(Input.Changed):
                    self.fields[index].value = plain("".join(typed[index : index + 1])).plain
                self.fields[index].placeholder = "optional" if arguments[index].optional else ""
        # Selected, so that typing replaces the example.
        self.fields[0].focus().select_all()
        self.landings.clear()
        self.seats.show(self.system)
        self._show_odds()
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        """Shows the help for the focused field, or the chosen task's note, above the roll."""
        pairs = zip(self.fields, self.system.arguments, strict=False)
        advice = next((a.help for field, a in pairs if field.has_focus), None)
        if self.preset and self.fields[0].has_focus:
            advice = f"{self.preset.name}. {self.preset.note}"
        self.query_one("#advice", Static).update(plain(advice or self.system.arguments[0].help))

    def on_input_changed(self) -> None:
        """Keeps the typed roll for this system, and shows its odds."""
        self._rolls[self._system_id] = self._typed()
        self._show_odds()

    def _typed(self) -> list[str]:
        """Returns the text of each field that the current system uses."""
        return [field.value for field in self.fields[: len(self.system.arguments)]]

    def _show_odds(self) -> None:
        """Reads the typed roll, and shows its odds or why it cannot be read."""
        words = self._typed()
        while words and not words[-1].strip():
            words.pop()
        try:
            self.roll = roll_from(self.system, words)
        except BadInput as error:
            self.roll = None
            self.chart.show(None, str(error))
        else:
            self.chart.show(odds_of(self.roll), self.roll.total_name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disables the tasks key in a system that has no preset rolls."""
        if action == "presets":
            return bool(self.system.presets)
        return super().check_action(action, parameters)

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
                self._rolls[self._system_id] = list(self.preset.arguments)
                self._show_system()
                # Its bonuses are typed after it.
                self.call_after_refresh(self.fields[0].action_end)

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

    def on_input_submitted(self) -> None:
        """Makes the typed roll, if it is valid, and shows how it fell."""
        if self.roll:
            throws, verdict = make(self.roll, self.rng)
            self.landings.show(throws, self.roll, verdict)

    def on_unmount(self) -> None:
        """Stores the chosen system and each changed roll for the next visit."""
        try:
            remember(LAST_SYSTEM, self._system_id)
            for system, roll in self._rolls.items():
                if roll != self._remembered.get(system):
                    remember(last_roll(system), roll)
        except BadInput as error:
            self.s3.warn(f"The table's rolls were not kept: {error}.")
