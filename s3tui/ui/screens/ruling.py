"""The dialog in which the person who plays the foes makes a ruling."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from s3tui.engine.errors import BadInput
from s3tui.engine.ruling import Ruling
from s3tui.play.game import Game
from s3tui.ui.keys import bind
from s3tui.ui.ruling_menu import LONG_LIST, RulingMenu, RulingRow, next_step
from s3tui.ui.screens.base import Dialog
from s3tui.ui.text import CINNABAR, FAINT, fit, line, plain
from s3tui.ui.widgets.bars import KeyBar
from s3tui.ui.widgets.choices import Choices

_LABEL_WIDTH = 28


class Search(Input):
    """The line in which a long list is searched. Its keys also move through the list."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "choose"),
        Binding("up", "screen.list('cursor_up')", show=False),
        Binding("down", "screen.list('cursor_down')", show=False),
        Binding("pageup", "screen.list('page_up')", show=False),
        Binding("pagedown", "screen.list('page_down')", show=False),
    ]


class RulingDialog(Dialog[Ruling]):
    """Asks one question after another, and answers with a ruling that the rules allow."""

    HELP = """
    ## A ruling
    Choose a fighter and then what changes, or add a fighter. The last choice makes the ruling.
    Going back returns to the question before. Type to search a long list.

    A turn that was being planned is asked again. A game with a ruling beats no level, opens no rank
    and sets no score.
    """
    DEFAULT_CSS = """
    RulingDialog {
        & > Vertical.dialog { width: 76; }
        Choices { max-height: 50vh; }
        #detail { height: 3; margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [bind("back", purpose="Go back a question, or leave")]

    def __init__(self, game: Game, menu: RulingMenu) -> None:
        super().__init__()
        self._game = game
        self._menus = [menu]
        """The questions so far. The last is on screen."""
        self._rows: list[RulingRow] = []
        self._box = Vertical(classes="dialog")
        self._note = Static(classes="faint")
        self._search = Search(placeholder="Type to search", max_length=60, compact=True)
        self._detail = Static(id="detail")
        self.choices = Choices()

    def compose(self) -> ComposeResult:
        """Yields the box with its note, search line, list and details, and then the key bar."""
        with self._box:
            yield from (self._note, self._search, self.choices, self._detail)
        yield KeyBar()

    def on_mount(self) -> None:
        """Shows the first question."""
        self._ask()

    def _ask(self) -> None:
        """Shows the latest question, with all its rows."""
        menu = self._menus[-1]
        self._box.border_title = plain(menu.title)
        self._note.update(plain(menu.note))
        self._note.display = bool(menu.note)
        self._search.display = len(menu.rows) >= LONG_LIST
        with self.prevent(Input.Changed):
            self._search.value = ""
        self._list(list(menu.rows), menu.start)
        self.set_focus(self._search if self._search.display else self.choices)

    def _list(self, rows: list[RulingRow], start: int) -> None:
        """Fills the list with these rows, and highlights the one at `start`."""
        self._rows = rows
        self.choices.set_options(map(_prompt, rows))
        self.choices.highlighted = start if rows else None
        self.call_after_refresh(self.choices.scroll_to_highlight)
        self._describe()

    def _describe(self) -> None:
        """Shows the details of the highlighted row, or that the search has found nothing."""
        index = self.choices.highlighted
        detail = "Nothing matches." if index is None else self._rows[index].detail
        self._detail.update(plain(" ".join(detail.split())))
        self._detail.display = index is None or any(row.detail for row in self._menus[-1].rows)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Narrows the list to what has been typed."""
        event.stop()
        self._list(self._menus[-1].matching(self._search.value), 0)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Chooses the highlighted row when Enter is pressed in the search line."""
        event.stop()
        self._choose(self.choices.highlighted)

    async def action_list(self, action: str) -> None:
        """Passes a movement from the search line to the list."""
        await self.choices.run_action(action)

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the details of the row that is now highlighted."""
        event.stop()
        self._describe()

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Chooses the row, unless the list has been replaced since the key was pressed."""
        event.stop()
        if any(option is event.option for option in self.choices.options):
            self._choose(event.option_index)

    def _choose(self, index: int | None) -> None:
        """Goes on to the row's question, or makes its ruling, or says why that cannot be done."""
        if index is None or not self.is_active:
            return
        row, menu = self._rows[index], self._menus[-1]
        try:
            following = next_step(self._game, menu, row)
        except BadInput as error:
            self._detail.update(plain(f"Not done: {error}.", CINNABAR))
            self._detail.display = True
            return
        if isinstance(following, Ruling):
            self.answer(following)
            return
        start = next(number for number, listed in enumerate(menu.rows) if listed is row)
        self._menus[-1:] = [menu._replace(start=start), following]
        self._ask()

    def action_back(self) -> None:
        """Returns to the question before, or closes the dialog at the first."""
        if len(self._menus) == 1:
            super().action_back()
        else:
            self._menus.pop()
            self._ask()


def _prompt(row: RulingRow) -> Content:
    """Returns a row as a line of the list."""
    if not row.facts:
        return plain(row.label)
    width = 4 if row.label.isdecimal() else _LABEL_WIDTH
    return line(fit(row.label, width), " ", (row.facts, FAINT))
