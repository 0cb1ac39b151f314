"""A stat block that scrolls."""

from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from s3tui.engine.blocks import StatBlock
from s3tui.ui.statblocks.text import TextRow, text_rows
from s3tui.ui.text import BRASS, EMBER, FAINT, STEAM, line

_WIDEST = 100
_LABEL_STYLES = {
    "title": f"bold {BRASS}",
    "heading": f"bold {STEAM}",
    "row": "bold",
    "warning": f"bold {EMBER}",
}


class StatBlockView(ScrollView, can_focus=True):
    """Only the rows on the screen are styled, since an adventure's block has thousands."""

    DEFAULT_CSS = """
    StatBlockView { overflow: hidden scroll; text-wrap: nowrap; text-overflow: clip; }
    """
    ALLOW_SELECT = False

    _block: StatBlock | None = None
    _rows: tuple[TextRow, ...] = ()
    _width = 0

    def show(self, block: StatBlock | None) -> None:
        """Shows a block from its top, or nothing."""
        self._block = block
        self._lay_out()
        self.scroll_home(animate=False, immediate=True)

    def on_resize(self) -> None:
        """Wraps the block again if the width has changed."""
        if self.scrollable_content_region.width != self._width:
            self._lay_out()

    def action_turn(self, pages: int) -> None:
        """Scrolls down by that many pages, or up if `pages` is negative."""
        self.scroll_relative(y=pages * (self.size.height - 2), animate=False)

    def render_line(self, y: int) -> Strip:
        """Returns one row of the view."""
        at = self.scroll_offset.y + y
        if at >= len(self._rows) or not str(self._rows[at]):
            return Strip.blank(self._width, self.visual_style.rich_style)
        return Visual.to_strips(self, _styled(self._rows[at]), self._width, 1, self.visual_style)[0]

    def _lay_out(self) -> None:
        """Wraps the block to the width that there is, less a cell before the scroll bar."""
        self._width = width = self.scrollable_content_region.width
        self._rows = (
            (*text_rows(self._block, min(width - 1, _WIDEST)),) if self._block and width > 1 else ()
        )
        self.virtual_size = Size(width, len(self._rows))
        self.refresh()


def _styled(row: TextRow) -> Content:
    """Returns a row with its label and its note in their styles."""
    label = (row.label, _LABEL_STYLES.get(row.kind, ""))
    return line(" " * row.indent, label, row.text, (row.note, FAINT))
