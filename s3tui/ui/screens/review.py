"""A finished game looked over: the chance to win, luck against play, and the costliest choices."""

from collections.abc import Iterator, Sequence
from functools import partial
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import OptionList

from s3tui.analysis.review import Review, Slip, reviews
from s3tui.engine.text import counted, percent
from s3tui.play.game import Game
from s3tui.ui.background import in_background
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, RULE, bar, fit, joined, line, plain, wrapped
from s3tui.ui.widgets.drawing import Drawing

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 5
_NARROWEST = 74
"""The room for an entry of the list, at 80 columns."""
_SPELL = 0.15
"""Seconds of thinking between two reports of progress."""


def _points(change: float) -> Content:
    whole = round(100 * change)
    style = JADE if whole > 0 else CINNABAR if whole < 0 else FAINT
    return plain(f"{whole:+}".replace("-", "−").rjust(5) if whole else "    0", style)


class Chart(Drawing):
    """A column for the start, each throw and the end, with a mark under one of them."""

    chances: Sequence[float] = ()
    mark: int | None = None
    progress = 0.0

    def lines(self, width: int, height: int) -> list[Content]:
        if not self.chances:
            return [line(("Thinking  ", FAINT), bar(self.progress, 1, min(30, width - 10)))]
        room, rows, count = width - _AXIS, max(1, height - 1 - height % 2), len(self.chances)
        shown = [column * count // room for column in range(room)]
        if count > room:
            shown[-1] = count - 1
        labels = {rows // 2: " 50%", rows - 1: "100%", 0: "  0%"}
        # An odd number of rows puts an even chance in the middle of one.
        drawn = []
        for row in reversed(range(rows)):
            cells = [self._cell(self.chances[point], row, rows) for point in shown]
            drawn.append(line((labels.get(row, "").ljust(_AXIS), FAINT), *cells))
        if self.mark is None:
            return [*drawn, plain(f"{'':{_AXIS}}start{'end':>{room - 5}}", FAINT)]
        column = min(room - 1, (2 * self.mark + 1) * room // (2 * count))
        return [*drawn, line(" " * (_AXIS + column), ("▲", BRASS))]

    def _cell(self, chance: float, row: int, rows: int) -> tuple[str, str]:
        eighths = max(0, min(8, max(1, round(8 * rows * chance)) - 8 * row))
        if not eighths:
            return "·" if row == rows // 2 else " ", RULE
        return _EIGHTHS[eighths], JADE if chance >= 0.5 else CINNABAR


class LuckAndPlay(Drawing):
    """How the chance at the start became the result."""

    review: Review | None = None

    def lines(self, width: int, height: int) -> list[Content]:
        review = self.review
        if review is None or not review.chances:
            return []
        changes = {
            f"Luck of {counted(review.throws, 'throw')}": review.luck,
            f"Your {counted(review.lapses['heroes'], 'error')}": -review.errors["heroes"],
            f"Their {counted(review.lapses['foes'], 'error')}": review.errors["foes"],
        }
        if not review.exact:
            changes["Unexplained"] = review.unexplained
        rows = [
            ("At the start", plain(percent(review.chances[0]).rjust(5))),
            *((name, _points(change)) for name, change in changes.items()),
            ("Result", plain(percent(review.chances[-1]).rjust(5), "bold")),
        ]
        table = [fit(name, width - 5) + figure for name, figure in rows]
        return [*table, Content(), *wrapped(_verdict(review), width, BRASS)]


def _verdict(review: Review) -> str:
    play = review.errors["foes"] - review.errors["heroes"]
    if abs(review.luck) > abs(play):
        return f"Luck outweighed play, and it was {'good' if review.luck > 0 else 'bad'}."
    return f"Play outweighed luck, and {'yours' if play >= 0 else 'theirs'} was better."


class ReviewScreen(Page):
    HELP = """
    ## The review
    The chart is your chance to win at the start and after each throw.

    **Luck** adds up how much better or worse each throw fell than it does on average.
    An **error** is the chance after the coach's choice, less the chance after the one made.
    Both are in points of your chance to win, summed over the whole game. A lead can be thrown away
    and handed back many times, so either may pass 100. Small duels and chases are solved, so their
    figures are exact. Elsewhere they are estimates, and what does not add up is unexplained.

    Move through your costliest decisions to see where each came on the chart.
    After an adventure, Left and Right go through its fights and chases.
    """
    DEFAULT_CSS = """
    ReviewScreen {
        layout: vertical;
        #figures { height: 50%; min-height: 11; max-height: 20; layout: horizontal; }
        Chart { width: 1fr; height: 100%; }
        LuckAndPlay { width: 30; height: 100%; }
        OptionList { height: 1fr; max-height: 100%; }
        OptionList > .option-list--option-highlighted,
        OptionList:focus > .option-list--option-highlighted {
            background: $panel; color: $foreground; text-style: bold;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "turn(-1)", label="earlier"),
        bind("right", "turn(1)", label="later"),
    ]
    TITLE = "Review"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.reviews = reviews(game)
        self.index = 0
        self.ready = 0
        """How many of the reviews are filled in."""

    def body(self) -> ComposeResult:
        with Container(id="figures"):
            yield Chart(classes="panel")
            yield LuckAndPlay(classes="panel")
        yield OptionList(classes="panel")

    def on_mount(self) -> None:
        self.query_one(LuckAndPlay).border_title = plain("Luck and play")
        self.query_one(LuckAndPlay).border_subtitle = plain("points of chance, summed")
        self.query_one(OptionList).border_title = plain("Your costliest decisions")
        self._show()
        self.run_worker(self._think())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self.reviews) > 1

    def action_turn(self, step: int) -> None:
        self.index = (self.index + step) % len(self.reviews)
        self._show()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        slips = self.reviews[self.index].slips if self.index < self.ready else []
        if event.option_index < len(slips):
            chart = self.query_one(Chart)
            chart.mark = slips[event.option_index].throw
            chart.redraw()

    async def _think(self) -> None:
        """In short spells, so that leaving the screen also stops the work."""
        for review in self.reviews:
            work = review.work()
            while done := await in_background(partial(_spell, work)):
                for chart in self.query(Chart):
                    chart.progress = done / len(review.entries)
                    chart.redraw()
            self.ready += 1
            if self.index == self.ready - 1 and self.query(Chart):
                self._show()

    def _show(self) -> None:
        chart, account = self.query_one(Chart), self.query_one(LuckAndPlay)
        slips = self.query_one(OptionList).clear_options()
        review = self.reviews[self.index] if self.index < self.ready else None
        chart.chances, chart.mark, account.review = review.chances if review else (), None, review
        quality = "" if review is None else " (exact)" if review.exact else " (estimate)"
        chart.border_title = plain(f"Your chance to win{quality}")
        chart.redraw()
        account.redraw()
        self.query_one("#figures").display = bool(self.reviews)
        if not self.reviews:
            slips.add_option(plain("There was no fight or chase to look over.", FAINT))
            return
        several = f" ({self.index + 1} of {len(self.reviews)})" * (len(self.reviews) > 1)
        self.sub_title = self.reviews[self.index].name + several
        if review and review.slips:
            slips.add_options(map(_entry, review.slips)).highlighted = 0
        elif review:
            slips.add_option(plain("None: the coach finds nothing to mend.", FAINT))


def _spell(work: Iterator[int]) -> int:
    """Works for a short while. Gives how far it got, or 0 once it is all done."""
    end = monotonic() + _SPELL
    return next((done for done in work if monotonic() > end), 0)


def _entry(slip: Slip) -> Content:
    when = f"Round {slip.round}: " if slip.round else ""
    chose = line(("       chose ", FAINT), slip.chosen)
    better = line(("  better ", FAINT), (slip.better, JADE))
    parted = (chose + better).cell_length > _NARROWEST
    rows = [chose, better.pad_left(4)] if parted else [chose + better]
    cost = _points(-max(0.01, slip.cost))
    return joined("\n", [line(cost, "  ", (when, FAINT), slip.prompt), *rows])
