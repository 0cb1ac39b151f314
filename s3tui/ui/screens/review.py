"""A finished game looked over: the chance to win, luck against play, and the choices that told."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from s3tui.analysis.review import NotableChoice, Review, reviews
from s3tui.engine.text import estimate, percent
from s3tui.modes.mistakes import yields_mistakes
from s3tui.play.seats import HUMAN, Seats
from s3tui.storage.saves import SavedGame
from s3tui.ui.keys import bind
from s3tui.ui.review_words import (
    NO_NOTABLE_MOVES,
    NOTHING_TO_REVIEW,
    account_rows,
    conclusion,
    in_round,
    notable_moves,
    point_story,
    start_row,
)
from s3tui.ui.reviewing import TICK, fill_in, keep_mistakes, points
from s3tui.ui.screens.base import Page
from s3tui.ui.text import BRASS, FAINT, JADE, bar, joined, line, plain, spread
from s3tui.ui.widgets.chart import Chart
from s3tui.ui.widgets.choices import Previews
from s3tui.ui.widgets.drawing import Drawing

_NARROWEST = 74
"""The room for an entry of the list, at 80 columns."""


class LuckAndPlay(Drawing):
    """How the chance at the start became the result."""

    review: Review | None = None

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the starting chance, its change by cause, and the result or a progress bar."""
        review = self.review
        if review is None or not review.curve:
            return []
        label, start = start_row(review)
        rows = [(label, plain(start))]
        rows += [(cause, points(change)) for cause, change in account_rows(review)]
        if review.done:
            rows.append(("Result", plain(percent(review.curve[-1].chance), "bold")))
        table = [spread(name, figure, width) for name, figure in rows]
        if review.done:
            return table
        return [*table, Content(), line(("Thinking  ", FAINT), bar(review.progress, 1, width - 10))]


