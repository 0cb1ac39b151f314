"""Which view shows which activity."""

from s3tui.play.position import Position
from s3tui.ui.s3.views.chase import ChaseView
from s3tui.ui.s3.views.combat import CombatView, RoadView
from s3tui.ui.views.base import View
from s3tui.ui.views.board import BoardView

_VIEWS: dict[str, type[View]] = {"combat": CombatView, "mounted": RoadView, "chase": ChaseView}


def view_for(position: Position) -> View:
    """The view of the machine that is running, or the generic board."""
    return _VIEWS.get(position.activity.flow.name, BoardView)(position)
