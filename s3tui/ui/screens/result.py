"""How a game ended, and where to go from there."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from s3tui.analysis.review import Review, reviews
from s3tui.engine.text import counted
from s3tui.modes.mistakes import yields_mistakes
from s3tui.play.seats import HUMAN, Seats, leading_side, score_for
from s3tui.ui.keys import bind
from s3tui.ui.levels import next_level, policy_title, record_notes
from s3tui.ui.reviewing import TICK, fill_in, keep_mistakes
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.screens.review import ReviewScreen
from s3tui.ui.session import Session
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, SIDE_STYLES, joined, plain
from s3tui.ui.widgets.chart import Chart
from s3tui.ui.widgets.debrief import Debrief, second_chance
from s3tui.ui.widgets.log import StoryLog

_SETTLE = 0.8
"""Seconds in which a key is taken to have been meant for the game that has just ended."""
_COSTLY = 0.03
"""The least that a decision must have cost to be worth another try."""

# Hexagrams of the I Ching, top line first: Peace, Standstill, Before and After Completion.
_VERDICTS = {
    "VICTORY": (JADE, "000111"),
    "DEFEAT": (CINNABAR, "111000"),
    "DRAW": (BRASS, "101010"),
    "THE END": (BRASS, "010101"),
}


class ResultButton(Button):
    BINDINGS: ClassVar[list[BindingType]] = [bind("commit", "press", label="choose")]


class ResultScreen(Page):
    HELP = """
    ## The result
    The chart is your chance to win after each throw, with the turning point marked. The notes
    beside it count in points of that chance, and fill in as the coach works.

    **Harder** plays again against the next level. **Retry** takes over at your costliest decision,
    as practice. **Review** lists your best moves and your errors. **Replay** steps through the
    game. The log key brings up the story, with all its arithmetic.
    Your costliest mistakes are checked again while this screen is open, and kept under Puzzles.
    """
    DEFAULT_CSS = """
    ResultScreen {
        #verdict { height: auto; max-height: 60%; padding: 1 2 0 2; }
        #hexagram { width: 14; height: 6; }
        #words { width: 1fr; height: auto; max-height: 50vh; }
        #words Static { max-width: 90; }
        #buttons { height: 3; padding: 1 2; }
        #buttons Button { margin-right: 2; min-width: 12; background: $panel; }
        #buttons Button:focus { color: $background; background: $primary; text-style: bold; }
        #debrief { height: 1fr; }
        Chart { width: 2fr; height: 100%; }
        Debrief { width: 3fr; height: 100%; }
        &.-tall #debrief { height: 15; }
        &.-wide Chart { width: 3fr; }
        &.-reading #debrief, &.-short.-charting StoryLog { display: none; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "app.focus_previous", label="move"),
        bind("right", "app.focus_next", label="move"),
        bind("log", label="story"),
    ]
    AUTO_FOCUS = "Button"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.game = game = session.game
        self.title = game.scenario.name
        self.story = game.position.activity.episodic
        self._opened = monotonic()
        assert game.outcome
        self.seats = session.seats
        """The seats that the result is told for. With two people, its side is the winner's."""
        if self.seats.two_people:
            self.seats = Seats(leading_side(game.outcome.score) or "heroes", HUMAN)
        self.score = score_for(self.seats.side, game.outcome.score)
        self.review = None if self.story else next(iter(reviews(game, self.seats)), None)
        self._own = not session.then and not session.watching
        """Whether this is a game of the player's that can be played again."""
        self._settled = False
        self.buttons: dict[str, Callable[[], object]] = {}
        if session.then or self.story:
            self.buttons["Go on" if session.then else "Back"] = self._leave
        if not session.then:
            self.buttons["Play again" if self.story else "Rematch"] = self._rematch
        self.buttons["Review"] = self._review
        if session.saved.replay:
            self.buttons["Replay"] = self._replay
        if not session.then:
            self.buttons["Back"] = self._leave
        self._advised = ResultButton("", compact=True)
        self._advised.display = False
        self._advice: Callable[[], object] = self._rematch

    def body(self) -> ComposeResult:
        """Yields the verdict, the buttons, the chart and notes of any review, and the story."""
        outcome = self.game.outcome
        assert outcome is not None
        seats, verdict = self.seats, self.verdict()
        style, hexagram = _VERDICTS[verdict]
        if seats.two_people and verdict == "VICTORY":
            verdict, style = f"VICTORY for the {seats.side}", SIDE_STYLES[seats.side]
        strokes = ["▄▄▄▄▄▄▄▄▄▄▄" if whole == "1" else "▄▄▄▄   ▄▄▄▄" for whole in hexagram]
        saved = self.session.saved
        facts = [] if self.story else [counted(outcome.rounds, "round")]
        if seats.two_people:
            facts.append("two people")
        else:
            own_side = "as the foes, " if seats.side == "foes" else ""
            facts.append(f"{own_side}against {policy_title(saved.credited_opponent)}")
        facts.append("practice" if saved.practice else f"seed {self.game.seed}")
        words = self.words(plain(verdict, f"bold {style}"), plain(" · ".join(facts), FAINT))
        with Horizontal(id="verdict"):
            yield Static(plain("\n".join(strokes), style), id="hexagram")
            with VerticalScroll(id="words", can_focus=False):
                yield Static(words)
        with Horizontal(id="buttons"):
            yield from (ResultButton(name, name=name, compact=True) for name in self.buttons)
            yield self._advised
        yield from self.details()
        log = StoryLog(self.session.beats, classes="panel")
        log.border_title = plain("The story")
        log.view_from(seats.side)
        yield log

    def verdict(self) -> str:
        """Returns the heading, which is one of those in `_VERDICTS`."""
        if self.story:
            return "THE END"
        if self.score == 0.5:
            return "DRAW"
        return "VICTORY" if self.score > 0.5 else "DEFEAT"

    def words(self, heading: Content, facts: Content) -> Content:
        """Returns the text beside the hexagram: the heading, the epilogue and the facts."""
        assert self.game.outcome
        epilogue = self.game.position.activity.presenter.epilogue(self.game.outcome)
        notes = record_notes(self.session.saved)
        return joined("\n\n", [heading, " ".join([epilogue, *notes]), facts])

    def details(self) -> ComposeResult:
        """Yields what goes between the buttons and the story: a review's chart and notes."""
        if self.review:
            yield Horizontal(Chart(classes="panel"), Debrief(classes="panel"), id="debrief")

    def on_mount(self) -> None:
        """Starts the review, if there is one, and a timer that shows what it finds."""
        if self.review:
            self.add_class("-charting")
            self.run_worker(self._think(self.review))
            self.catch_up()
            self.set_interval(TICK, self.catch_up)

    async def _think(self, review: Review) -> None:
        """Fills the review in, and then keeps the player's costliest mistakes as puzzles."""
        await fill_in([review])
        if yields_mistakes(self.session.saved):
            await keep_mistakes([review], self)

    def catch_up(self) -> None:
        """Shows what the review has found so far."""
        review = self.review
        if self._settled or not review or not self.query(Debrief):
            return
        self._settled = review.done
        swing, debrief = review.turning_point(), self.query_one(Debrief)
        self.query_one(Chart).show(review, swing.throw if swing else None)
        debrief.review, debrief.advice = review, debrief.advice or self._suggest(review)
        debrief.redraw()

    def _suggest(self, review: Review) -> str:
        """What to try next, with a button for it. Empty until that can be told."""
        saved = self.session.saved
        won, harder = self.score > 0.5, next_level(saved.credited_opponent)
        if self.seats.two_people:
            return "Change places for a rematch. The review has each side's errors."
        if self.session.watching:
            return "Open the review or the replay, and take over at any point."
        if won and self._own and not saved.practice and harder:
            self._offer("Harder", lambda: self._rematch(harder))
            return f"The same fight against {policy_title(harder)}."
        if not review.done:
            return ""
        if review.slips and review.slips[0].change <= -_COSTLY:
            slip = review.slips[0]
            if self._own:
                self._offer("Retry", lambda: self._retry(slip.step))
                return f"{second_chance(slip)} Retry starts there."
            return second_chance(slip)
        if won:
            return "No decision cost you much. Try another fight, or the puzzles."
        return "No decision cost you much. Try it again on new coins."

    def _offer(self, name: str, action: Callable[[], object]) -> None:
        """Shows the button for what the debrief suggests."""
        self._advised.label, self._advised.display, self._advice = name, True, action

    def _retry(self, step: int) -> None:
        """Closes the result, and starts a practice game from this step of the history."""
        self.app.pop_screen()
        self.s3.take_over(self.session.saved, step)

    def action_log(self) -> None:
        """Switches between reading the story and seeing the review's chart and notes."""
        self.set_class(not self.has_class("-reading"), "-reading")
        self.set_class(not self.has_class("-reading"), "-charting")
        self.query(StoryLog if self.has_class("-reading") else Button).first().focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allows the log key only with a review."""
        return action != "log" or self.review is not None

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Runs the button's action, unless the press came too soon to be meant for this screen."""
        paced = self.s3.real_time and self.s3.settings.animation
        early = paced and monotonic() - self._opened < _SETTLE
        if self.is_active and not early:
            self.s3.attempt(self.buttons.get(event.button.name or "", self._advice))

    def action_back(self) -> None:
        """Goes from the story back to the chart, or else leaves the result."""
        if self.has_class("-reading"):
            self.action_log()
        else:
            self._leave()

    def _leave(self) -> None:
        """Closes the result, and calls the session's `then` with the game, if it has one."""
        if self.is_active and self.session.then:
            self.app.pop_screen()
            self.session.then(self.session.saved)
        else:
            super().action_back()

    def _rematch(self, opponent: str = "") -> None:
        """Plays the scenario again, against `opponent` if one is given.

        A practice game restarts where it was taken over, against the same opponent.
        """
        saved = self.session.saved
        self.app.pop_screen()
        if saved.practice:
            self.s3.take_over(saved, saved.practice_from)
            return
        self.s3.start(
            self.game.scenario,
            None,
            opponent or saved.opponent,
            delegated=saved.delegated,
            side=saved.side,
        )

    def _review(self) -> None:
        """Opens the full review of the game."""
        self.app.push_screen(ReviewScreen(self.session.saved, self.review, just_played=True))

    def _replay(self) -> None:
        """Opens the game's replay, if one was written."""
        if path := self.session.saved.replay:
            self.app.push_screen(ReplayScreen(path))