class ReviewScreen(Page):
    HELP = """
    ## The review
    The chart is your chance to win at the start and after each throw. Left and Right move along it,
    and the list takes you to your best moves and your errors. **Enter takes over** at the mark,
    on new coins. Such a game is practice, and leaves no record.

    **Luck** adds up how much better or worse each throw fell than it does on average.
    An **error** is the chance after the coach's choice, less the chance after the one made.
    A **best move** is the coach's choice where the plain one was worse.
    All are in points of your chance to win. A lead can be thrown away and handed back many times,
    so a sum may pass 100. Small duels and chases are solved, so their figures are exact. Elsewhere
    they are estimates: ± is one standard error. **Luck or unseen play** is the luck together with
    a change that the coach noticed only later, and cannot put down to a throw or a choice.

    After an adventure, Page Up and Page Down go through its fights and chases.
    After a game between two people, **other side** shows the other person's review.
    """
    DEFAULT_CSS = """
    ReviewScreen {
        layout: vertical;
        #figures { height: 45%; min-height: 10; max-height: 20; layout: horizontal; }
        Chart { width: 1fr; height: 100%; }
        LuckAndPlay { width: 30; height: 100%; }
        #moment { height: 1; padding: 0 2; text-wrap: nowrap; text-overflow: ellipsis; }
        #conclusion { height: auto; padding: 0 2; }
        Previews { height: 1fr; max-height: 100%; }
        Previews > .option-list--option-highlighted,
        Previews:focus > .option-list--option-highlighted {
            background: $panel; color: $foreground; text-style: bold;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        # The list has keys of its own, which would hide these.
        replace(binding, priority=True)
        for binding in (
            bind("commit", "take_over", label="play from here"),
            bind("left", "step(-1)", label="throw"),
            bind("right", "step(1)", label="throw"),
            bind("side", label="other side", purpose="Review the other side's play"),
            Binding("pageup", "turn(-1)", "fight"),
            Binding("pagedown", "turn(1)", "fight"),
        )
    ]
    TITLE = "Review"

    def __init__(
        self, saved: SavedGame, begun: Review | None = None, just_played: bool = False
    ) -> None:
        """`begun` is the game's one review, if the screen below is filling it in.

        With `just_played`, the reviews that this screen fills in add to the player's puzzles.
        """
        super().__init__()
        self.saved = saved
        self.reviews = [begun] if begun else reviews(saved.game, saved.seats)
        self.seats = begun.seats if begun else saved.seats
        self.index = 0
        self.mark = 0
        """The point of the curve under the cursor."""
        self._begun = begun
        self._collects = just_played and yields_mistakes(saved)
        self._moves: list[NotableChoice] = []
        self._move: NotableChoice | None = None
        """The move under the cursor, unless the cursor has been moved along the chart."""
        self._steered = False
        self._final = False
        self._list = Previews(classes="panel")

    def body(self) -> ComposeResult:
        """Yields the chart and figures, the verdict, the marked point and the list of moves."""
        with Container(id="figures"):
            yield Chart(classes="panel")
            yield LuckAndPlay(classes="panel")
        yield Static(id="conclusion")
        yield Static(id="moment")
        yield self._list

    def on_mount(self) -> None:
        """Starts the reviews and a timer that shows them, or says that there are none."""
        self.query_one(LuckAndPlay).border_title = plain("Luck and play")
        self.query_one(LuckAndPlay).border_subtitle = plain("points of chance, summed")
        self._name_list()
        if not self.reviews:
            self.query_one("#figures").display = False
            self._list.add_option(plain(NOTHING_TO_REVIEW, FAINT))
            return
        self.catch_up()
        self.set_interval(TICK, self.catch_up)
        if not self._begun:
            self.run_worker(self._think())

    async def _think(self) -> None:
        """Fills the reviews in, and then keeps the player's costliest mistakes as puzzles."""
        await fill_in(self.reviews)
        if self._collects:
            await keep_mistakes(self.reviews, self)

    def _name_list(self) -> None:
        """Titles the list of moves, naming the side if two people played."""
        title = "Your best moves and your errors"
        if self.seats.two_people:
            title = f"The {self.seats.side}' best moves and errors"
        self._list.border_title = plain(title)

    def action_side(self) -> None:
        """Changes to the other person's review of the same fight."""
        self.seats = Seats(self.seats.opposing_side, HUMAN)
        self.reviews = reviews(self.saved.game, self.seats)
        self.run_worker(fill_in(self.reviews), exclusive=True)
        self._name_list()
        self.action_turn(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allows a key only with enough reviews for it, and the side key only for two people."""
        if action == "side":
            return self.seats.two_people and bool(self.reviews)
        least = {"turn": 2, "step": 1, "take_over": 1}.get(action, 0)
        return len(self.reviews) >= least

    def action_turn(self, by: int) -> None:
        """Moves by that many fights through the game's reviews."""
        self.index = (self.index + by) % len(self.reviews)
        self.mark, self._move, self._steered, self._final = 0, None, False, False
        self.catch_up()

    def action_step(self, by: int) -> None:
        """Moves the mark `by` points along the chart. Past an end, it turns to another fight."""
        beyond = not 0 <= self.mark + by < len(self.reviews[self.index].curve)
        if beyond and len(self.reviews) > 1:
            self.action_turn(by)
        else:
            self._go(self.mark + by)

    def on_chart_picked(self, event: Chart.Picked) -> None:
        """Moves the mark to the point of the chart that was clicked."""
        self._go(event.point)

    def _go(self, point: int) -> None:
        """Moves the mark to this point, kept within the chart, and clears the list's highlight."""
        self.mark = max(0, min(point, len(self.reviews[self.index].curve) - 1))
        self._move, self._steered, self._list.highlighted = None, True, None
        self._draw()

    def on_option_list_option_highlighted(self) -> None:
        """Moves the chart's mark to the highlighted move."""
        if (at := self._list.highlighted) is not None and at < len(self._moves):
            self._steered |= at > 0
            self._move, self.mark = self._moves[at], self._moves[at].throw
            self._draw()

    def on_option_list_option_selected(self) -> None:
        """Starts a practice game from the chosen move."""
        self.action_take_over()

    def action_take_over(self) -> None:
        """Starts a practice game from the highlighted move, or else from the chart's mark."""
        curve = self.reviews[self.index].curve if self.reviews else []
        if self.is_active and curve:
            self.s3.take_over(self.saved, (self._move or curve[self.mark]).step)

    def catch_up(self) -> None:
        """Shows what has been found so far."""
        if self._final or not self.query(Chart):
            return
        review = self.reviews[self.index]
        self._final = review.done
        several = f" ({self.index + 1} of {len(self.reviews)})" if len(self.reviews) > 1 else ""
        self.sub_title = review.name + several
        moves = notable_moves(review)
        if moves != self._moves or not moves:
            self._moves = moves
            idle = NO_NOTABLE_MOVES if self._final else "Thinking…"
            self._list.set_options([*map(_entry, moves)] or [plain(idle, FAINT)])
            if moves and not self._steered:
                self._move, self.mark = moves[0], moves[0].throw
            self._list.highlighted = moves.index(self._move) if self._move in moves else None
        self._draw()

    def _draw(self) -> None:
        """Redraws the chart, the figures and the line that describes the marked point."""
        review, figures = self.reviews[self.index], self.query_one(LuckAndPlay)
        self.query_one(Chart).show(review, self.mark)
        figures.review = review
        figures.redraw()
        verdict = conclusion(review) if review.done else ""
        self.query_one("#conclusion", Static).update(plain(verdict, BRASS))
        moment = Content()
        if review.curve:
            point = review.curve[self.mark]
            story = point_story(review, self.mark)
            figure = estimate(point.chance, point.margin)
            moment = line(
                ("▲ ", BRASS), (figure, "bold"), "  ", (in_round(point.round), FAINT), story
            )
        self.query_one("#moment", Static).update(moment)


def _entry(move: NotableChoice) -> Content:
    """Returns a move's list entry: its gain or cost, what was chosen, and the alternative."""
    if move.change > 0:
        chose = line(("   well chosen ", FAINT), (move.chosen, JADE))
        other = line(("  over ", FAINT), move.other)
    else:
        chose = line(("   chose ", FAINT), move.chosen)
        other = line(("  better ", FAINT), (move.other, JADE))
    parted = (chose + other).cell_length + 4 > _NARROWEST
    rows = [chose, other.pad_left(1)] if parted else [chose + other]
    change = points(move.points)
    heading = line(spread("", change, 5), "  ", (in_round(move.round), FAINT), move.prompt)
    return joined("\n", [heading, *(row.pad_left(4) for row in rows)])
