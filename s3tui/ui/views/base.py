"""What a screen needs of an activity's view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from s3tui.play.position import Position
from s3tui.ui.draft import Draft


class Intent(NamedTuple):
    """What somebody would do if they acted now."""

    deed: str
    """A word or two, such as "attack" or "waits"."""
    target: int | None = None
    zone: str = ""
    """Where they would go first."""
    threat: str = ""
    """What it may come to, such as "62% hit". It is left out where there is no room."""


class View(ABC):
    HELP = ""
    widget: Widget
    """It goes above the log."""
    intents: Mapping[int, Intent] = MappingProxyType({})
    """By fighter. They are shown from the next `draw`."""

    @abstractmethod
    def __init__(self, position: Position) -> None: ...

    @abstractmethod
    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the position with the player's choices in the making, and gives a status line."""

    @abstractmethod
    def in_full(self, position: Position) -> list[Content]:
        """Everything there is to know about the state, for the player to read at leisure."""
