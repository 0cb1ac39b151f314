"""Which view shows which activity."""

from s3tui.play.position import Position
from s3tui.ui import registry
from s3tui.ui.views.base import ActivityView
from s3tui.ui.views.board import BoardView


def view_for(position: Position) -> ActivityView:
    """The view of the machine that is running, or the generic board."""
    part = registry.VIEWS.get(position.activity.flow.name)
    view: type[ActivityView] = registry.load(part) if part else BoardView
    return view(position)
