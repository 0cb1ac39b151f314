"""The view of any activity that describes itself as a `Board`."""

from textual.content import Content

from s3tui.play.position import Position
from s3tui.ui.draft import Draft
from s3tui.ui.views.base import ActivityView
from s3tui.ui.widgets.board import BoardCards, board_in_full


class BoardView(ActivityView):
    HELP = """
    ## The board
    The goal says what is left to do. `◆` marks the heroes, `×` their foes and `•` a task or a
    thing. `▶` is whoever must decide. The words key explains any word or name on the screen, and
    the inspect key shows every card in full.
    """
    widget: BoardCards

    def __init__(self, position: Position) -> None:
        self.widget = BoardCards()
        self._deciding: list[str] = []

    def draw(self, position: Position, draft: Draft | None) -> str:
        """Shows the board, and returns its headline unless that is just the scenario's name."""
        board = position.activity.presenter.board(position.state)
        ask = draft.step.ask if draft else position.ask
        self._deciding = [position.activity.cast[ask.actor][0]] if ask else []
        self.widget.show(board, ask.actor if ask else None, self.side)
        return "" if board.headline == position.activity.scenario.name else board.headline

    def subjects(self) -> list[str]:
        """Returns the name of whoever must decide, if anybody."""
        return self._deciding

    def in_full(self, position: Position) -> list[Content]:
        """Returns every card of the board in full, as lines for the inspect screen."""
        return board_in_full(position.activity.presenter.board(position.state))
