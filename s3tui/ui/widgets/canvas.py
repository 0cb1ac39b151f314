"""A grid of cells to paint on, which remembers what a click on each would mean."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content, Span
from textual.geometry import Region

from s3tui.ui.text import Part, clip


class Hotspot(NamedTuple):
    """Something on a picture that can be pointed at."""

    zone: str = ""
    """A zone, or a way on the road."""
    fighters: tuple[int, ...] = ()
    exit: bool = False
    note: str = ""
    """Something to read that may have been cut short. It is not for clicking."""
    place: tuple[int, int] | None = None
    """A leg and a lane of a campaign's map."""
    ware: str = ""
    """The ID of a reward, or of something for sale."""


def topmost(picks: Sequence[tuple[Region, Hotspot]], x: int, y: int) -> Hotspot | None:
    """The last of the picks whose area has the cell."""
    return next((pick for area, pick in reversed(picks) if area.contains(x, y)), None)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._glyphs = [[" "] * width for _ in range(height)]
        self._inks = [[""] * width for _ in range(height)]
        self._papers = [[""] * width for _ in range(height)]
        self.picks: list[tuple[Region, Hotspot]] = []
        """Later ones lie on top."""
        self.written: list[Region] = []
        """Where `write` has put words, which nothing should be drawn over."""
        self.captions: dict[int | None, Region] = {}
        """The line that names each fighter."""

    def put(self, x: int, y: int, text: str, style: str = "") -> None:
        """Paints glyphs that are each one cell wide. What falls outside is dropped."""
        if x < 0:
            x, text = 0, text[-x:]
        text = text[: max(0, self.width - x)]
        if 0 <= y < self.height:
            self._glyphs[y][x : x + len(text)] = text
            self._inks[y][x : x + len(text)] = [style] * len(text)

    def stamp(self, x: int, y: int, rows: tuple[str, ...], style: str) -> None:
        """Paints a drawing through whose blanks the background shows."""
        for down, row in enumerate(rows):
            for across, glyph in enumerate(row):
                if glyph != " ":
                    self.put(x + across, y + down, glyph, style)

    def write(self, x: int, y: int, part: Part, width: int | None = None) -> int:
        """Paints any text, clipped to `width`, and returns the column after it."""
        room = self.width - x if width is None else min(width, self.width - x)
        content = clip(part, room)
        if x < 0 or not 0 <= y < self.height:
            return x
        self.written.append(Region(x, y, content.cell_length, 1))
        styles = [""] * len(content.plain)
        for start, end, style in content.spans:
            styles[start:end] = [f"{under} {style}".lstrip() for under in styles[start:end]]
        glyphs, inks, last = self._glyphs[y], self._inks[y], x
        for glyph, style in zip(content.plain, styles, strict=True):
            cells = 1 if glyph < "\u0300" else cell_len(glyph)
            if not cells:
                glyphs[last] += glyph
            elif x + cells <= self.width:
                # The second cell of a wide character holds nothing.
                glyphs[x : x + cells], inks[x : x + cells] = [glyph, ""][:cells], [style] * cells
                last, x = x, x + cells
        return x

    def tint(self, region: Region, paper: str) -> None:
        """Sets the background style of the region's cells to `paper`."""
        x, y, width, height = region.intersection(Region(0, 0, self.width, self.height))
        for row in self._papers[y : y + height]:
            row[x : x + width] = [paper] * width

    def blank(self, x: int, y: int, width: int = 1) -> bool:
        """Whether the `width` cells from (x, y) are all on the canvas and hold only spaces."""
        inside = x >= 0 and x + width <= self.width and 0 <= y < self.height
        return inside and self._glyphs[y][x : x + width] == [" "] * width

    def pick_at(self, x: int, y: int) -> Hotspot | None:
        """Returns the topmost hotspot that covers this cell, or None."""
        return topmost(self.picks, x, y)

    def rows(self) -> list[Content]:
        """Returns the canvas as lines of styled text."""
        return [
            _row(tuple(glyphs), tuple(inks), tuple(papers))
            for glyphs, inks, papers in zip(self._glyphs, self._inks, self._papers, strict=True)
        ]


@lru_cache(maxsize=256)  # most rows are the same from one key to the next
def _row(glyphs: tuple[str, ...], inks: tuple[str, ...], papers: tuple[str, ...]) -> Content:
    """Returns a row of cells as styled text, with one span for each run of the same style."""
    spans, cell, offset = [], 0, 0
    for (paper, ink), run in groupby(zip(papers, inks, strict=True)):
        end = cell + len(list(run))
        length = len("".join(glyphs[cell:end]))
        if paper or ink:
            style = ink if " on " in ink else f"{ink} {paper}".strip()
            spans.append(Span(offset, offset + length, style))
        cell, offset = end, offset + length
    return Content("".join(glyphs), spans)
