"""A page that is one list, with more about the highlighted row below it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static
from textual.widgets.option_list import Option

from s3tui.ui.screens.base import Page
from s3tui.ui.text import BRASS, Part, joined, line, plain
from s3tui.ui.widgets.choices import Previews
from s3tui.ui.widgets.pane import Pane


class Line(NamedTuple):
    text: Part
    detail: Sequence[Part] = ()
    choose: Callable[[], object] | None = None
    """None for a heading."""


def heading(text: Part) -> Line:
    return Line(line(text).stylize(f"bold {BRASS}"))


class ListPage(Page):
    """A subclass gives its `lines`, and calls `relist` when they have changed."""

    DEFAULT_CSS = """
    ListPage {
        #listing { height: 1fr; }
        #lines { height: auto; max-height: 68%; }
        #detail { height: 1fr; }
    }
    """
    AUTO_FOCUS = "#lines"
    EMPTY = ""
    """What the detail says while there is nothing to choose."""

    def __init__(self) -> None:
        super().__init__()
        self.choices = Previews(id="lines", classes="panel")
        self._detail = Static()
        self._lines: list[Line] = []

    def lines(self) -> list[Line]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Container(id="listing"):
            yield self.choices
            yield Pane(self._detail, id="detail", classes="panel")

    def on_screen_resume(self) -> None:
        self.relist()

    def relist(self, from_top: bool = False) -> None:
        at = 0 if from_top else self.choices.highlighted or 0
        self._lines = self.lines()
        self.choices.set_options(
            Option(line(row.text), disabled=row.choose is None) for row in self._lines
        )
        self.choices.display = bool(self._lines)
        live = [index for index, row in enumerate(self._lines) if row.choose]
        self.choices.highlighted = next((i for i in live if i >= at), live[-1] if live else None)
        self.on_option_list_option_highlighted()
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        at = self.choices.highlighted
        detail = plain(self.EMPTY) if at is None else joined("\n", self._lines[at].detail)
        self._detail.update(detail)

    def on_option_list_option_selected(self) -> None:
        at = self.choices.highlighted
        if self.is_active and at is not None and (choose := self._lines[at].choose):
            self.s3.attempt(choose)
