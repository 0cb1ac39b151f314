"""Past results. Choosing one opens its replay."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from textual.content import Content

from s3tui.engine.entries import Scenario, full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.text import clock, counted
from s3tui.play.seats import HUMAN, leading_side, score_for
from s3tui.storage.records import Record, load_records
from s3tui.storage.replays import replay_of
from s3tui.ui.levels import against_whom
from s3tui.ui.screens.list_page import LazyLine, ListPage
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.shelves import KINDS
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, Part, bar, fit, joined, line
from s3tui.ui.widgets.drawing import Drawing

_STYLES = {"Won": JADE, "Lost": CINNABAR, "Drawn": BRASS}
_MARKS = {"Won": "✓", "Lost": "×", "Drawn": "="}
_NARROWEST = 25

_Shelf = list[tuple[str, str]]
"""Each scenario's name, and the best result in it."""


class ShelfProgress(Drawing):
    """How much of each shelf is won and, where there is room, the best result in each scenario."""

    BORDER_TITLE = "Won so far"

    def __init__(self, scenarios: Sequence[Scenario], records: Sequence[Record]) -> None:
        super().__init__(classes="panel")
        ranked = sorted(records, key=lambda record: record.score)
        best = {record.scenario: record.result for record in ranked}
        shelves: dict[str, _Shelf] = {name: [] for name in KINDS.values()}
        for each in scenarios:
            shelf = KINDS.get(each.kind, "Scenes") if each.system == "s3" else "Companions"
            result = best.get(full_id(each), "")
            shelves.setdefault(shelf, []).append((each.name, result))
        self._shelves = {name: games for name, games in shelves.items() if games}
        self.border_subtitle = "✓ won  = drawn  × lost  · not played"

    def lines(self, width: int, height: int) -> list[Content]:
        """Draws the roomiest layout that fits, or else shrinks the last shelves to marks."""
        most = max(1, width // _NARROWEST)
        for columns in range(min(2, most), most + 1):
            rows = []
            for name, games in self._shelves.items():
                rows += [Content(), _head(name, games), *_grid(games, columns, width)]
            if len(rows) - 1 <= height:
                return rows[1:]
        rows, spare = [], height - len(self._shelves)
        for name, games in self._shelves.items():
            grid = _grid(games, most, width)
            spare -= len(grid)
            marks = line(*(_mark(result) for _, result in games))
            rows += [_head(name, games), *grid] if spare >= 0 else [_head(name, games) + marks]
        return rows


class RecordsScreen(ListPage):
    HELP = """
    ## Records
    Every finished game, the newest first. Choose one to step through its replay.
    Give its seed to `s3tui play ID --seed N` to face the same coins again.
    """
    TITLE = "Records"
    EMPTY = (
        "No game has been finished yet. Each one will be listed here with its seed, and choosing "
        "it steps through the replay. Try the tutorial first."
    )
    DEFAULT_CSS = """
    RecordsScreen {
        #listing { height: auto; }
        #listing #lines { max-height: 9; }
        &.-tall #listing #lines { max-height: 14; }
        #listing #detail { height: auto; max-height: 9; }
        ShelfProgress { height: 1fr; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._faults: list[str] = []
        self._records = load_records(self._faults.append)
        self._played = [record for record in self._records if record.counts_for(record.side)]
        """The games that the player played against a policy, on either side."""

    def _show_progress(self) -> None:
        """Adds the panel of scenarios that the player has won as the heroes."""
        library = self.s3.library
        scenarios = [*library.scenarios, *library.adventures, *library.campaigns]
        as_heroes = [record for record in self._played if record.side == "heroes"]
        self.mount(ShelfProgress(scenarios, as_heroes), after="#listing")

    def on_mount(self) -> None:
        """Schedules the panel of progress, and warns of records that could not be read."""
        self.call_after_refresh(self._show_progress)  # the list need not wait for every pack
        if self._faults:
            self.s3.warn(f"{counted(len(self._faults), 'record')} left out. {self._faults[0]}")

    def lines(self) -> list[LazyLine]:
        """Returns a row for each finished game, and puts the player's totals in the title bar."""
        self.sub_title = _tally(Counter(record.result for record in self._played))
        tallies: dict[str, Counter[str]] = defaultdict(Counter)
        for record in self._played:
            tallies[record.scenario][record.result] += 1
        return [self._line(record, tallies[record.scenario]) for record in self._records]

    def _line(self, record: Record, tally: Counter[str]) -> LazyLine:
        """Returns the row that opens a record's replay. `tally` counts its scenario's results."""
        detail = partial(_detail, record, tally)
        return LazyLine(partial(_row, record), detail, partial(self._watch, record))

    def _watch(self, record: Record) -> None:
        """Opens a record's replay. Raises `BadInput` if the file has been deleted."""
        if not os.path.exists(path := replay_of(record)):
            raise BadInput(f"The replay `{path}` has been deleted. The result still counts.")
        self.app.push_screen(ReplayScreen(path))


def _row(record: Record) -> Content:
    """A record's line in the list. A game between two people leads with the side that won."""
    result, opponent = (record.result, _STYLES[record.result]), record.opponent
    name = record.name
    if record.watched:
        result = ("Watched", FAINT)
    elif opponent == HUMAN:
        winner = leading_side(score_for(record.side, record.score))
        result, opponent = ((winner or "drawn").title(), BRASS), "two people"
    elif record.side == "foes":
        name = f"As foes: {name}"
    if record.rulings:
        name = f"Ruled: {name}"
    when = (clock(record.when), FAINT)
    return line(fit(result, 8), fit(name, 32), " ", fit(opponent, 13), " ", when)


def _detail(record: Record, tally: Counter[str]) -> list[Part]:
    """Returns the lines about one finished game, ending with the `tally` for its scenario."""
    length = "" if record.kind == "adventure" else f" in {counted(record.rounds, 'round')}"
    if record.kind == "campaign":
        length = f" at rank {record.rank} after {counted(record.rounds, 'stop')}"
    heroes = ", ".join(record.heroes)
    as_heroes = record.side == "heroes" and record.opponent != HUMAN
    company = f", with {heroes}" if as_heroes else f". Heroes: {heroes}"
    return [
        line((record.name, "bold"), (f"  {record.scenario} · seed {record.seed}", FAINT)),
        f"{record.verdict}{length}{against_whom(record.opponent)}{company}.",
        " ".join([*record.remarks, record.how]),
        f"Your games here: {_tally(tally) or 'none'}.",
    ]


def _head(name: str, games: _Shelf) -> Content:
    """Returns the heading of a group of scenarios, with a bar and a count of those won."""
    won = sum(result == "Won" for _, result in games)
    count = fit(f" {won} of {len(games)}", 11)
    return line(fit((name, f"bold {BRASS}"), 12), bar(won, len(games), 20, JADE), count)


def _grid(games: _Shelf, columns: int, width: int) -> list[Content]:
    """Returns the scenarios' names in columns, each after the mark of its best result."""
    cells = [fit(line(_mark(result), " ", name), width // columns - 1) for name, result in games]
    return [joined(" ", cells[at : at + columns]) for at in range(0, len(cells), columns)]


def _mark(result: str) -> Part:
    """Returns the symbol and style for a result, or a faint dot if there is none."""
    return _MARKS.get(result, "·"), _STYLES.get(result, FAINT)


def _tally(results: Counter[str]) -> str:
    """Returns the counts of results in words, such as "3 won, 1 lost"."""
    return ", ".join(f"{results[name]} {name.lower()}" for name in _STYLES if results[name])
