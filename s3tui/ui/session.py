"""A game in the app."""

from s3tui.storage.saves import SavedGame
from s3tui.ui.base_app import BaseApp, Sequel
from s3tui.ui.base_session import BaseSession


class Session(BaseSession):
    """A game in the app. It outlives any one screen, since an adventure passes through several."""

    app: BaseApp

    def __init__(self, app: BaseApp, saved: SavedGame, then: Sequel | None, told: int) -> None:
        super().__init__(app, saved, told)
        self.then = then
