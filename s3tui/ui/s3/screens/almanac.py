"""A campaign's almanac, a chapter at a time."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from s3tui.engine.entries import full_id
from s3tui.modes.campaigns import runs_of
from s3tui.storage.records import load_records
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.ui.keys import bind
from s3tui.ui.s3.description.almanac import AlmanacEntry, almanac
from s3tui.ui.screens.list_page import ListLine, ListPage
from s3tui.ui.text import BRASS, FAINT, JADE, LIT, Part, clip, line

_BLANK, _NAME_WIDTH = "· · ·", 24


class AlmanacScreen(ListPage):
    TITLE = "Almanac"
    HELP = """
    ## The almanac
    Every run that you finish adds to it, won or lost. Left and Right turn to another chapter, and
    Tab moves to a long entry, to scroll it. A foe's figures are those before any act or omen.

    A **deed** opens a start or a reward. Each has a cost to match its gain. Today's run and a run
    on a typed seed leave them out, so that everyone's scores compare.
    """
    DEFAULT_CSS = """
    AlmanacScreen {
        #chapters { height: 1; margin: 0 1; }
        #listing { layout: horizontal; }
        #listing #lines { width: 32; height: 100%; max-height: 100%; }
        #listing #detail { width: 1fr; height: 100%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        # The list and the pane have these keys too, to scroll sideways.
        replace(bind("left", "turn(-1)", label="chapter"), priority=True),
        replace(bind("right", "turn(1)", label="chapter"), priority=True),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.sub_title = campaign.name
        self.chapters = almanac(campaign, runs_of(full_id(campaign), load_records()))
        self.chapter = 0
        self._titles = Static(id="chapters")

    def body(self) -> ComposeResult:
        """Yields the chapters' titles, and below them the list and its details."""
        yield self._titles
        yield from super().body()

    def lines(self) -> list[ListLine]:
        """Returns a row for each entry of the open chapter, those that were met first."""
        titles = [
            (f" {chapter.title} ", LIT if index == self.chapter else FAINT)
            for index, chapter in enumerate(self.chapters)
        ]
        self._titles.update(line(*titles))
        entries = sorted(self.chapters[self.chapter].entries, key=lambda entry: not entry.met)
        return [ListLine(_row(entry), _detail(entry), self._read) for entry in entries]

    def action_turn(self, step: int) -> None:
        """Turns to the next chapter, or to the one before."""
        self.chapter = (self.chapter + step) % len(self.chapters)
        self.relist(from_top=True)

    def _read(self) -> None:
        """Moves the keys to the highlighted entry, so that they scroll it."""
        self.query_one("#detail").focus()


def _row(entry: AlmanacEntry) -> Part:
    """Returns an entry's row in the list, with a mark if it has been met."""
    if entry.met:
        return line(("◆ ", JADE), clip(entry.name, _NAME_WIDTH))
    return line("  ", clip((entry.name or _BLANK, FAINT), _NAME_WIDTH))


def _detail(entry: AlmanacEntry) -> list[Part]:
    """Returns an entry's name and description, the player's history with it, and its rules."""
    heading = [(entry.name, f"bold {BRASS}"), (entry.description, f"italic {FAINT}")]
    history = (entry.history, JADE if entry.met else FAINT)
    return [*(part for part in heading if part[0]), history, "", *entry.lines]
