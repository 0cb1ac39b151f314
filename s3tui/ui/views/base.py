"""What a screen needs of an activity's view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType

from textual.content import Content
from textual.widget import Widget

from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.play.game import HistoryEntry
from s3tui.play.intents import Intent
from s3tui.play.position import Position
from s3tui.ui.draft import Draft
from s3tui.ui.widgets.canvas import Hotspot
from s3tui.ui.widgets.drawing import SteadyScenery

_COMPACT_LINES = 9
"""The least height of a picture that keeps its goals, the fighters' names and the next turn."""


class ActivityView(ABC):
    HELP = ""
    widget: Widget
    """The picture that goes above the log."""
    intents: Mapping[int, Intent] = MappingProxyType({})
    """The enemies' intents by fighter, shown from the next `draw`."""
    side: Side = "heroes"
    """The side whose view is shown, from the next `draw`."""
    _picked: object = None

    @abstractmethod
    def __init__(self, position: Position) -> None: ...

    @abstractmethod
    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the position with the player's choices in the making, and gives a status line."""

    @abstractmethod
    def in_full(self, position: Position) -> list[Content]:
        """Everything there is to know about the state, for the player to read at leisure."""

    def spare_lines(self) -> int:
        """Returns how many lines a fixed picture can give up and still be read."""
        widget = self.widget
        if not isinstance(widget, SteadyScenery):
            return 0
        return max(0, widget.share(widget.app.size.height) - _COMPACT_LINES)

    def make_room(self, wanted: int) -> None:
        """Draws a fixed picture in `wanted` lines fewer than its share of the screen."""
        if isinstance(self.widget, SteadyScenery):
            self.widget.give_up(wanted)

    def subjects(self) -> list[str]:
        """The names of those whom the picture singles out, the most important first."""
        return []

    def mark(self, entry: HistoryEntry | None) -> bool:
        """Shows what just happened, from the next `draw`. True if it deserves a pause."""
        return False

    def path_to(self, draft: Draft, pick: Hotspot) -> list[Option] | None:
        """The choices that a click stands for, from the start of the draft, if it has a meaning."""
        return None

    def pick(self, draft: Draft, pick: Hotspot) -> bool:
        """Turns the draft towards a click. True for the same click again, which confirms it."""
        if self._picked == (pick, draft, draft.options):
            return True
        path = self.path_to(draft, pick)
        if path is not None and path != draft.options[: len(path)]:
            draft.follow(path)
        self._picked = None if path is None else (pick, draft, draft.options)
        return False
