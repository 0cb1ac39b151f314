"""A widget that is drawn afresh to suit the room it has."""

from collections.abc import Sequence
from functools import cached_property

from textual.cache import LRUCache
from textual.content import Content
from textual.events import Click
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from s3tui.ui.text import clip, joined
from s3tui.ui.widgets.canvas import Canvas, Hotspot

_MOST_STRIPS = 200


class Drawing(Widget):
    """Subclasses give `lines`, and call `redraw` when what they show has changed."""

    DEFAULT_CSS = "Drawing { text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    _room: int | None = None
    _drawn: tuple[tuple[int, int], list[Content]] | None = None

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the lines to show in a space of `width` by `height` cells."""
        raise NotImplementedError

    def room(self, container: int, screen: int) -> int:
        """The most lines that the widget may take when it has `height: auto`."""
        return container

    def redraw(self) -> None:
        """Forgets the cached lines and asks for a repaint."""
        self._drawn = None
        self.refresh(layout=self._room is not None)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Returns how many lines the drawing takes of the room that it is allowed."""
        self._room = max(1, self.room(container.height, viewport.height))
        return len(self._fitted(width, self._room))

    def render(self) -> Content:
        """Returns the drawing's lines, fitted to the widget, as one piece of text."""
        return joined("\n", self._fitted(self.size.width, self._room or self.size.height))

    def render_line(self, y: int) -> Strip:
        """Renders a line through a cache, since styling is the larger part of a repaint."""
        if self.styles.content_align != ("left", "top"):
            return super().render_line(y)
        width, height = self.size
        rows = self._fitted(width, self._room or height)
        if y >= len(rows):
            return Strip.blank(width, self.visual_style.rich_style)
        row = rows[y]
        key = row.plain, tuple(row.spans), width, self.visual_style, self.app.theme
        if (strip := self._strips.get(key)) is None:
            styled = Visual.to_strips(self, row or Content("\n"), width, 1, self.visual_style)
            strip = self._strips[key] = styled[0]
        return strip

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A drawing has only the theme's colours, so there are none of ANSI's to convert."""
        return [f for f in super().get_line_filters() if not isinstance(f, ANSIToTruecolor)]

    @cached_property
    def _strips(self) -> LRUCache[object, Strip]:
        """Returns this widget's cache of recently rendered lines."""
        return LRUCache(_MOST_STRIPS)

    def _fitted(self, width: int, height: int) -> list[Content]:
        """The result of `lines`, clipped to this size and kept until the next `redraw`."""
        if width < 8 or height < 1:
            return []
        if self._drawn is None or self._drawn[0] != (width, height):
            rows = [clip(row, width) for row in self.lines(width, height)[:height]]
            self._drawn = (width, height), rows
        return self._drawn[1]


class Clickable(Drawing):
    """A drawing whose parts stand for the player's choices."""

    class Picked(Message):
        def __init__(self, pick: Hotspot) -> None:
            super().__init__()
            self.pick = pick

    def pick_at(self, x: int, y: int) -> Hotspot | None:
        """What is drawn at a cell, counted from inside any padding."""
        raise NotImplementedError

    def on_click(self, event: Click) -> None:
        """Posts `Picked` for the hotspot that was clicked, unless it is only a note."""
        spot = event.get_content_offset(self)
        if spot is not None and (pick := self.pick_at(*spot)) and not pick.note:
            self.post_message(self.Picked(pick))


class Scenery(Drawing):
    """A picture above a game's log. It takes the lines that it needs, and leaves the log some."""

    DEFAULT_CSS = "Scenery { height: auto; }"

    def room(self, container: int, screen: int) -> int:
        """Returns the most lines it may take: its share of the screen, leaving the log two."""
        # Going by the screen keeps the picture still when a tip or a long draft needs a line.
        return min(container - 2, self.share(screen))

    def share(self, screen: int) -> int:
        """The lines that the picture may take on a screen of that height."""
        if screen < 34:
            return screen - 13
        if screen < 46:
            return screen - 19
        return screen - 22


class SteadyScenery(Scenery, Clickable):
    """A large picture of a fixed height. Only the lines that change are painted again."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        """What `lines` last painted on."""
        self._before: tuple[tuple[int, int], list[Content]] | None = None
        """What is on screen, while a redrawing is due."""
        self._given_up = 0

    def give_up(self, lines: int) -> None:
        """Draws the picture in that many lines fewer than its share of the screen."""
        if lines != self._given_up:
            self._given_up = lines
            self.refresh(layout=True)

    def room(self, container: int, screen: int) -> int:
        """A hint or an open list takes the log's lines, and then covers the picture's last."""
        return self.share(screen) - self._given_up

    def redraw(self) -> None:
        """Schedules a repaint. Several calls in a row cost only one."""
        if self._before is None and self._drawn and self._drawn[1] and self.size.area:
            self._before = self._drawn
            self.call_later(self._repaint)
        if self._before is None:
            super().redraw()
        self._drawn = None

    def _repaint(self) -> None:
        """Refreshes only the lines that differ from those drawn before."""
        assert self._before
        (size, before), self._before = self._before, None
        pairs = enumerate(zip(before, self._fitted(*size), strict=True))
        if changed := [y for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*(Region(0, y, size[0], 1) for y in changed))

    def pick_at(self, x: int, y: int) -> Hotspot | None:
        """Returns the canvas's topmost hotspot at this cell, or None."""
        return self.canvas.pick_at(x, y)
