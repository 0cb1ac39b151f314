"""A long list to pick from, which narrows as one types."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from s3tui.ui.screens.base import Dialog
from s3tui.ui.screens.dialogs import dialog_box
from s3tui.ui.searching import best_matches
from s3tui.ui.text import FAINT, Part, fit, joined, line, plain
from s3tui.ui.widgets.bars import KeyBar
from s3tui.ui.widgets.choices import Choices, Previews, can_page
from s3tui.ui.widgets.pane import Pane

MOST_LISTED = 200
"""Typing reaches the rest, and a list of thousands would take seconds to lay out."""
_WIDEST_NAME = 30


class SearchRow(NamedTuple):
    """One thing that can be picked."""

    name: str
    note: str = ""
    """A few more words, shown beside the name. Typing finds them too."""
    detail: Callable[[], Sequence[Part]] | None = None
    """Gives the lines that are shown while it is highlighted."""
    stays: bool = False
    """Whether it is listed, after the matches, whatever is typed."""


class SearchField(Input):
    """The text field, whose Enter is named in the key bar."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "choose")]


class Search(Dialog[int]):
    """A dialog that answers with the index of the chosen thing."""

    HELP = "Type to narrow the list, and choose a row. Go back to leave things as they are."
    DEFAULT_CSS = """
    Search {
        & > Vertical.dialog { width: 78; max-height: 96%; }
        Input, Input:focus { height: 1; border: none; padding: 0 1; }
        Choices { max-height: 38vh; }
        Choices > .option-list--option-highlighted {
            color: $block-cursor-foreground; background: $block-cursor-background; text-style: bold;
        }
        Pane { height: 25vh; border-top: solid $border-blurred; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')", show=False),
        Binding("down", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]

    field_type: ClassVar[type[Input]] = SearchField

    def __init__(
        self, title: str, things: Sequence[SearchRow], start: int = 0, note: str = ""
    ) -> None:
        super().__init__()
        self._note = note
        self._things, self._start = things, start
        self._listed: list[int] = []
        self._width = min(_WIDEST_NAME, max((len(thing.name) for thing in things), default=0))
        self._box = dialog_box(title)
        self._detail = Static()
        self._has_details = any(thing.detail for thing in things)
        self.choices = Previews() if self._has_details else Choices()
        self.choices.can_focus = False
        self.choices.styles.height = len(things)  # so that the box keeps still as one types

    def compose(self) -> ComposeResult:
        """Yields the box with its note, text field, list and details, and then the key bar."""
        with self._box:
            if self._note:
                yield Static(plain(self._note), classes="faint")
            yield self.field_type(placeholder="Type to find", max_length=100)
            yield self.choices
            if self._has_details:
                yield Pane(self._detail)
        yield KeyBar()

    def on_mount(self) -> None:
        """Lists everything, with the highlight on the thing to start at."""
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        """Narrows the list to what has been typed."""
        event.stop()
        self._list(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Chooses the highlighted row, if there is one."""
        event.stop()
        if self.choices.highlighted is not None:
            self.answer(self._listed[self.choices.highlighted])

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Chooses the row that was clicked."""
        event.stop()
        self.answer(self._listed[event.option_index])

    def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the details of the highlighted row."""
        event.stop()
        self._describe()

    def action_move(self, how: str) -> None:
        """Moves the list's highlight, while the text field keeps the focus."""
        if can_page(self.choices):
            getattr(self.choices, f"action_{how}")()

    def _list(self, typed: str) -> None:
        """Lists the things that have every typed word, with the best matches of name first."""
        found = best_matches(typed, [(thing.name, thing.note) for thing in self._things])
        more = len(found[MOST_LISTED:])
        kept = (index for index, thing in enumerate(self._things) if thing.stays)
        self._listed = list(dict.fromkeys([*found[:MOST_LISTED], *kept]))
        self.choices.set_options(self._row(self._things[index]) for index in self._listed)
        start = self._start if not typed.strip() and self._start < len(self._listed) else 0
        self.choices.highlighted = start if self._listed else None
        count = f"{more:,} more: type to find them" if more else ""
        self._box.border_subtitle = count if found else "nothing matches"
        self._describe()

    def _row(self, thing: SearchRow) -> Content:
        """The row of one thing."""
        if not thing.note:
            return plain(thing.name)
        return line(fit(thing.name, self._width), "  ", (thing.note, FAINT))

    def _describe(self) -> None:
        """Fills the pane with the highlighted thing's details."""
        at = self.choices.highlighted
        detail = None if at is None else self._things[self._listed[at]].detail
        self._detail.update(joined("\n", detail() if detail else ()))
