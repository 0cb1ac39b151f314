"""A widget that is drawn afresh to suit the room it has."""

from textual.cache import LRUCache
from textual.content import Content
from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from s3tui.ui.text import clip, joined
from s3tui.ui.widgets.canvas import Canvas, Pick

_MOST_STRIPS = 400


class Drawing(Widget):
    """Subclasses give `lines`, and call `redraw` when what they show has changed."""

    DEFAULT_CSS = "Drawing { text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    _room: int | None = None
    _drawn: tuple[tuple[int, int], list[Content]] | None = None

    def lines(self, width: int, height: int) -> list[Content]:
        raise NotImplementedError

    def room(self, container: int, screen: int) -> int:
        """With `height: auto`, the most lines that it may take."""
        return container

    def redraw(self) -> None:
        self._drawn = None
        self.refresh(layout=self._room is not None)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._room = max(1, self.room(container.height, viewport.height))
        return len(self._fitted(width, self._room))

    def render(self) -> Content:
        return joined("\n", self._fitted(self.size.width, self._room or self.size.height))

    def _fitted(self, width: int, height: int) -> list[Content]:
        if width < 8 or height < 1:
            return []
        if self._drawn is None or self._drawn[0] != (width, height):
            rows = [clip(row, width) for row in self.lines(width, height)[:height]]
            self._drawn = (width, height), rows
        return self._drawn[1]


class Scenery(Drawing):
    """A picture above a game's log. It takes the lines that it needs, and leaves the log some."""

    DEFAULT_CSS = "Scenery { height: auto; }"

    def room(self, container: int, screen: int) -> int:
        # Going by the screen keeps the picture still when a tip or a long draft needs a line.
        return min(container - 2, self.share(screen))

    def share(self, screen: int) -> int:
        return screen - (13 if screen < 34 else 19 if screen < 46 else 22)


class SteadyScenery(Scenery):
    """A large picture of a fixed height. Only the lines that change are painted again."""

    class Picked(Message):
        def __init__(self, pick: Pick) -> None:
            super().__init__()
            self.pick = pick

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        """What `lines` last painted on."""
        self._strips: LRUCache[object, Strip] = LRUCache(_MOST_STRIPS)

    def room(self, container: int, screen: int) -> int:
        """A hint or an open list takes the log's lines, and then covers the picture's last."""
        return self.share(screen)

    def redraw(self) -> None:
        if not (self._drawn and self._drawn[1] and self.size.area):
            super().redraw()
            return
        (size, before), self._drawn = self._drawn, None
        pairs = enumerate(zip(before, self._fitted(*size), strict=True))
        if changed := [y for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*(Region(0, y, size[0], 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        rows = self._fitted(width, self._room or self.size.height)
        row = rows[y] if y < len(rows) else Content()
        key = row.plain, tuple(row.spans), width, self.app.theme
        if key not in self._strips:
            strips = Visual.to_strips(self, row, width, 1, self.visual_style, pad=True)
            self._strips[key] = strips[0]
        return self._strips[key]

    def on_click(self, event: Click) -> None:
        if (pick := self.canvas.pick_at(event.x, event.y)) and not pick.note:
            self.post_message(self.Picked(pick))
