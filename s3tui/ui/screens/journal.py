"""A run told as a story, without the blows and the arithmetic."""

import sys
from typing import ClassVar, Self

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from s3tui.play.game import Game
from s3tui.storage.journals import export_journal, journal_of
from s3tui.storage.records import StoryText
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.session import Session
from s3tui.ui.widgets.prose import ProseView


def has_journal(game: Game) -> bool:
    """Returns whether the game keeps a journal, which only a campaign does."""
    return game.scenario.kind == "campaign"


class Pages(ProseView):
    """All of the prose at once."""

    DEFAULT_CSS = "Pages { height: auto; padding: 0 2 1 2; }"

    def room(self, container: int, screen: int) -> int:
        """Returns an unlimited height, so that no prose is cut off."""
        return sys.maxsize

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns every line of the prose, wrapped to `width`."""
        return [row for *_, row in self._fresh(width)]


class JournalScreen(Page):
    TITLE = "Journal"
    HELP = "The run so far. The arrow and page keys scroll, and export writes it as Markdown."
    BINDINGS: ClassVar[list[BindingType]] = [bind("export"), bind("journal", "back", show=False)]

    def __init__(self, journal: StoryText) -> None:
        super().__init__()
        self.journal = journal
        self.sub_title = f"{journal.title} · seed {journal.seed}"

    @classmethod
    def of(cls, session: Session) -> Self:
        """Returns the journal screen for the session's game, which must be a campaign."""
        journal = journal_of(session.saved.as_replay())
        assert journal
        return cls(journal)

    def body(self) -> ComposeResult:
        """Yields the journal's prose in a scrolling area."""
        pages = Pages()
        pages.beats = self.journal.beats
        with VerticalScroll():
            yield pages

    def on_mount(self) -> None:
        """Scrolls to the latest entry if the campaign is still going on."""
        if not self.journal.finished:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def action_export(self) -> None:
        """Writes the journal to a Markdown file, and tells the player where it is."""
        self.s3.attempt(lambda: self.s3.exported(export_journal(self.journal)))
