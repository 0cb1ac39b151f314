"""A list to choose from."""

from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import OptionList

from s3tui.ui.keys import bind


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
