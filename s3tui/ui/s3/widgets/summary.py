"""A finished run on one scrolling sheet: its ending, score, road, company and the coach's notes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from s3tui.engine.errors import BadInput
from s3tui.engine.summary import ActVisit, RunSummary, StopResult, StopVisit
from s3tui.play.game import Game
from s3tui.ui.background import in_background
from s3tui.ui.reviewing import spell
from s3tui.ui.s3.description.run_report import RunReport
from s3tui.ui.s3.description.second_thoughts import SecondThoughts
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    EMBER,
    FAINT,
    JADE,
    Part,
    fit,
    joined,
    line,
    plain,
    spread,
)
from s3tui.ui.widgets.drawing import Drawing

_MARKS: dict[StopResult, tuple[str, str]] = {
    "won": ("◆", JADE),
    "lost": ("×", CINNABAR),
    "retreated": ("<", EMBER),
    "passed": ("·", FAINT),
}
_KEY = "◆ won  × lost  < retreated"
_SCORE_WIDTH, _ACTS_ABREAST = 29, 3


class Road(Drawing):
    """The stops of each act in a column, three acts abreast."""

    DEFAULT_CSS = "Road { height: auto; }"

    def __init__(self, acts: Sequence[ActVisit]) -> None:
        super().__init__(classes="panel")
        self.acts = acts
        self.border_title, self.border_subtitle = plain("The road"), plain(_KEY)

    def room(self, container: int, screen: int) -> int:
        """Returns enough lines for every stop, since the sheet scrolls."""
        return sum(len(act.stops) + 1 for act in self.acts)

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns each act's name above its stops."""
        each, rows = (width + 1) // _ACTS_ABREAST - 1, []
        for first in range(0, len(self.acts), _ACTS_ABREAST):
            columns = [
                [plain(act.name, "bold"), *map(_stop_line, act.stops)]
                for act in self.acts[first : first + _ACTS_ABREAST]
            ]
            for row in range(max(map(len, columns))):
                cells = [column[row] if row < len(column) else "" for column in columns]
                rows.append(joined(" ", (fit(cell, each) for cell in cells)))
        return rows


class SummarySheet(VerticalScroll):
    """The sheet. `find_game` gives the run's game to the coach, off the screen's thread."""

    DEFAULT_CSS = """
    SummarySheet {
        height: 1fr;
        scrollbar-size-vertical: 1;
        Grid { height: auto; grid-size: 2 1; grid-rows: auto; grid-columns: 1fr; }
        #top { grid-columns: 1fr 33; }
        Static { height: auto; }
        Grid Static { height: 100%; }
    }
    """
    can_focus = False

    def __init__(self, report: RunReport, find_game: Callable[[], Game]) -> None:
        super().__init__()
        self.report, self._find_game = report, find_game
        self._coach = _panel("The coach would change", [("Thinking…", FAINT)])

    def compose(self) -> ComposeResult:
        """Yields the panels: the ending and score, the road, the build and coach, and the news."""
        report, summary = self.report, self.report.summary
        cause = (" ".join(summary.cause), BRASS)
        story = joined("\n\n", [cause, *summary.closing])
        yield Grid(_panel(summary.ending, [story]), _panel("Score", _score(summary)), id="top")
        yield Road(summary.road)
        build = [line((f"{one.name}  ", "bold"), one.text) for one in summary.build]
        yield Grid(_panel("The company", build), self._coach)
        news = [line(("Deed  ", f"bold {JADE}"), deed) for deed in report.deeds]
        news += [line((f"{chapter}  ", "bold"), names) for chapter, names in report.added]
        if news:
            yield _panel("New in the almanac", news)
        if report.share:
            yield _panel("To share", [report.share])

    def on_mount(self) -> None:
        """Sets the coach to work."""
        self.run_worker(self._think())

    async def _think(self) -> None:
        """Shows the coach's notes as they come. Leaving the screen stops the work."""
        try:
            thoughts = await in_background(lambda: SecondThoughts(self._find_game()))
        except BadInput as error:
            self._coach.update(plain(f"The coach needs the run's replay: {error}.", FAINT))
            return
        work = thoughts.work()
        while not thoughts.done:
            await in_background(partial(spell, work))
            rows: list[Part] = []
            for heading, notes in thoughts.sections():
                rows += [(f"{heading}:", FAINT), *notes]
            self._coach.update(joined("\n", rows))


def headlines(report: RunReport) -> list[Content]:
    """Returns the lines that go above the sheet: the score, the bests, and what is new."""
    rows = [line((f"Score {report.summary.points}", f"bold {BRASS}"), "  ", report.bests)]
    if report.deeds:
        rows.append(plain(f"Deed done: {report.deeds[0]}", JADE))
    if report.deeds[1:]:
        rows[-1] = plain(f"{len(report.deeds)} deeds done. See below for what they open.", JADE)
    return [*rows, plain(report.news)] if report.news else rows


def _panel(title: str, rows: Iterable[Part]) -> Static:
    """Returns a bordered panel with these rows."""
    panel = Static(joined("\n", rows), classes="panel")
    panel.border_title = plain(title)
    return panel


def _score(summary: RunSummary) -> list[Content]:
    """Returns a row for each term of the score, faint if it comes to nothing, and the total."""
    rows = []
    for term in summary.score:
        row = spread(term.label, f"{term.working} {term.points:>4}", _SCORE_WIDTH)
        rows.append(row if term.points else row.stylize(FAINT))
    return [*rows, spread("Score", str(summary.points), _SCORE_WIDTH).stylize(f"bold {BRASS}")]


def _stop_line(stop: StopVisit) -> Content:
    """Returns a stop's name after the mark of how it went. A boss is in bold."""
    mark, style = _MARKS[stop.result]
    return line((f"{mark} ", style), (stop.name, f"bold {style}" if stop.kind == "boss" else ""))
