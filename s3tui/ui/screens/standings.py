"""An arena run as it is played: live standings, and then the whole report."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.worker import get_current_worker

from s3tui.arena.reopen import reopen
from s3tui.arena.report import ArenaReport, report
from s3tui.arena.results import ArenaError
from s3tui.arena.run import ArenaRun, local_backend
from s3tui.arena.store import play_and_keep
from s3tui.arena.views.chapters import chapters
from s3tui.arena.views.figures import FigureTable, title
from s3tui.arena.views.highlights import what_stands_out
from s3tui.arena.views.overview import overview
from s3tui.arena.views.page import html_text
from s3tui.arena.views.terminal import drawn, hanging, is_marked_row
from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.storage.files import write_atomically
from s3tui.ui.background import in_background
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, bar, fit, joined, line, plain, wrapped

REDRAW_SECONDS = 0.25


class Counted:
    """What the thread that plays leaves for the screen: the figures so far, and any fault."""

    def __init__(self, run: ArenaRun, fault: str = "") -> None:
        self.figures, self.progress, self.fault = report(run), run.progress, fault


class StandingsScreen(Page):
    TITLE = "Arena"
    HELP = """
    ## Standings
    A dot is the measured figure, and the bar through it is the 95% interval. While that bar
    still covers the middle line, the difference may be luck. In a balance report, a red row
    that begins with `!` has its whole interval outside the range that is stated under its table.

    Leaving stops the run and keeps it: **Last run** picks it up again.
    """
    DEFAULT_CSS = """
    StandingsScreen {
        #progress { height: 1; padding: 0 2; }
        VerticalScroll { height: 1fr; overflow-x: auto; scrollbar-gutter: stable; }
        #tables { width: auto; text-wrap: nowrap; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("reopen", "replay", label="replay a game", purpose="Replay a game"),
        bind("export", "write", label="export web page", purpose="Write the report as a web page"),
    ]

    def __init__(self, run: ArenaRun) -> None:
        super().__init__()
        self.run = run
        self.latest = self._drawn = Counted(run)

    def body(self) -> ComposeResult:
        """Yields the progress bar over a scrolling panel of tables."""
        yield Static(id="progress")
        with VerticalScroll(classes="panel"):
            yield Static(id="tables")

    def on_mount(self) -> None:
        """Draws the standings, and plays the run on a thread if it is unfinished."""
        self.call_after_refresh(self._draw)
        if not self.run.finished:
            self.set_interval(REDRAW_SECONDS, self._catch_up)
            self.run_worker(self._play, thread=True)

    def on_resize(self) -> None:  # type: ignore[override]
        """Redraws the standings for the new width."""
        self.call_after_refresh(self._draw)

    def _play(self) -> None:
        """Plays the run on a worker's thread, and leaves its figures in `latest`."""
        run, worker, fault, shown = self.run, get_current_worker(), "", 0.0
        try:
            with (
                local_backend(run.plan, quiet=True) as backend,
                closing(play_and_keep(run, backend, self.s3.warn)) as playing,
            ):
                for _ in playing:
                    if worker.is_cancelled:
                        return
                    if run.seconds - shown > REDRAW_SECONDS:
                        shown = run.seconds
                        self.latest = Counted(run)
        except (BadInput, ArenaError) as error:
            fault = str(error)
        self.latest = Counted(run, fault)

    def _catch_up(self) -> None:
        """Redraws the standings if there are new figures and the screen is on top."""
        # Polled, so that a slow terminal skips figures instead of falling behind.
        if self.latest is not self._drawn and self.is_active:
            self._draw()

    def _draw(self) -> None:
        """Shows the latest figures: the progress bar, any fault, and the report's tables."""
        self._drawn = latest = self.latest
        figures, (done, most) = latest.figures, latest.progress
        self.sub_title = f"seed {figures.seed}"
        if figures.finished:
            count = " Finished"
        elif latest.fault:
            count = " Stopped"
        else:
            count = ""
        count += f" {done:,} of {most:,} games"
        gauge = bar(done, most, self.size.width - 4 - len(count), JADE if done == most else BRASS)
        self.query_one("#progress", Static).update(line(gauge, count))
        width = self.size.width - 5  # the border, its padding and the scroll bar
        rows = wrapped(latest.fault, width, CINNABAR) if latest.fault else []
        # Many pairings' detail runs to hundreds of lines, too many to redraw as they change.
        detailed = figures.finished or len(figures.pairings) == 1
        lead = what_stands_out(figures) if figures.finished else ()  # it would jump about
        for table in (*lead, *overview(figures), *(chapters(figures) if detailed else ())):
            rows += [*_table_lines(table, width, figures), Content()]
        self.query_one("#tables", Static).update(joined("\n", rows[:-1]))

    def action_write(self) -> None:
        """Exports the report as a web page, and reports a failure to the player."""
        self.s3.attempt(self._write)

    def _write(self) -> None:
        """Writes the latest figures as HTML in the arena folder, and says where the file is."""
        figures = self.latest.figures
        path = home() / "arena" / f"report-{figures.seed}.html"
        write_atomically(path, html_text(figures).encode())
        self.s3.exported(path)

    def action_replay(self) -> None:
        """Lists the run's example games and forfeits, and opens the replay of the one picked."""
        games = [
            (number, line(fit(f"{sort} (game {number})", 24), (title(row), FAINT)))
            for row in self.latest.figures.pairings
            for sort, number in (*row.examples.items(), *(("forfeit", e.game) for e in row.errors))
        ]

        def picked(index: int | None) -> None:
            if index is not None:
                self.run_worker(self._reopen(games[index][0]), group="replay", exclusive=True)

        if games:
            note = "A win or a loss is the first policy's."
            self.app.push_screen(Pick("Replay", [row for _, row in games], note=note), picked)

    async def _reopen(self, number: int) -> None:
        """Rebuilds the run's game with this number in the background, and opens its replay."""
        from s3tui.ui.screens.replay import ReplayScreen

        try:
            work = partial(reopen, self.run.plan, number, self.s3.library, quiet=True)
            self.app.push_screen(ReplayScreen(await in_background(work)))
        except (BadInput, ArenaError) as error:
            self.s3.warn(str(error))


def _table_lines(table: FigureTable, width: int, figures: ArenaReport) -> Iterator[Content]:
    """Yields one table of the report as styled lines: its title, rows and notes."""
    if table.chapter and len(figures.pairings) > 1:
        yield from wrapped(f"══ {table.chapter}", width, "bold")
    yield from wrapped(table.title, width, f"bold {BRASS}")
    for index, row in enumerate(drawn(table, width + 1)):
        marked = CINNABAR if is_marked_row(row) else ""
        content = plain(row, marked if index else FAINT).highlight_regex("[·│]+", style=FAINT)
        yield content.highlight_regex("[━●█▌]+", style=marked or BRASS)
    for sentence in table.sentences:
        yield from map(plain, hanging(sentence, width + 1, "  ", "    "))
    for note in table.notes:
        yield from (row.pad_left(2) for row in wrapped(note, width - 2, FAINT))
