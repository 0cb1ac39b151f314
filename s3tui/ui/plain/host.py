"""What plain play's menus need from the app that opened them."""

from typing import Protocol

from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.storage.saves import SavedGame
from s3tui.ui.plain.console import Console


class Host(Protocol):
    """The part of `PlainApp` that its menus use, so that they need not import it."""

    console: Console
    library: Library

    def start(self, scenario: Scenario, seed: int | None = None) -> None:
        """Plays a new game to its end."""

    def resume(self, saved: SavedGame) -> None:
        """Plays a game from where it stands to its end."""
