"""The hero builder: build a new hero, or Rebalance a saved one."""

from collections.abc import Callable, Mapping, Sequence
from string import digits
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.engine.home import without_sandbox_path
from s3tui.engine.text import printable
from s3tui.packs.linker import MOST_NAME
from s3tui.storage import heroes
from s3tui.systems.s3.heroes.build import RANKS, Build, BuildPart
from s3tui.systems.s3.heroes.pairings import STATS
from s3tui.systems.s3.heroes.paper import FIGURES
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.keys import bind
from s3tui.ui.s3.builder_offers import pieces_on_offer, starting_points
from s3tui.ui.s3.campaign_setup import OUTSIDE_BUDGETS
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
from s3tui.ui.text import CINNABAR, EMBER, FAINT, JADE, Part, fit, line, plain
from s3tui.ui.widgets.choices import Choices

_ROW_WIDTH = 27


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
        self.build: Build | None = None
        self.section = ""
        self._typing_in: BuildRow | None = None
        """The paper sheet's row whose number is being typed."""
        self.rows: list[BuildRow] = []
        self._opened: Build | None = None
        self._draft = heroes.HeroDraft()
        self._warning: str | None = None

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
        self.build = self._draft.recover(self.s3.warn)
        if self.build:
            self._show_section(self.sections[0])
            self.notify(f"Your unsaved changes to {self.build.name} are back.")
        else:
            self._choose_hero()

    def on_unmount(self) -> None:
        """Releases this screen's hold on the stored draft of the hero."""
        self._draft.release()

    def action_move(self, step: int) -> None:
        """Raises or lowers the highlighted rank by `step`."""
        if isinstance(row := self._row, Rank):
            self._change(lambda build: build.moved(row.group, row.key, step))
        elif isinstance(row, PaperFigure):
            self._change(lambda build: build.with_figure(row.key, row.value(build) + step))

    def action_type(self, digit: str) -> None:
        """Adds a digit to the highlighted figure. The first digit replaces what was there."""
        if self.build and isinstance(row := self._row, PaperFigure):
            so_far = row.value(self.build) if row == self._typing_in else 0
            if self._change(lambda build: build.with_figure(row.key, 10 * so_far + int(digit))):
                self._typing_in = row

    def action_erase(self) -> None:
        """Takes the last digit off the highlighted figure. Typing replaces one that must stay."""
        if isinstance(row := self._row, PaperFigure):
            erased = self._change(lambda build: build.with_figure(row.key, row.value(build) // 10))
            self._typing_in = row if erased else None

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

    def action_save(self, then: Callable[[], object] | None = None) -> None:
        """Saves the hero, asking for a name if they are new, and calls `then` on success."""
        if self.build and not self.build.id:
            self._ask_name(then)
        elif self.build:
            self._store(self.build, then)

    def action_more(self) -> None:
        """Offers to open, rename, export or delete a hero."""
        if not (build := self.build):
            return
        options: dict[str, Callable[[], object]] = {
            "Open another hero, or start a new one": lambda: self._resolve_unsaved(
                self._choose_hero
            ),
            "Rename and save": self._ask_name,
            "Save and export as a pack": lambda: self.action_save(self._export),
        }
        if not build.paper:
            options["Copy to a paper sheet, outside the budgets"] = lambda: self._resolve_unsaved(
                lambda: self._open(replace(build.on_paper(), id=""))
            )
        if build.id:
            keep = {"Keep": lambda: None, "Delete for good": lambda: self.s3.attempt(self._delete)}
            options["Delete"] = lambda: self._offer(f"Delete {build.name}?", keep)
        self._offer(build.name, options)

    def action_back(self) -> None:
        """Leaves the builder, first asking what to do with any unsaved changes."""
        if self.is_active:
            self._resolve_unsaved(self._leave)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables raising and lowering a rank in the sections that have no ranks."""
        return action != "move" or self.section in (*RANKS, "figures")

    def on_budgets_chosen(self, event: Budgets.Chosen) -> None:
        """Shows the section whose tab was clicked."""
        self._show_section(event.section)

    def on_option_list_option_highlighted(self) -> None:
        """Updates the pools and the note for the newly highlighted row."""
        if self._typing_in != self._row:
            self._typing_in = None
        self._refresh_figures()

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

    def _choose_hero(self) -> None:
        """Asks for a saved hero to rebalance or a starting point for a new one, and opens it."""
        saved, warnings = heroes.saved_builds()
        for warning in warnings:
            self.s3.warn(warning)
        builds = [*saved, *starting_points(self.s3.library)]
        if not builds:
            self.s3.warn("No pack has a starting point for a hero. The Packs screen may say why.")
            self.call_later(self._leave)
            return
        options = [
            line(
                fit(f"{'Rebalance' if b.id else 'New:'} {b.name}", 24),
                " ",
                (f"{OUTSIDE_BUDGETS}  " if b.paper else "", EMBER),
                b.description.split("\n")[0],
            )
            for b in builds
        ]

        def chosen(index: int | None) -> None:
            if index is not None:
                self._open(builds[index])
            elif not self.build:
                self.call_later(self._leave)

        self.app.push_screen(Pick("Choose a hero, or a starting point", options), chosen)

    def _open(self, build: Build) -> None:
        """Starts editing `build` at the first section, and drops the stored draft."""
        self.build = self._opened = build
        self._draft.drop()
        self._show_section(self.sections[0])

    def _show_section(self, section: str) -> None:
        """Fills the list with a section's rows, and highlights the first."""
        if not (build := self.build):
            return
        self.section, self._typing_in = section, None
        self.rows = list(self._rows_of(build))
        self.choices.border_title = SECTIONS[section]
        self.choices.set_options(prompt(row, build, _ROW_WIDTH) for row in self.rows)
        self.choices.highlighted = 0 if self.rows else None
        self._refresh_figures()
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

    def _change(self, change: Callable[[Build], Build]) -> bool:
        """Applies a change and keeps a draft of it. Returns False, and says why, if refused."""
        assert self.build
        try:
            self.build = change(self.build)
        except IllegalChoice as refusal:
            self._refresh_figures((str(refusal), CINNABAR))
            return False
        if self.build == self._opened:
            self._draft.drop()
        elif (warning := self._draft.keep(self.build)) != self._warning:
            self._warning = warning
            self.s3.warn(warning)
        for index, row in enumerate(self.rows):
            self.choices.replace_option_prompt_at_index(index, prompt(row, self.build, _ROW_WIDTH))
        self._refresh_figures()
        return True

    def _refresh_figures(self, notice: tuple[str, str] | None = None) -> None:
        """Redraws the budgets, the pools and the note. `notice` is a message and its style."""
        if not (build := self.build):
            return
        row = self._row
        effect, colour = explain(row, build) if row else ("No pack offers anything here.", "")
        parts: list[Part] = [notice, "\n", effect] if notice else [effect, "\n", (colour, FAINT)]
        self.query_one("#note", Static).update(line(*parts))
        self.query_one(Budgets).show(build, self.section)
        self.query_one(Pools).show(build, row)
        self.title = f"Heroes · {build.name}"
        self.sub_title = "saved" if build.id and build == self._opened else "not saved"

    def _offer(self, title: str, options: Mapping[str, Callable[[], object]]) -> None:
        """Opens a menu of labelled actions, and runs the one that is picked."""
        actions = list(options.values())

        def chosen(index: int | None) -> None:
            if index is not None:
                self.call_later(actions[index])

        self.app.push_screen(Pick(title, [plain(option) for option in options]), chosen)

    def _leave(self) -> None:
        """Drops the stored draft and closes the builder."""
        # As a callback, `dismiss` itself would be awaited inside the screen that is going.
        if self.is_active:
            self._draft.drop()
            self.dismiss()

    def _resolve_unsaved(self, then: Callable[[], object]) -> None:
        """Calls `then` once any changes have been saved or discarded."""
        if self.build == self._opened:
            then()
        else:
            options = {"Save them": lambda: self.action_save(then), "Discard them": then}
            self._offer("There are unsaved changes", options)

    def _ask_name(self, then: Callable[[], object] | None = None) -> None:
        """Asks for the hero's name, saves the hero under it, and then calls `then`."""
        build = self.build
        assert build

        def named(name: str | None) -> None:
            if name:
                self.call_later(self._store, replace(build, name=name), then)

        self.app.push_screen(
            Question("Name", _read_name, "What is this hero called?", build.name), named
        )

    def _store(self, build: Build, then: Callable[[], object] | None) -> None:
        """Writes the hero to storage, and calls `then` on success."""
        try:
            stored = heroes.save_hero(build, self._opened)
        except BadInput as error:
            self.notify(str(error), severity="error", timeout=10, markup=False)
            return
        if build.id and stored.id != build.id:
            self.s3.warn("Another running copy has changed this hero too. Both are kept.")
        self.build = self._opened = stored
        self._draft.drop()
        self._refresh_figures(("Saved. Any skirmish or adventure can now star this hero.", JADE))
        if then:
            self.s3.attempt(then)

    def _export(self) -> None:
        """Writes the hero to a file and says where. In a browser, it also offers the file."""
        assert self.build
        path = heroes.export_hero(self.build, self.s3.library)
        self._refresh_figures((without_sandbox_path(f"Exported to {path}"), JADE))
        if self.app.is_web:
            self.s3.exported(path)

    def _delete(self) -> None:
        """Deletes the saved hero, and keeps the build open as a new, unsaved one."""
        assert self.build
        heroes.delete_hero(self.build)
        self._draft.drop()
        # The sheet stays open, so saving it again undoes a slip.
        self.build = self._opened = replace(self.build, id="")
        self._refresh_figures((f"{self.build.name} is deleted.", CINNABAR))


def _read_name(text: str) -> str:
    """The typed name with its spacing tidied. Raises `BadInput` if it is empty or too long."""
    name = " ".join(printable(text).split())
    if not 0 < len(name) <= MOST_NAME:
        raise BadInput(f"A name has from 1 to {MOST_NAME} characters.")
    return name
