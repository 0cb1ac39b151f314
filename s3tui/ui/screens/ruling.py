"""The dialog in which the person who plays the foes makes a ruling."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click, Key
from textual.widgets import Static

from s3tui.engine.errors import BadInput
from s3tui.engine.ruling import Ruling
from s3tui.play.game import Game
from s3tui.ui.keys import bind
from s3tui.ui.ruling_menu import LONG_LIST, RulingMenu, RulingRow, next_step
from s3tui.ui.screens.base import Dialog
from s3tui.ui.text import BRASS, CINNABAR, FAINT, fit, line, plain
from s3tui.ui.widgets.bars import KeyBar
from s3tui.ui.widgets.choices import Choices

_LABEL_WIDTH = 28
_LONGEST_SEARCH = 40


class SingleClicks(Choices):
    """A list that ignores the rest of a double click, which would answer the next question."""

    def on_click(self, event: Click) -> None:
        """Lets only the first click choose."""
        if event.chain > 1:
            event.prevent_default()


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
        & > Vertical.dialog { width: 76; height: 75%; max-height: 26; }
        Choices { height: 1fr; }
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
        self._search = Static()
        self._typed = ""
        self._detail = Static(id="detail")
        self.choices = SingleClicks()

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
        self._find("")

    def _find(self, typed: str) -> None:
        """Lists the rows that match what has been typed."""
        menu = self._menus[-1]
        self._typed, self._rows = typed, menu.matching(typed)
        search = (typed, f"bold {BRASS}") if typed else ("type to narrow the list", FAINT)
        self._search.update(line("Search: ", search))
        self.choices.set_options(map(_prompt, self._rows))
        if self._rows:
            self.choices.highlighted = 0 if typed else menu.start
        self.call_after_refresh(self.choices.scroll_to_highlight)
        self._describe()

    def _describe(self) -> None:
        """Shows the details of the highlighted row, or that the search has found nothing."""
        index = self.choices.highlighted
        detail = "Nothing matches." if index is None else self._rows[index].detail
        self._detail.update(plain(" ".join(detail.split())))
        self._detail.display = index is None or any(row.detail for row in self._menus[-1].rows)

    def on_key(self, event: Key) -> None:
        """Moves, chooses, goes back or searches.

        The list's own bindings act later, when a quick typist's next keys have already been read.
        """
        active = self.active_bindings.get(event.key)
        actions = {
            "commit": lambda: self._choose(self.choices.highlighted),
            "up": self.choices.action_cursor_up,
            "down": self.choices.action_cursor_down,
            "back": self.action_back,
        }
        if active and active.binding.id in actions:
            actions[active.binding.id]()
        elif self._search.display and event.key == "backspace":
            self._find(self._typed[:-1])
        elif self._search.display and event.is_printable:
            self._find(f"{self._typed}{event.character}"[:_LONGEST_SEARCH])
        else:
            return
        event.stop()

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the details of the row that is now highlighted."""
        event.stop()
        self._describe()

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Chooses a clicked row, unless the list has been replaced since."""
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
