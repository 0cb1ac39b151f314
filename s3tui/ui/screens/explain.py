"""Explaining the words of a screen where they stand, by key or by mouse."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click, MouseMove, Resize
from textual.geometry import Offset, Region
from textual.widget import Widget

from s3tui.engine.teaching import Term
from s3tui.play.position import Position
from s3tui.ui.glossary import Glossary
from s3tui.ui.keys import bind
from s3tui.ui.reader import reader_for
from s3tui.ui.screens.base import Dialog, Page
from s3tui.ui.text import BRASS, FAINT, LIT, line, plain, wrapped
from s3tui.ui.widgets.bars import KeyBar, TitleBar
from s3tui.ui.widgets.canvas import Canvas
from s3tui.ui.widgets.drawing import Drawing
from s3tui.ui.widgets.frames import box, edge, shortened

_WIDEST = 84
"""The greatest width of an explanation's box."""


class PlacedTerm(NamedTuple):
    """A term, and the cells of the screen that name it."""

    area: Region
    words: str
    term: Term


def _placed_terms(glossary: Glossary, row: str, y: int) -> list[PlacedTerm]:
    """Returns the terms that line `y` of the screen names."""
    return [
        PlacedTerm(Region(cell_len(row[:a]), y, cell_len(row[a:b]), 1), row[a:b], term)
        for a, b, term in glossary.mentions(row)
    ]


def _text_of(widget: Widget, area: Region) -> list[str]:
    """Returns the lines that a widget shows in an area of the screen."""
    return [strip.text for strip in widget.render_lines(area.translate(-widget.region.offset))]


class MarkedScreen(Drawing):
    """A screen's text with its terms underlined, and the chosen term's explanation beside it."""

    DEFAULT_CSS = "MarkedScreen { width: 100%; height: 100%; background: $background; }"

    def __init__(self, rows: list[str], terms: list[PlacedTerm], chosen: PlacedTerm) -> None:
        super().__init__()
        self.rows, self.terms, self.chosen = rows, terms, chosen
        self.box = Region()
        """Where the explanation was last drawn."""

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the marked text, with the explanation above or below the chosen word."""
        canvas = Canvas(width, height)
        for y, row in enumerate(self.rows):
            canvas.write(0, y, (row, FAINT))
        for placed in self.terms:
            style = LIT if placed == self.chosen else "underline $foreground"
            canvas.write(*placed.area.offset, (placed.words, style))
        word, term, wide = self.chosen.area, self.chosen.term, min(width, _WIDEST)
        above, below = word.y, height - word.bottom
        text = shortened(wrapped(term.text, wide - 4), max(above, below) - 2)
        top = edge("╭╮", (term.name, f"bold {BRASS}"), "", wide, BRASS)
        bottom = edge("╰╯", "", ("Arrows or a click: another word · Esc: back", FAINT), wide, BRASS)
        rows = box(top, [row.pad_left(1) for row in text], bottom, len(text), BRASS)
        y = word.bottom if len(rows) <= below else word.y - len(rows)
        self.box = Region(max(0, min(word.x - 2, width - wide)), y, wide, len(rows))
        canvas.tint(self.box, "on $surface")
        for down, drawn in enumerate(rows):
            canvas.write(self.box.x, y + down, drawn)
        return canvas.rows()


class ExplainScreen(Dialog[None]):
    """The screen below, held still while the player moves from word to word."""

    HELP = "Each underlined word has an explanation. Pick one with the arrows or the mouse."
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)", label="word", purpose="Explain the word before"),
        bind("right", "step(1)", label="word", purpose="Explain the next word"),
        bind("up", "line(-1)", label="line", purpose="Explain a word on the line above"),
        bind("down", "line(1)", label="line", purpose="Explain a word on the line below"),
        Binding("tab", "step(1)", show=False),
        Binding("shift+tab", "step(-1)", show=False),
        bind("explain", "back", show=False),
        bind("commit", "back", show=False),
    ]

    def __init__(self, rows: list[str], terms: list[PlacedTerm], chosen: PlacedTerm) -> None:
        super().__init__()
        self.marked = MarkedScreen(rows, terms, chosen)

    def compose(self) -> ComposeResult:
        """Yields the marked copy of the screen below."""
        yield self.marked

    def _choose(self, placed: PlacedTerm) -> None:
        """Explains this term."""
        self.marked.chosen = placed
        self.marked.redraw()

    def action_step(self, by: int) -> None:
        """Explains the next term in reading order, or the one before if `by` is -1."""
        terms = self.marked.terms
        self._choose(terms[(terms.index(self.marked.chosen) + by) % len(terms)])

    def action_line(self, by: int) -> None:
        """Explains the nearest term on the next line that has one, going up if `by` is -1."""
        here, height = self.marked.chosen.area, len(self.marked.rows)

        def distance(placed: PlacedTerm) -> tuple[int, int]:
            """Returns the lines to the term, going round the screen's end, and the columns."""
            return ((placed.area.y - here.y) * by - 1) % height, abs(placed.area.x - here.x)

        self._choose(min(self.marked.terms, key=distance))

    def on_click(self, event: Click) -> None:
        """Explains the term that was clicked. A click on anything else closes the screen."""
        spot = event.screen_offset
        clicked = next((each for each in self.marked.terms if each.area.contains(*spot)), None)
        if clicked and not self.marked.box.contains(*spot):
            self._choose(clicked)
        else:
            self.action_back()

    def on_resize(self, event: Resize) -> None:
        """Closes the screen if the terminal no longer has the size of the text that it copied."""
        rows = self.marked.rows
        if event.size != (cell_len(rows[0]), len(rows)):
            self.action_back()


