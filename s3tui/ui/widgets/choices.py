"""A list to choose from."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.binding import BindingType
from textual.events import Click
from textual.strip import Strip
from textual.widgets import OptionList

from s3tui.ui.keys import bind

PAGING = ("page_up", "page_down")


def can_page(options: OptionList) -> bool:
    """Whether the list has been given room yet. Textual fails on paging it before that."""
    return bool(options.scrollable_content_region)


class Choices(OptionList):
    """An option list in the game's look, which follows the player's keys."""

    DEFAULT_CSS = """
    Choices, Choices:focus {
        border: none; padding: 0; background: transparent; background-tint: transparent;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    Choices > .option-list--option { padding: 0 1; }
    Choices > .option-list--option-disabled { color: $text-muted; }
    Choices > .option-list--separator { color: $border-blurred; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commit", "select", label="choose"),
        bind("up", "cursor_up", show=False),
        bind("down", "cursor_down", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables the paging keys until the list has room on screen."""
        return action not in PAGING or can_page(self)

    def render_line(self, y: int) -> Strip:
        """An option's own colours would be lost against the highlight, so they give way to it."""
        strip = super().render_line(y)
        first = next((segment.style for segment in strip), None)
        if first is None or first.meta.get("option", -1) != self.highlighted:
            return strip
        lit = self.get_visual_style("option-list--option", "option-list--option-highlighted")
        ink = Style(color=lit.rich_style.color)
        return Strip(Segment.apply_style(strip, post_style=ink), strip.cell_length)


class Previews(Choices):
    """The first click on a row shows more about it, and only the second chooses it."""

    _clicked: int | None = None

    def on_click(self, event: Click) -> None:
        """Highlights a row on its first click, and lets a second click choose it."""
        row = event.style.meta.get("option")
        if row is None or self.options[row].disabled:
            return
        if row == self._clicked == self.highlighted:
            self._clicked = None
        else:
            event.prevent_default()
            self.highlighted = self._clicked = row
