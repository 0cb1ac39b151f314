"""A pack's entries, and the stat block of each."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input
from textual.widgets.option_list import Option

from s3tui.engine.blocks import StatBlock
from s3tui.engine.home import home
from s3tui.engine.text import counted
from s3tui.packs.lookup import Found, tables_in_order
from s3tui.packs.pack import Pack
from s3tui.packs.words import fold, slug
from s3tui.ui.base_app import BaseApp
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.list_page import LazyText
from s3tui.ui.statblocks.generic import label_of
from s3tui.ui.statblocks.handout import write_handout
from s3tui.ui.statblocks.packs import block_of, pages_of
from s3tui.ui.text import BRASS, plain
from s3tui.ui.widgets.choices import Previews
from s3tui.ui.widgets.stat_block import StatBlockView


def export_handout(app: BaseApp, name: str, pages: Sequence[StatBlock]) -> None:
    """Writes a handout in the user's data folder, and says where it is."""

    def export() -> None:
        path = home() / "handouts" / f"{slug(name)}.html"
        write_handout(pages, path)
        app.exported(path)

    app.attempt(export)


class EntriesScreen(Page):
    HELP = """\
Type any part of a name, an ID or a table, such as `talent rain`, to narrow the list. Tab goes to
the next table. PgUp and PgDn, or the wheel, scroll the stat block.

Choose an entry to read it at the full width of the screen, and to write its handout.
"""
    DEFAULT_CSS = """
    EntriesScreen {
        Vertical { width: 26; }
        &.-wide Vertical { width: 34; }
        Input { height: 1; border: none; padding: 0 1; }
        Previews { height: 1fr; max-height: 100%; }
        Previews > .option-list--option { padding: 0; }
        Previews > .option-list--option-highlighted {
            color: $block-cursor-foreground; background: $block-cursor-background; text-style: bold;
        }
        StatBlockView { width: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        # Letters are typed into the filter, so these keys cannot follow the player's choices.
        Binding("enter", "open", "read, print", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("tab", "next_table(1)", "table"),
        Binding("shift+tab", "next_table(-1)", show=False),
        Binding("pageup", "turn(-1)", show=False, priority=True),
        Binding("pagedown", "turn(1)", "read on", priority=True),
    ]

    def __init__(self, pack: Pack) -> None:
        super().__init__()
        self.title = pack.name
        self._entries = [
            (Found(pack, table, entry), fold(f"{table} {entry.id} {entry.name}"))
            for table in tables_in_order(pack)
            for entry in pack.entries(table)
        ]
        """Each entry, with the text that the filter searches."""
        self._rows: list[Found | None] = []
        """The entry in each row of the list, or None for a table's heading."""
        self.choices = Previews()
        self.view = StatBlockView(classes="panel")
        self.choices.can_focus = self.view.can_focus = False

    def body(self) -> ComposeResult:
        """Yields the filter above the list of entries, beside the stat block."""
        with Horizontal():
            with Vertical(classes="panel"):
                yield Input(placeholder="Type to filter", max_length=100, compact=True)
                yield self.choices
            yield self.view

    def on_mount(self) -> None:
        """Lists every entry."""
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        """Lists the entries that match, unless more has been typed since."""
        if event.value == event.input.value:
            self._list(event.value)

    def on_option_list_option_highlighted(self, event: Previews.OptionHighlighted) -> None:
        """Shows the highlighted entry, unless the highlight has moved on."""
        if event.option_index == self.choices.highlighted and (found := self._highlighted):
            self.view.border_subtitle = plain(found.address)
            self.view.show(block_of(found))

    def on_option_list_option_selected(self) -> None:
        """Opens the entry that was clicked twice."""
        self.action_open()

    def action_open(self) -> None:
        """Opens the highlighted entry on a page of its own."""
        if self.is_active and (found := self._highlighted):
            self.app.push_screen(EntryScreen(found))

    def action_move(self, step: int) -> None:
        """Highlights the next entry, or the one before if `step` is negative."""
        if step > 0:
            self.choices.action_cursor_down()
        else:
            self.choices.action_cursor_up()
        if self.choices.highlighted == 1:
            self.choices.scroll_home(animate=False)

    def action_next_table(self, step: int) -> None:
        """Highlights the first entry of the next table, or of the one before."""
        headings = [index for index, found in enumerate(self._rows) if found is None]
        if (at := self.choices.highlighted) is not None:
            here = sum(index < at for index in headings) - 1
            heading = headings[(here + step) % len(headings)]
            self.choices.highlighted = heading + 1
            self.choices.scroll_to(y=heading, animate=False)

    def action_turn(self, pages: int) -> None:
        """Scrolls the stat block by that many pages."""
        self.view.action_turn(pages)

    @property
    def _highlighted(self) -> Found | None:
        """The entry in the highlighted row, if there is one."""
        return None if self.choices.highlighted is None else self._rows[self.choices.highlighted]

    def _list(self, typed: str) -> None:
        """Fills the list with the entries that have every typed word, under their tables."""
        words = fold(typed).split("_")
        matches = [found for found, text in self._entries if all(word in text for word in words)]
        rows = list(_rows(matches))
        self._rows = [found for found, _ in rows]
        self.choices.set_options(option for _, option in rows)
        self.choices.highlighted = 1 if rows else None
        total = counted(len(self._entries), "entry", "entries")
        self.sub_title = f"{len(matches)} of {total}" if typed.strip() else total
        if not rows:
            self.view.border_subtitle = ""
            self.view.show(StatBlock("No entry matches" if self._entries else "No entries", ""))


def _rows(entries: list[Found]) -> Iterator[tuple[Found | None, Option]]:
    """Yields a heading for each table, followed by a row for each of its entries."""
    for table, group in groupby(entries, key=lambda found: found.table):
        held = list(group)
        yield (
            None,
            Option(plain(f"{label_of(table)} ({len(held)})", f"bold {BRASS}"), disabled=True),
        )
        for found in held:
            yield found, Option(LazyText(partial(plain, f" {found.name}")))


class EntryScreen(Page):
    """One entry's stat block, at the full width of the screen."""

    HELP = """\
The arrows, PgUp and PgDn, or the wheel, scroll. A handout is a web page with this stat block:
open it in a browser to print it.
"""
    DEFAULT_CSS = "EntryScreen StatBlockView { padding-left: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("export", label="handout", purpose="Write a handout to print"),
        bind("list", "turn(1)", label="read on", purpose="Scroll down a page"),
    ]

    def __init__(self, found: Found) -> None:
        super().__init__()
        self.found = found
        self.title, self.sub_title = found.name, found.address
        self.view = StatBlockView()

    @property
    def system_id(self) -> str:
        """The rule system of the entry's pack."""
        return self.found.pack.system

    def body(self) -> ComposeResult:
        """Yields the stat block."""
        yield self.view

    def on_mount(self) -> None:
        """Shows the stat block."""
        self.view.show(block_of(self.found))

    def action_turn(self, pages: int) -> None:
        """Scrolls the stat block by that many pages."""
        self.view.action_turn(pages)

    def action_export(self) -> None:
        """Writes the entry's handout."""
        export_handout(self.s3, self.found.address, pages_of(self.found))
