"""The screen of any activity that describes itself as a `Board`."""

from textual.app import ComposeResult
from textual.content import Content

from s3tui.play.position import Position
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.widgets.board import BoardView, board_in_full


class BoardScreen(PlayScreen):
    HELP = """
    ## The board
    `◆` marks the heroes and `×` their foes. `▶` is whoever must decide.
    """

    def stage(self) -> ComposeResult:
        self.view = BoardView()
        yield self.view

    def draw(self, position: Position) -> None:
        board = self.activity.board(position.state)
        self.sub_title = "" if board.headline == self.title else board.headline
        ask = self.draft.step.ask if self.draft else position.ask
        self.view.show(board, ask.actor if ask else None)

    def survey(self) -> list[Content]:
        return board_in_full(self.activity.board(self.position.state))
