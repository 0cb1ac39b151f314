"""The screens that show a run's summary: as it ends, and later from the list of past runs."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from s3tui.engine.text import clock
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.storage.records import Record, load_journal
from s3tui.storage.replays import read_replay, replay_of
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.ui.keys import bind
from s3tui.ui.levels import policy_title, record_notes
from s3tui.ui.s3.description.run_report import RunReport, report_of_game, report_of_record
from s3tui.ui.s3.screens.almanac import AlmanacScreen
from s3tui.ui.s3.widgets.summary import SummarySheet, headlines
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.journal import JournalScreen
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.session import Session
from s3tui.ui.text import CINNABAR, FAINT, JADE, joined, line, plain

_HELP = """
## A run's summary
Up and Down scroll through the ending, the score, the road, the company, the coach's notes and what
is new in the almanac. The export key copies the line to share, if the terminal allows it.

The coach looks at the last encounter as a review does, so its figures are estimates unless the
encounter is small. Its view of the road is only a rule of thumb.
"""


class SummaryPage(Page):
    """A page with a `SummarySheet`, which the arrow keys scroll wherever the focus is."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up", "scroll_sheet(-3)", label="scroll"),
        bind("down", "scroll_sheet(3)", label="scroll"),
        Binding("pageup", "scroll_sheet(-12)", show=False),
        Binding("pagedown", "scroll_sheet(12)", show=False),
        bind("export", label="copy"),
        bind("journal"),
    ]
    report: RunReport

    def action_scroll_sheet(self, lines: int) -> None:
        """Scrolls the sheet down by so many lines."""
        self.query_one(SummarySheet).scroll_relative(y=lines, animate=False)

    def action_export(self) -> None:
        """Copies the line to share, and shows it for a terminal that cannot copy."""
        self.app.copy_to_clipboard(self.report.share)
        self.notify(self.report.share or "Practice has no score to share.", markup=False)


class RunResultScreen(ResultScreen, SummaryPage):
    """The result of a run that has just ended."""

    HELP = _HELP
    DEFAULT_CSS = """
    RunResultScreen {
        #verdict { padding: 0 2; }
        #words Static { max-width: 100%; }
        #buttons { height: 2; padding: 1 2 0 2; }
        #buttons Button { min-width: 9; }
        StoryLog, &.-reading SummarySheet { display: none; }
        &.-reading StoryLog { display: block; }
    }
    """

    BINDINGS: ClassVar[list[BindingType]] = [bind("journal", show=False)]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.report = report_of_game(session.saved)
        self.buttons |= {"Journal": self.action_journal, "Almanac": self._open_almanac}

    def verdict(self) -> str:
        """Returns the heading, which for a run is a win or a loss."""
        return "VICTORY" if self.score > 0.5 else "DEFEAT"

    def words(self, heading: Content, facts: Content) -> Content:
        """Returns the heading with the ending's name, and then the score and the news."""
        rows = [line(heading, "  ", self.report.summary.ending), *headlines(self.report)]
        if notes := record_notes(self.session.saved):
            rows.append(plain(" ".join(notes)))
        return joined("\n", [*rows, facts])

    def details(self) -> ComposeResult:
        """Yields the sheet."""
        yield SummarySheet(self.report, lambda: self.game)

    def action_journal(self) -> None:
        """Opens the run's journal."""
        self.app.push_screen(JournalScreen.of(self.session))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allows every key, since the story always has the sheet to change places with."""
        return True

    def _open_almanac(self) -> None:
        """Opens the campaign's almanac."""
        self.app.push_screen(AlmanacScreen(as_s3_campaign(self.game.scenario)))


class PastRunScreen(SummaryPage):
    """The summary of a recorded run."""

    TITLE = "A past run"
    HELP = _HELP
    DEFAULT_CSS = "PastRunScreen #heading { height: auto; padding: 1 2 0 2; }"

    def __init__(self, campaign: Campaign, run: Record) -> None:
        super().__init__()
        self.run, self.report = run, report_of_record(campaign, run)
        self.sub_title = f"{run.name} · {clock(run.when)}"

    def body(self) -> ComposeResult:
        """Yields the result, the score and the sheet."""
        run = self.run
        result = (run.result, f"bold {JADE if run.result == 'Won' else CINNABAR}")
        facts = f"  rank {run.rank} · against {policy_title(run.opponent)} · seed {run.seed}"
        rows = [line(result, (facts, FAINT)), *headlines(self.report), *map(plain, run.remarks)]
        yield Static(joined("\n", rows), id="heading")
        yield SummarySheet(self.report, lambda: read_replay(replay_of(run)).game)

    def action_journal(self) -> None:
        """Opens the run's journal."""
        self.s3.attempt(lambda: self.app.push_screen(JournalScreen(load_journal(self.run))))
