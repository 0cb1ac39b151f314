"""The hero builder: build a new hero, or Rebalance a saved one."""

from collections.abc import Callable, Sequence
from string import digits
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.systems.s3.heroes.build import RANKS, Build, BuildPart
from s3tui.systems.s3.heroes.pairings import STATS
from s3tui.systems.s3.heroes.paper import FIGURES
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.keys import bind
from s3tui.ui.s3.builder_offers import pieces_on_offer
from s3tui.ui.s3.screens.builder_keeping import HeroKeeper
from s3tui.ui.s3.widgets.hero_parts import (
    SECTIONS,
    Budgets,
    BuildRow,
    PaperFigure,
    Pools,
    Rank,
    explain,
    prompt,
    sections_of,
)
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Pick, Question
from s3tui.ui.text import CINNABAR, FAINT, Part, line
from s3tui.ui.widgets.choices import Choices

_ROW_WIDTH = 27
_MOST_DIGITS = 9


class _Rows(Choices):
    """The list of the open section's rows."""

    # Bound here, or the list's own keys for scrolling sideways would hide them.
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "screen.move(-1)", label="rank"),
        bind("right", "screen.move(1)", label="rank"),
        bind("commit", "screen.commit", label="choose"),
        *(Binding(digit, f"screen.type('{digit}')", show=False) for digit in digits),
        Binding("backspace", "screen.erase", show=False),
    ]


