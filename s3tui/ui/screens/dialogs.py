"""Small questions: pick one, tick several, or type a line."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from s3tui.engine.errors import BadInput
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Dialog
from s3tui.ui.text import CINNABAR, Part, line, plain
from s3tui.ui.widgets.bars import KeyBar
from s3tui.ui.widgets.choices import Choices

R = TypeVar("R")


def _box(title: str) -> Vertical:
    box = Vertical(classes="dialog")
    box.border_title = plain(title)
    return box


class _Listing(Dialog[R]):
    """A list in a box. `details` has a few lines for each row, shown while it is highlighted."""

    DEFAULT_CSS = """
    _Listing {
        & > Vertical.dialog { width: 76; }
        Choices { max-height: 50vh; }
        #detail { height: 2; margin-top: 1; }
    }
    """

    def __init__(
        self, title: str, rows: Sequence[Part], start: int, note: str, details: Sequence[str]
    ) -> None:
        super().__init__()
        self._asked = title
        self._start = start
        self._note = note
        self._details = details
        self._detail = Static(id="detail")
        self.choices = Choices(*map(line, rows))

    def compose(self) -> ComposeResult:
        with _box(self._asked):
            if self._note:
                yield Static(plain(self._note), classes="faint")
            self.choices.highlighted = self._start
            yield self.choices
            if self._details:
                yield self._detail
        yield KeyBar()

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        event.stop()
        if self._details:
            self._detail.update(plain(" ".join(self._details[event.option_index].split())))


class Pick(_Listing[int]):
    """Answers with the index of the chosen option."""

    def __init__(
        self,
        title: str,
        options: Sequence[Part],
        start: int = 0,
        note: str = "",
        details: Sequence[str] = (),
    ) -> None:
        super().__init__(title, options, start, note, details)

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        event.stop()
        self.answer(event.option_index)


class Tick(_Listing[list[int]]):
    """Answers with the indexes of the ticked options."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("list", "tick", label="tick", purpose="Tick, or untick"),
        bind("add", "all", label="all", purpose="Tick all, or none"),
    ]

    def __init__(
        self,
        title: str,
        options: Sequence[Part],
        ticked: Collection[int],
        note: str = "",
        details: Sequence[str] = (),
    ) -> None:
        self.options = options
        self.ticked = list(ticked)
        self._touched = 0
        """The row that the tick key changed last."""
        rows: list[Part] = ["Done", *map(self._prompt, range(len(options)))]
        super().__init__(title, rows, min(1, len(options)), note, details and ["", *details])

    def _prompt(self, index: int) -> Content:
        return line("[x] " if index in self.ticked else "[ ] ", self.options[index])

    def _toggle(self, index: int) -> None:
        (self.ticked.remove if index in self.ticked else self.ticked.append)(index)
        self.choices.replace_option_prompt_at_index(index + 1, self._prompt(index))

    def action_tick(self) -> None:
        if row := self.choices.highlighted:
            self._touched = row
            self._toggle(row - 1)

    def action_all(self) -> None:
        every = range(len(self.options))
        for index in [index for index in every if index not in self.ticked] or every:
            self._toggle(index)
        self.choices.highlighted = 0

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        event.stop()
        # Enter on a row that has just been ticked means "that is all", not "untick it".
        if event.option_index in (0, self._touched):
            self.answer(self.ticked)
        else:
            self._toggle(event.option_index - 1)
            self.choices.highlighted = 0


class Question(Dialog[R]):
    """Answers with what `read` makes of a typed line. If it raises `BadInput`, it asks again."""

    def __init__(
        self, title: str, read: Callable[[str], R], note: str = "", start: str = ""
    ) -> None:
        super().__init__()
        self._asked = title
        self._read = read
        self._note = note
        self._start = start

    def compose(self) -> ComposeResult:
        with _box(self._asked) as box:
            box.border_subtitle = plain("Enter confirms")
            yield Static(plain(self._note))
            yield Input(self._start, max_length=500)
            yield Static(id="fault")
        yield KeyBar()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            self.answer(self._read(event.value))
        except BadInput as error:
            self.query_one("#fault", Static).update(plain(error, CINNABAR))
