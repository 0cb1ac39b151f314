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


class Pick(Dialog[int]):
    """Answers with the index of the chosen option."""

    DEFAULT_CSS = "Pick > .dialog { width: 76; } Pick Choices { max-height: 60vh; }"

    def __init__(self, title: str, options: Sequence[Part], start: int = 0, note: str = "") -> None:
        super().__init__()
        self._asked = title
        self._note = note
        self._start = start
        self.options = [line(option) for option in options]

    def compose(self) -> ComposeResult:
        with _box(self._asked):
            if self._note:
                yield Static(plain(self._note), classes="faint")
            choices = Choices(*self.options)
            choices.highlighted = self._start
            yield choices
        yield KeyBar()

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        event.stop()
        self.answer(event.option_index)


class Tick(Dialog[list[int]]):
    """Answers with the indexes of the ticked options."""

    DEFAULT_CSS = "Tick > .dialog { width: 76; } Tick Choices { max-height: 60vh; }"
    BINDINGS: ClassVar[list[BindingType]] = [bind("list", "tick", label="tick")]

    def __init__(
        self, title: str, options: Sequence[Part], ticked: Collection[int], note: str = ""
    ) -> None:
        super().__init__()
        self._asked = title
        self._note = note
        self.options = options
        self.ticked = list(ticked)
        self.choices = Choices("Done", *map(self._prompt, range(len(options))))

    def compose(self) -> ComposeResult:
        with _box(self._asked):
            yield Static(plain(self._note), classes="faint")
            self.choices.highlighted = min(1, len(self.options))
            yield self.choices
        yield KeyBar()

    def _prompt(self, index: int) -> Content:
        return line("[x] " if index in self.ticked else "[ ] ", self.options[index])

    def action_tick(self) -> None:
        if row := self.choices.highlighted:
            index = row - 1
            (self.ticked.remove if index in self.ticked else self.ticked.append)(index)
            self.choices.replace_option_prompt_at_index(row, self._prompt(index))

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        event.stop()
        if event.option_index == 0:
            self.answer(self.ticked)
        else:
            self.action_tick()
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