class BuilderScreen(Page):
    """The page on which a hero is built, one section at a time."""

    TITLE = "Heroes"
    HELP = """\
A pool is a skill's rank, plus its class's rank, plus two attributes. The top line shows what you
have spent of each budget, and Tab moves along it. Left and Right move a point; Enter takes or puts
back a talent or a piece of gear.

For a hero who was built on paper, start from **Paper sheet** and type each number. That hero is
outside the budgets: their games open no rank or deed, and set no best score.

A saved hero can be chosen for any skirmish or adventure. To Rebalance one, open it, move its
points and save. Export writes it as a pack that others can load.
"""
    DEFAULT_CSS = """
    BuilderScreen {
        Horizontal { height: 1fr; }
        Choices.panel { width: 34; height: 100%; }
        &.-wide Choices.panel { width: 42; }
        Pools { width: 1fr; height: 100%; }
        #note { height: 4; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)", "section"),
        Binding("shift+tab", "turn(-1)", show=False),
        bind("save", label="save"),
        bind("others", "more", purpose="Open, rename, export or delete a hero"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.keeper = HeroKeeper(self)
        self.section = ""
        self.rows: list[BuildRow] = []
        self._typed: dict[PaperFigure, str] = {}
        """The digits typed so far into the highlighted figure of a paper sheet."""
        self._refusals: dict[PaperFigure, str] = {}
        """Why each figure is not the number that was typed for it, until it is changed."""

    @property
    def build(self) -> Build | None:
        """The open hero."""
        return self.keeper.build

    def body(self) -> ComposeResult:
        """Yields the section tabs, the list of rows beside the pools, and the note below."""
        self.choices = _Rows(classes="panel")
        yield Budgets()
        with Horizontal():
            yield self.choices
            pools = Pools(classes="panel")
            pools.border_title = "Pools"
            yield pools
        yield Static(id="note")

    def on_mount(self) -> None:
        """Recovers unsaved changes to a hero, or else asks which hero to build."""
        self.keeper.begin()

    def on_unmount(self) -> None:
        """Releases this screen's hold on the stored draft of the hero."""
        self.keeper.draft.release()

    def action_move(self, step: int) -> None:
        """Raises or lowers the highlighted rank by `step`."""
        if isinstance(row := self._row, Rank):
            self._change(lambda build: build.moved(row.group, row.key, step))
        elif isinstance(row, PaperFigure):
            self._change(lambda build: build.with_figure(row.key, row.value(build) + step))

    def action_type(self, digit: str) -> None:
        """Adds a digit to the highlighted figure. The first digit replaces what was there."""
        if isinstance(row := self._row, PaperFigure):
            self._type_figure(row, (self._typed.get(row, "") + digit)[:_MOST_DIGITS])

    def action_erase(self) -> None:
        """Takes the last digit off the highlighted figure."""
        if self.build and isinstance(row := self._row, PaperFigure):
            self._type_figure(row, self._typed.get(row, str(row.value(self.build)))[:-1])

    def _type_figure(self, row: PaperFigure, typed: str) -> None:
        """Sets a figure to the typed number, or notes why it is another."""
        assert self.build
        number = int(typed or 0)
        try:
            changed = self.build.with_figure(row.key, number)
        except IllegalChoice as refusal:
            self._refusals[row] = f"{refusal} It is {row.value(self.build)}, not {number}."
            self.show_figures()
        else:
            self._change(lambda _: changed)
        self._typed = {row: typed}

    def action_commit(self) -> None:
        """Goes on to the next figure of a paper sheet, or else chooses the highlighted row."""
        if isinstance(self._row, PaperFigure):
            self.choices.action_cursor_down()
        else:
            self.choices.action_select()

    def action_turn(self, step: int) -> None:
        """Opens the next section, or the previous one if `step` is -1."""
        if sections := self.sections:
            self._show_section(sections[(sections.index(self.section) + step) % len(sections)])

    def action_save(self) -> None:
        """Saves the hero."""
        self.keeper.save()

    def action_more(self) -> None:
        """Offers to open, rename, export or delete a hero."""
        self.keeper.offer_menu()

    def action_back(self) -> None:
        """Leaves the builder, first asking what to do with any unsaved changes."""
        if self.is_active:
            self.keeper.resolve_unsaved(self.leave)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables raising and lowering a rank in the sections that have no ranks."""
        return action != "move" or self.section in (*RANKS, "figures")

    def on_budgets_chosen(self, event: Budgets.Chosen) -> None:
        """Shows the section whose tab was clicked."""
        self._show_section(event.section)

    def on_option_list_option_highlighted(self) -> None:
        """Updates the pools and the note for the newly highlighted row."""
        self._typed = {row: typed for row, typed in self._typed.items() if row == self._row}
        self.show_figures()

    def on_option_list_option_selected(self) -> None:
        """Adds or removes the chosen row's piece, or asks for its rank if it takes points."""
        row, build = self._row, self.build
        if row is None or build is None or not self.is_active:
            return
        if isinstance(row, PaperFigure):
            self._ask_figure(build, row)
            return
        if not isinstance(row, Rank):
            self._change(lambda build: build.toggled(row))
            return
        least, most = RANKS[row.group]
        now = build.rank(row.group, row.key) - least
        ranks = [f"Rank {rank}" for rank in range(least, most + 1)]
        self.app.push_screen(
            Pick(row.name(build), ranks, now),
            lambda index: None if index is None else self.action_move(index - now),
        )

    def _ask_figure(self, build: Build, row: PaperFigure) -> None:
        """Asks for the number of a paper sheet's row that was clicked."""

        def read(text: str) -> Build:
            if not text.strip().isdecimal():
                raise BadInput("Type a whole number.")
            try:
                return build.with_figure(row.key, int(text))
            except IllegalChoice as refusal:
                raise BadInput(str(refusal)) from None

        def answered(changed: Build | None) -> None:
            if changed:
                self._change(lambda _: changed)

        question = Question(skill_name(row.key), read, start=str(row.value(build)))
        self.app.push_screen(question, answered)

    @property
    def sections(self) -> list[str]:
        """The open hero's sections."""
        return sections_of(self.build) if self.build else []

    @property
    def _row(self) -> BuildRow | None:
        """The highlighted row, if there is one."""
        index = self.choices.highlighted
        return self.rows[index] if index is not None and index < len(self.rows) else None

    def show_hero(self) -> None:
        """Shows a newly opened hero, at the first section."""
        self._refusals = {}
        self._show_section(self.sections[0])

    def _show_section(self, section: str) -> None:
        """Fills the list with a section's rows, and highlights the first."""
        if not (build := self.build):
            return
        self.section, self._typed = section, {}
        self.rows = list(self._rows_of(build))
        self.choices.border_title = SECTIONS[section]
        self.choices.set_options(prompt(row, build, _ROW_WIDTH) for row in self.rows)
        self.choices.highlighted = 0 if self.rows else None
        self.show_figures()
        self.refresh_bindings()

    def _rows_of(self, build: Build) -> Sequence[BuildRow]:
        """The open section's rows: its ranks, or the talents or gear on offer."""
        if self.section == "figures":
            return [PaperFigure(key) for key in FIGURES]
        for group in RANKS:
            if group == self.section:
                keys = STATS if group == "skills" else getattr(build.pairings, group)
                return [Rank(group, key) for key in keys]
        tables = ("talents",) if self.section == "talents" else ("weapons", "armor", "items")
        offered = pieces_on_offer(self.s3.library, tables)
        # A hero keeps what they have, even if its pack has changed or gone.
        held = build.talents if self.section == "talents" else build.gear
        pieces: dict[str, BuildPart] = {repr(piece): piece for piece in (*held, *offered)}
        return list(pieces.values())

    def _change(self, change: Callable[[Build], Build]) -> None:
        """Applies a change to the highlighted row, or says why it is refused."""
        assert self.build
        try:
            changed = change(self.build)
        except IllegalChoice as refusal:
            self.show_figures((str(refusal), CINNABAR))
            return
        self.keeper.change_to(changed)
        self._typed = {}
        self._refusals = {row: why for row, why in self._refusals.items() if row != self._row}
        for index, row in enumerate(self.rows):
            self.choices.replace_option_prompt_at_index(index, prompt(row, changed, _ROW_WIDTH))
        self.show_figures()

    def show_figures(self, notice: tuple[str, str] | None = None) -> None:
        """Redraws the budgets, the pools and the note. `notice` is a message and its style."""
        if not (build := self.build):
            return
        if self._refusals and not notice:
            notice = " ".join(reversed(self._refusals.values())), CINNABAR
        row = self._row
        effect, colour = explain(row, build) if row else ("No pack offers anything here.", "")
        parts: list[Part] = [notice, "\n", effect] if notice else [effect, "\n", (colour, FAINT)]
        self.query_one("#note", Static).update(line(*parts))
        self.query_one(Budgets).show(build, self.section)
        self.query_one(Pools).show(build, row)
        self.title = f"Heroes · {build.name}"
        self.sub_title = "saved" if self.keeper.is_saved else "not saved"

    def leave(self) -> None:
        """Drops the stored draft and closes the builder."""
        # As a callback, `dismiss` itself would be awaited inside the screen that is going.
        if self.is_active:
            self.keeper.draft.drop()
            self.dismiss()
