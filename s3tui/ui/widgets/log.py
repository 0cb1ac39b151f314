"""The story so far. Only the lines in view are drawn, so its length costs nothing."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.segment import Segment
from textual.binding import BindingType
from textual.events import Click
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from s3tui.engine.display import Beat
from s3tui.engine.entries import Side
from s3tui.engine.wrapping import wrap
from s3tui.ui.keys import bind
from s3tui.ui.text import reflowed
from s3tui.ui.widgets.folding import with_aside

_MARKS = {"good": "+", "bad": "−"}


class StoryLog(ScrollView, can_focus=True):
    HELP = """
    ## The log
    A line marked `▸` opens into the arithmetic behind it: move to it and confirm, or click it.
    `+` marks good news for your side and `−` bad. What happened before your last decision is dim.
    """
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"log--{part}"
        for part in ("plain", "prose", "good", "bad", "heading", "old", "detail", "at")
    }
    DEFAULT_CSS = """
    StoryLog {
        height: 1fr; overflow: hidden scroll; background: transparent;
        & > .log--plain, & > .log--prose { color: $foreground; }
        & > .log--good { color: $success; }
        & > .log--bad { color: $error; }
        & > .log--heading { color: $primary; text-style: bold; }
        & > .log--old { color: $text-muted; }
        & > .log--detail { color: $secondary; }
        & > .log--at { color: $background; background: $primary; text-style: bold; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commit", "open", label="arithmetic"),
        bind("up", "step(-1)", label="line"),
        bind("down", "step(1)", label="line"),
        bind("list", "open", show=False),
    ]
    ALLOW_SELECT = False

    def __init__(self, beats: Iterable[Beat] = (), classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.beats = list(beats)
        self.opened: set[int] = set()
        self.cursor = 0
        self._fresh = 0
        self._side: Side = "heroes"
        self._width = 0
        self._rows: list[tuple[int, str, bool]] = []
        """For each line on screen: its beat, its text, and whether it is arithmetic."""

    def add(self, beats: Iterable[Beat]) -> None:
        """Appends beats to the log, and scrolls to the end unless the log has the focus."""
        start = len(self.beats)
        self.beats += beats
        if self._width and start < len(self.beats):
            for index in range(start, len(self.beats)):
                self._rows += self._wrap(index)
            self._measure(follow=not self.has_focus)

    def wind(self, beats: Sequence[Beat], fresh: int) -> None:
        """Shows just these beats, dimmed up to `fresh`. They must be a start of the same story."""
        kept = min(len(beats), len(self.beats))
        del self._rows[self._span(kept).start :], self.beats[kept:]
        self.add(beats[kept:])
        self.age(fresh)
        self.cursor = max(0, min(self.cursor, len(beats) - 1))
        self._measure(follow=True)

    def age(self, fresh: int) -> None:
        """Dims the beats before the index `fresh`."""
        if fresh != self._fresh:
            self._fresh = fresh
            self.refresh()

    def view_from(self, side: Side) -> None:
        """Marks and colours the news as good or bad for this side."""
        if side != self._side:
            self._side = side
            self.refresh()

    def _wrap(self, index: int) -> list[tuple[int, str, bool]]:
        """Returns a beat's wrapped rows, each as (beat index, text, whether it is a detail)."""
        beat, width = self.beats[index], self._width
        if beat.tone == "heading" and not beat.detail:
            return [
                (index, f"── {row} ".ljust(width, "─"), False) for row in wrap(beat.text, width - 4)
            ]
        opener = " "
        if beat.detail:
            opener = "▾" if index in self.opened else "▸"
        margin = f"{opener}  "
        rows = [
            (index, ("   " if number else margin) + row, False)
            for number, row in enumerate(with_aside(reflowed(beat.text), width - 3))
        ]
        for detail in beat.detail if index in self.opened else ():
            rows += [(index, f"   │ {row}", True) for row in wrap(detail, width - 5)]
        return rows

    def _span(self, index: int) -> slice:
        """The range of screen lines that the beat with this index takes."""
        return slice(bisect_left(self._rows, (index,)), bisect_left(self._rows, (index + 1,)))

    def _measure(self, follow: bool) -> None:
        """Updates the scrolling height, and with `follow` scrolls to the end."""
        self.virtual_size = Size(self._width, len(self._rows))
        if follow:
            self.scroll_to(y=self._resting_row(), animate=False, immediate=True, force=True)
        self.refresh()

    def _resting_row(self) -> int:
        """Returns the top row of a log at its end. A single line shows how the last news starts."""
        if self.size.height != 1:
            return self.max_scroll_y
        news = (i for i in reversed(range(len(self.beats))) if self.beats[i].tone != "heading")
        return bisect_left(self._rows, (next(news, 0),))

    def on_resize(self) -> None:
        """Wraps the log again for a new width, and keeps the end or the cursor in view."""
        width = self.scrollable_content_region.width
        if width != self._width and width > 8:
            self._width = width
            self._rows = [row for index in range(len(self.beats)) for row in self._wrap(index)]
        self._measure(follow=not self.has_focus)
        if self.has_focus:
            self._reveal()

    def render_line(self, y: int) -> Strip:
        """Returns visible row `y`, styled by its beat's tone and age and by the cursor."""
        y += self.scroll_offset.y
        if y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        index, text, detail = self._rows[y]
        tone = self.beats[index].seen_by(self._side).tone
        if tone in _MARKS and y == self._span(index).start:
            # The mark is added here, so that a change of side need not wrap the story again.
            text = f"{text[0]}{_MARKS[tone]}{text[2:]}"
        part: str = "old" if index < self._fresh else tone
        if detail:
            part = "detail"
        elif self.has_focus:
            part = "at" if index == self.cursor else tone
        style = self.get_component_rich_style(f"log--{part}")
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)

    def focus_on_click(self) -> bool:
        """A click opens a line and leaves the keys with the decision."""
        return False

    def on_focus(self) -> None:
        """Puts the cursor on the latest beat that has details, or else on the last beat."""
        detailed = (i for i in reversed(range(len(self.beats))) if self.beats[i].detail)
        self.cursor = next(detailed, max(0, len(self.beats) - 1))
        self._reveal()

    def on_blur(self) -> None:
        """Scrolls back to the end of the log."""
        self._measure(follow=True)

    def action_step(self, by: int) -> None:
        """Moves the cursor by `by` beats, starting from the nearest beat that is in view."""
        if self._rows:
            # The page keys may have left the cursor out of view.
            top = min(self.scroll_offset.y, len(self._rows) - 1)
            view = self._rows[top : top + max(1, self.size.height)]
            cursor = max(view[0][0], min(self.cursor, view[-1][0]))
            self.cursor = max(0, min(cursor + by, len(self.beats) - 1))
            self._reveal()

    def action_open(self) -> None:
        """Shows or hides the details of the beat under the cursor."""
        if self._rows and self.beats[self.cursor].detail:
            self.opened ^= {self.cursor}
            self._rows[self._span(self.cursor)] = self._wrap(self.cursor)
            self._measure(follow=False)
            self._reveal()

    def on_click(self, event: Click) -> None:
        """Moves the cursor to the clicked beat, and shows or hides its details."""
        spot = event.get_content_offset(self)
        if spot is not None and (y := spot.y + self.scroll_offset.y) < len(self._rows):
            self.cursor = self._rows[y][0]
            self.action_open()

    def _reveal(self) -> None:
        """Scrolls the beat under the cursor into view."""
        span = self._span(self.cursor)
        region = Region(0, span.start, 1, span.stop - span.start)
        self.scroll_to_region(region, animate=False, immediate=True, force=True)
        self.refresh()
