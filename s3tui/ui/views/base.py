"""What a screen needs of an activity's view."""

from abc import ABC, abstractmethod

from textual.content import Content
from textual.widget import Widget

from s3tui.play.position import Position
from s3tui.ui.draft import Draft


class View(ABC):
    HELP = ""
    widget: Widget
    """It goes above the log."""

    @abstractmethod
    def __init__(self, position: Position) -> None: ...

    @abstractmethod
    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the position with the player's choices in the making, and gives a status line."""

    @abstractmethod
    def in_full(self, position: Position) -> list[Content]:
        """Everything there is to know about the state, for the player to read at leisure."""
