"""The chance to win through a game."""

from textual.content import Content
from textual.events import Click
from textual.message import Message

from s3tui.analysis.review import Review
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, RULE, line, plain
from s3tui.ui.widgets.drawing import Drawing

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 5


class Chart(Drawing):
    """A column for the start, each throw and the end, with a mark under one of them."""

    class Picked(Message):
        def __init__(self, point: int) -> None:
            super().__init__()
            self.point = point

    review: Review | None = None
    mark: int | None = None

    def show(self, review: Review, mark: int | None) -> None:
        """Charts the review's chances to win, with a mark under the point at index `mark`."""
        self.review, self.mark = review, mark
        quality = ""
        if review.charted:
            quality = " (exact)" if review.exact else " (estimate)"
        named = review.seats.has_person("foes")
        chance = f"{review.side.title()}' chance" if named else "Chance to win"
        self.border_title = plain(f"{chance}{quality}")
        self.redraw()

    @property
    def _count(self) -> int:
        """The points that the curve will have, so that it keeps its scale as it grows."""
        return max(len(self.review.curve), self.review.throws + 1) if self.review else 0

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the bars of the chance to win, above the mark or the start and end labels."""
        if not self.review or not self.review.curve:
            return [plain("The coach is studying the fight…", FAINT)]
        chances = [point.chance for point in self.review.curve]
        # An odd number of rows puts an even chance in the middle of one.
        room, rows, count = width - _AXIS, max(1, height - 1 - height % 2), self._count
        shown = [column * count // room for column in range(room)]
        if count > room:
            shown[-1] = count - 1
        known = [chances[point] for point in shown if point < len(chances)]
        labels = {rows // 2: " 50%", rows - 1: "100%", 0: "  0%"}
        drawn = [
            line((labels.get(row, "").ljust(_AXIS), FAINT), *(_cell(c, row, rows) for c in known))
            for row in reversed(range(rows))
        ]
        if self.mark is None:
            return [*drawn, plain(f"{'':{_AXIS}}start{'end':>{max(3, room - 5)}}", FAINT)]
        column = min(room - 1, (2 * self.mark + 1) * room // (2 * count))
        return [*drawn, line(" " * (_AXIS + column), ("▲", BRASS))]

    def on_click(self, event: Click) -> None:
        """Posts `Picked` with the index of the point whose column was clicked."""
        if (spot := event.get_content_offset(self)) and spot.x >= _AXIS:
            room = self.size.width - _AXIS
            self.post_message(self.Picked((spot.x - _AXIS) * self._count // room))


def _cell(chance: float, row: int, rows: int) -> tuple[str, str]:
    """Returns the glyph and colour of one cell of a chance's bar. Row 0 is the bottom."""
    eighths = max(0, min(8, max(1, round(8 * rows * chance)) - 8 * row))
    if not eighths:
        return "·" if row == rows // 2 else " ", RULE
    return _EIGHTHS[eighths], JADE if chance >= 0.5 else CINNABAR
