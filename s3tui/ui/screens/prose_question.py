"""A question whose answer may run to several paragraphs."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from s3tui.ui.screens.dialogs import Question

R = TypeVar("R")


class ProseQuestion(Question[R]):
    """A `Question` with a field that wraps. Enter still confirms."""

    HELP = "Type your text and confirm it. Ctrl+N starts a new paragraph."
    DEFAULT_CSS = "ProseQuestion TextArea { height: 9; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "confirm", priority=True),
        Binding("ctrl+n", "paragraph", "new paragraph"),
    ]

    def field(self, start: str) -> TextArea:
        """Returns the field, with the cursor at the end of the text."""
        area = TextArea(start, highlight_cursor_line=False)
        area.cursor_location = area.document.end
        return area

    def typed(self) -> str:
        """Returns the text in the field."""
        return self.query_one(TextArea).text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leaves Enter to a button that has the focus."""
        return action != "submit" or isinstance(self.focused, TextArea)

    def action_submit(self) -> None:
        """Confirms the text."""
        self.action_confirm()

    def action_paragraph(self) -> None:
        """Starts a new paragraph at the cursor."""
        self.query_one(TextArea).insert("\n\n")
