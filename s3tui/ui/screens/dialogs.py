"""Small questions: pick one, tick several, or type a line."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import MouseDown
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from s3tui.engine.errors import BadInput
from s3tui.engine.text import single_spaced
from s3tui.packs.linker import MOST_NAME
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Dialog
from s3tui.ui.text import CINNABAR, Part, line, plain
from s3tui.ui.widgets.bars import KeyBar
from s3tui.ui.widgets.choices import Choices

R = TypeVar("R")


def read_name(text: str) -> str:
    """Returns a typed name, printable and single-spaced. Raises `BadInput` if empty or too long."""
    name = single_spaced(text)
    if not 0 < len(name) <= MOST_NAME:
        raise BadInput(f"A name has from 1 to {MOST_NAME} characters.")
    return name


def dialog_box(title: str) -> Vertical:
    """Returns an empty dialog box with this title on its border."""
    box = Vertical(classes="dialog")
    box.border_title = plain(title)
    return box


class Listing(Dialog[R]):
    """A list in a box. `details` has a few lines for each row, shown while it is highlighted."""

    DEFAULT_CSS = """
    Listing {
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
        """Yields the box with its note, list and details, and then the key bar."""
        with dialog_box(self._asked):
            if self._note:
                yield Static(plain(self._note), classes="faint")
            self.choices.highlighted = self._start
            yield self.choices
            if self._details:
                yield self._detail
        yield KeyBar()

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the highlighted row's details below the list."""
        event.stop()
        if self._details:
            self._detail.update(plain(" ".join(self._details[event.option_index].split())))


class Pick(Listing[int]):
    """A dialog that answers with the index of the chosen option."""

    HELP = "Choose a row, or go back to leave things as they are."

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
        """Closes the dialog with the chosen row's index as its answer."""
        event.stop()
        self.answer(event.option_index)


class Tick(Listing[list[int]]):
    """A dialog that answers with the indexes of the ticked options."""

    HELP = "Tick rows with a click or the tick key, and then choose **Done**."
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
        most: int | None = None,
    ) -> None:
        self._most = most
        self.options = options
        self.ticked = list(ticked)
        self._touched = 0
        """The row that was changed last."""
        rows: list[Part] = ["Done", *map(self._prompt, range(len(options)))]
        super().__init__(title, rows, min(1, len(options)), note, details and ["", *details])

    def _prompt(self, index: int) -> Content:
        """Returns the row of one option, led by its ticked or empty box."""
        return line("[x] " if index in self.ticked else "[ ] ", self.options[index])

    def _tick(self, ticked: list[int]) -> None:
        """Makes these the ticked options, unless they are more than is allowed."""
        self._touched = self.choices.highlighted or 0
        if self._most is not None and len(ticked) > self._most:
            self._touched = 0
            self.notify(f"No more than {self._most} can be ticked.", severity="warning")
            return
        changed, self.ticked = {*ticked} ^ {*self.ticked}, ticked
        for index in changed:
            self.choices.replace_option_prompt_at_index(index + 1, self._prompt(index))

    def _toggle(self, index: int) -> None:
        """Ticks the option at this index, or unticks it if it is ticked."""
        others = [other for other in self.ticked if other != index]
        self._tick(others if index in self.ticked else [*others, index])

    def action_tick(self) -> None:
        """Ticks or unticks the highlighted option."""
        if row := self.choices.highlighted:
            self._toggle(row - 1)

    def action_all(self) -> None:
        """Ticks every option, or unticks them all if all are ticked."""
        rest = [index for index in range(len(self.options)) if index not in self.ticked]
        self._tick(self.ticked + rest if rest else [])

    def on_mouse_down(self, event: MouseDown) -> None:
        """Forgets the last changed row, so that a click on it toggles it and does not confirm."""
        if event.widget is self.choices:
            self._touched = 0

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Confirms the ticks on Done or on the row just changed, and toggles any other row."""
        event.stop()
        # Enter on a row that has just been ticked means "that is all", not "untick it".
        if event.option_index in (0, self._touched):
            self.answer(self.ticked)
        else:
            self._toggle(event.option_index - 1)


class Question(Dialog[R]):
    """A dialog that answers with `read` of a typed line, and asks again on `BadInput`."""

    HELP = "Type your answer and confirm it, or go back to leave things as they are."
    DEFAULT_CSS = """
    Question Horizontal { height: 1; align-horizontal: right; }
    Question Button { margin-left: 2; min-width: 11; background: $panel; }
    Question Button:focus, Question #confirm { color: $background; background: $primary; }
    """

    def __init__(
        self, title: str, read: Callable[[str], R], note: str = "", start: str = ""
    ) -> None:
        super().__init__()
        self._asked = title
        self._read = read
        self._note = note
        self._start = start

    def compose(self) -> ComposeResult:
        """Yields the box with its note, text field, error line and buttons, and the key bar."""
        with dialog_box(self._asked):
            yield Static(plain(self._note))
            yield self.field(self._start)
            yield Static(id="fault")
            with Horizontal():
                yield Button("Cancel", compact=True, action="screen.back")
                yield Button("Confirm", id="confirm", compact=True, action="screen.confirm")
        yield KeyBar()

    def field(self, start: str) -> Widget:
        """Returns the widget to type in."""
        return Input(start, max_length=max(500, len(start)))

    def typed(self) -> str:
        """Returns the text in the field."""
        return self.query_one(Input).value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Confirms the typed text when Enter is pressed in the field."""
        event.stop()
        self.action_confirm()

    def action_confirm(self) -> None:
        """Answers with `read` of the typed text, or shows why the text was refused."""
        try:
            if self.is_active:
                self.answer(self._read(self.typed()))
        except BadInput as error:
            self.query_one("#fault", Static).update(plain(error, CINNABAR))
            self.query_one("Input, TextArea").focus()
