"""A page that is one list, with more about the highlighted row below it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import Static
from textual.widgets.option_list import Option

from s3tui.ui.screens.base import Page
from s3tui.ui.text import BRASS, Part, joined, line, plain
from s3tui.ui.widgets.choices import Previews
from s3tui.ui.widgets.pane import Pane


class ListLine(NamedTuple):
    text: Part
    detail: Sequence[Part] = ()
    choose: Callable[[], object] | None = None
    """None for a heading."""


class LazyLine(NamedTuple):
    """A row of a list that may be long. Its words are made only when they are shown."""

    text: Callable[[], Content]
    detail: Callable[[], Sequence[Part]]
    choose: Callable[[], object]


class LazyText(Visual):
    """The text of an option, which is one line high and is made only when it is shown."""

    def __init__(self, text: Callable[[], Content]) -> None:
        self._text = text

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        """Builds the row's text now that it is needed, and renders it."""
        return self._text().render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        """Returns the container's whole width, without building the text."""
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        """Returns a height of one line, without building the text."""
        return 1


def heading(text: Part) -> ListLine:
    """Returns a bold row that titles a group and cannot be chosen."""
    return ListLine(line(text).stylize(f"bold {BRASS}"))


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
        self._lines: Sequence[ListLine | LazyLine] = []

    def lines(self) -> Sequence[ListLine | LazyLine]:
        """Returns the rows of the list, headings included. Every subclass overrides it."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        """Yields the list, and below it the pane of details."""
        with Container(id="listing"):
            yield self.choices
            yield Pane(self._detail, id="detail", classes="panel")

    def on_screen_resume(self) -> None:
        """Rebuilds the list whenever the page comes to the top."""
        self.relist()

    def relist(self, from_top: bool = False) -> None:
        """Rebuilds the list from `lines`. The highlight keeps its place, unless `from_top`."""
        at = 0 if from_top else self.choices.highlighted or 0
        self._lines = self.lines()
        self.choices.set_options(map(_option, self._lines))
        self.choices.display = bool(self._lines)
        live = [index for index, row in enumerate(self._lines) if row.choose is not None]
        self.choices.highlighted = next((i for i in live if i >= at), live[-1] if live else None)
        self.on_option_list_option_highlighted()
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        """Shows the highlighted row's details, or `EMPTY` if no row is highlighted."""
        at = self.choices.highlighted
        if at is None:
            self._detail.update(plain(self.EMPTY))
            return
        row = self._lines[at]
        self._detail.update(joined("\n", row.detail() if isinstance(row, LazyLine) else row.detail))

    def on_option_list_option_selected(self) -> None:
        """Calls the highlighted row's `choose`."""
        at = self.choices.highlighted
        if self.is_active and at is not None and (choose := self._lines[at].choose):
            self.s3.attempt(choose)


def _option(row: ListLine | LazyLine) -> Option:
    """Returns the list widget's option for a row, disabled if the row is a heading."""
    if isinstance(row, LazyLine):
        return Option(LazyText(row.text))
    return Option(line(row.text), disabled=row.choose is None)