class ExplainedPage(Page):
    """A page that shows a position, and explains its words under the mouse or on a key.

    A subclass binds the `explain` key where it belongs in its key bar.
    """

    DEFAULT_CSS = """
    ExplainedPage Tooltip { max-width: 60; padding: 0 1; border: round $primary; }
    """

    _glossary: tuple[Position, Glossary] | None = None

    @property
    def position(self) -> Position:
        """The position that the page shows."""
        raise NotImplementedError

    def subjects(self) -> Sequence[str]:
        """Returns the names of the terms that the player most likely wants, the likeliest first."""
        return ()

    def glossary(self) -> Glossary:
        """Returns the glossary of the position that is shown."""
        position = self.position
        if self._glossary is None or self._glossary[0] is not position:
            self._glossary = position, Glossary(reader_for(position).terms())
        return self._glossary[1]

    def _rows(self) -> list[str]:
        """Returns the text of each line of the screen."""
        canvas = Canvas(*self.size)
        for widget in self.walk_children(Widget):
            if not widget.children and widget.region:
                area = self.find_widget(widget).visible_region
                for y, text in enumerate(_text_of(widget, area), area.y):
                    canvas.write(area.x, y, text)
        return [row.plain for row in canvas.rows()]

    def action_explain(self) -> None:
        """Marks the words that can be explained, and explains the likeliest of them."""
        if not self.is_active:
            return
        rows, glossary = self._rows(), self.glossary()
        # The first and last lines are the title bar and the key bar.
        lines = range(1, len(rows) - 1)
        terms = [placed for y in lines for placed in _placed_terms(glossary, rows[y], y)]
        if not terms:
            self.notify("No word on this screen has an explanation.")
            return
        wanted = (each for name in self.subjects() for each in terms if each.term.name == name)
        self.app.push_screen(ExplainScreen(rows, terms, next(wanted, terms[0])))

    def on_mouse_move(self, event: MouseMove) -> None:
        """Makes the explanation of the word under the pointer the page's tooltip."""
        term = self._term_at(event.screen_offset)
        self.tooltip = term and line((term.name, f"bold {BRASS}"), "\n", plain(term.text))

    def _term_at(self, spot: Offset) -> Term | None:
        """Returns the term that is named at this cell of the screen, or None."""
        widget = next((widget for widget, _ in self.get_widgets_at(*spot)), self)
        if widget.children or isinstance(widget, TitleBar | KeyBar):
            return None
        area = widget.region
        (row,) = _text_of(widget, Region(area.x, spot.y, area.width, 1))
        terms = _placed_terms(self.glossary(), " " * area.x + row, spot.y)
        return next((placed.term for placed in terms if placed.area.contains(*spot)), None)
