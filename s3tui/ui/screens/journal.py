"""A run told as a story, without the blows and the arithmetic."""

import sys
from typing import ClassVar, Self

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from s3tui.modes.campaigns import export_journal, journal
from s3tui.play.game import Game
from s3tui.storage.replays import Replay
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.session import Session
from s3tui.ui.widgets.prose import ProseView


def has_journal(game: Game) -> bool:
    return game.scenario.kind == "campaign"


class Pages(ProseView):
    """All of the prose at once."""

    DEFAULT_CSS = "Pages { height: auto; padding: 0 2 1 2; }"

    def room(self, container: int, screen: int) -> int:
        return sys.maxsize

    def lines(self, width: int, height: int) -> list[Content]:
        return [row for *_, row in self._fresh(width)]


class JournalScreen(Page):
    TITLE = "Journal"
    HELP = "The run so far. The arrow and page keys scroll, and export writes it as Markdown."
    BINDINGS: ClassVar[list[BindingType]] = [bind("export"), bind("journal", "back", show=False)]

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self.replay = replay
        self.sub_title = f"{replay.game.scenario.name} · seed {replay.game.seed}"

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls(Replay(session.game, "player", session.saved.opponent, "", {}))

    def body(self) -> ComposeResult:
        pages = Pages()
        pages.beats = journal(self.replay.game)
        with VerticalScroll():
            yield pages

    def on_mount(self) -> None:
        if self.replay.game.outcome is None:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def action_export(self) -> None:
        self.s3.attempt(lambda: self.s3.exported(export_journal(self.replay)))
