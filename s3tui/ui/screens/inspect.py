"""The state of a game in full."""

import re
import sys
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.widgets.drawing import Drawing

_BEFORE_FIGURE, _JOINER = re.compile(r"(?<=\w) (?=\d)"), "\ue000"


def _wrapped(text: Content, width: int) -> list[Content]:
    """Wraps text, and keeps each figure on the line of the word that it follows."""
    joined = Content(_BEFORE_FIGURE.sub(_JOINER, text.plain), list(text.spans))
    return [Content(row.plain.replace(_JOINER, " "), list(row.spans)) for row in joined.wrap(width)]


class WrappedLines(Drawing):
    """Lines of any length. What runs over is indented."""

    DEFAULT_CSS = "WrappedLines { height: auto; }"

    def __init__(self, rows: list[Content]) -> None:
        super().__init__()
        self.rows = rows

    def room(self, container: int, screen: int) -> int:
        """Returns an unlimited height, so that no line is cut off."""
        return sys.maxsize

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the rows wrapped to `width`. Indented rows get a hanging indent if it fits."""
        drawn = []
        for row in self.rows:
            indent = 10 if row.plain.startswith("  ") and width > 40 else 0
            first, *rest = _wrapped(row[indent:], width - indent) or [Content()]
            drawn += [row[:indent] + first, *(more.pad_left(indent) for more in rest)]
        return drawn


class InspectScreen(Page):
    TITLE = "Inspect"
    HELP = "All that the play screen had no room for. The arrow and page keys scroll."
    DEFAULT_CSS = "InspectScreen VerticalScroll { padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [bind("survey", "back", show=False)]

    def __init__(self, lines: list[Content]) -> None:
        super().__init__()
        self.lines = lines

    def body(self) -> ComposeResult:
        """Yields the lines, wrapped, in a scrolling area."""
        with VerticalScroll():
            yield WrappedLines(self.lines)
