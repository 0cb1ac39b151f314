"""An adventure's prose, a page at a time."""

from collections.abc import Sequence
from itertools import pairwise

from textual.content import Content
from textual.message import Message

from s3tui.engine.display import Beat
from s3tui.engine.wrapping import wrap
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, RULE, STEAM, line, plain
from s3tui.ui.widgets.drawing import Drawing

MEASURE = 76
"""Longer lines are hard to read, however wide the terminal."""
_NEWS = {"good": ("+ ", JADE), "bad": ("− ", CINNABAR)}


class ProseView(Drawing):
    """A page of unread prose. While `more` is true, `turn` goes on to the next page."""

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.beats: list[Beat] = []
        self._unread = 0
        """The first beat of this page."""
        self._skipped = 0
        """The lines of that beat that earlier pages showed, if it is longer than a page."""

    @property
    def unread(self) -> Sequence[Beat]:
        """Returns the beats that the player has not yet read to the end."""
        return self.beats[self._unread :]

    @property
    def more(self) -> bool:
        """Whether the unread prose runs on past the current page."""
        return self._next_page(*self.size) is not None

    def add(self, beats: Sequence[Beat]) -> None:
        """Appends beats to the unread prose."""
        self.beats += beats
        self.redraw()

    def mark_read(self) -> None:
        """Marks all the prose so far as read."""
        self._unread, self._skipped = len(self.beats), 0
        self.redraw()

    def turn(self) -> None:
        """Goes on to the next page of unread prose, if there is one."""
        if start := self._next_page(*self.size):
            self._unread, self._skipped = start
            self.redraw()

    def on_resize(self) -> None:
        """Posts `Resized`, so that the screen can check whether the prose still fits."""
        self.post_message(self.Resized())

    def _rows(self, index: int, width: int, old: bool = False) -> list[Content]:
        """A beat, after the blank line that parts it from the one before."""
        beat, width = self.beats[index], min(width, MEASURE)
        if beat.tone == "heading":
            rows = [
                line((row, f"bold {BRASS}"), (" " + "─" * (width - len(row) - 1), RULE))
                for row in wrap(beat.text, width - 2)
            ]
        elif beat.tone == "prose":
            rows = [plain(row, FAINT if old else "") for row in wrap(beat.text, width)]
        else:
            mark, style = _NEWS.get(beat.tone, ("", STEAM))
            rows = [plain(row, FAINT if old else style) for row in wrap(mark + beat.text, width)]
        tones = {beat.tone, self.beats[index - 1].tone}
        after_heading = self.beats[index - 1].tone == "heading"
        parted = index > 0 and bool(tones & {"prose", "heading"}) and not after_heading
        return [Content(), *rows] if parted else rows

    def _fresh(self, width: int) -> list[tuple[int, int, Content]]:
        """Each unread line, with its beat and its place in that beat."""
        rows = [
            (index, place, row)
            for index in range(self._unread, len(self.beats))
            for place, row in enumerate(self._rows(index, width))
        ][self._skipped :]
        return rows[1:] if rows and not rows[0][2] else rows

    def _next_page(self, width: int, height: int) -> tuple[int, int] | None:
        """The beat and line at which the next page starts. None if all fits on this one."""
        rows = self._fresh(width) if width >= 8 and height > 0 else []
        if len(rows) <= height:
            return None
        starts = [b[0] for a, b in pairwise(rows[: height + 1]) if a[0] != b[0]]
        # Best before a new scene, then between paragraphs, and never just after a title.
        others = [index for index in starts if self.beats[index - 1].tone != "heading"]
        scenes = [index for index in others if self.beats[index].tone == "heading"]
        if breaks := scenes[:1] or others[-1:]:
            return breaks[0], 0
        return rows[height][:2]

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the page of unread prose, after as much of the earlier prose as fits."""
        end = self._next_page(width, height)
        page = [row for *at, row in self._fresh(width) if not end or tuple(at) < end]
        index = self._unread
        if self._skipped or any(beat.tone == "heading" for beat in self.unread):
            return page
        # The scene so far stays in view, dimmed, as far as there is room.
        if page and not self._rows(index, width)[0] and len(page) < height:
            page.insert(0, Content())
        while index > 0:
            index -= 1
            earlier = self._rows(index, width, old=bool(self.unread))
            if len(page) + len(earlier) - (not earlier[0]) > height:
                break
            page = earlier + page
            if self.beats[index].tone == "heading":
                break
        return page[1:] if page and not page[0] else page
