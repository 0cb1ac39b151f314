"""How a game ended, and where to go from there."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Static

from s3tui.engine.text import counted
from s3tui.ui.keys import bind
from s3tui.ui.levels import policy_title
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.journal import JournalScreen
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.session import Session
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, joined, plain
from s3tui.ui.widgets.log import StoryLog

_SETTLE = 0.8
"""Seconds in which a key is taken to have been meant for the game that has just ended."""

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
    **Review** plots your chance to win, and splits the result into luck and play.
    **Replay** steps through the game. The log is below, with all its arithmetic.
    """
    DEFAULT_CSS = """
    ResultScreen {
        #verdict { height: auto; max-height: 60%; padding: 1 2 0 2; }
        #hexagram { width: 14; height: 6; }
        #words { width: 1fr; height: auto; max-height: 50vh; }
        #words Static { max-width: 90; }
        #buttons { height: 3; padding: 1 2; }
        #buttons Button { margin-right: 2; min-width: 14; background: $panel; }
        #buttons Button:focus { color: $background; background: $primary; text-style: bold; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "app.focus_previous", label="move"),
        bind("right", "app.focus_next", label="move"),
    ]
    AUTO_FOCUS = "Button"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.game = game = session.game
        self.title = game.scenario.name
        self.story = game.position.activity.episodic
        self.run = game.scenario.kind == "campaign"
        self._opened = monotonic()
        self.buttons: dict[str, Callable[[], object]] = {}
        if session.then or self.story:
            self.buttons["Go on" if session.then else "Back"] = self.action_back
        if not session.then:
            self.buttons["Play again" if self.story else "Rematch"] = self._rematch
        if self.run:
            self.buttons["Journal"] = lambda: self.app.push_screen(JournalScreen.of(session))
        self.buttons["Review"] = self._review
        if session.saved.replay:
            self.buttons["Replay"] = self._replay
        if not session.then:
            self.buttons["Back"] = self.action_back

    def body(self) -> ComposeResult:
        outcome = self.game.outcome
        assert outcome is not None
        score = outcome.score
        verdict = "VICTORY" if score > 0.5 else "DEFEAT" if score < 0.5 else "DRAW"
        verdict = "THE END" if self.story and not self.run else verdict
        style, hexagram = _VERDICTS[verdict]
        strokes = ["▄▄▄▄▄▄▄▄▄▄▄" if whole == "1" else "▄▄▄▄   ▄▄▄▄" for whole in hexagram]
        facts = [counted(outcome.rounds, "round")] * (not self.story)
        facts += [
            f"against {policy_title(self.session.saved.opponent)}",
            f"seed {self.game.seed}",
        ]
        epilogue = self.game.position.activity.epilogue(outcome)
        words = [plain(verdict, f"bold {style}"), plain(epilogue), plain(" · ".join(facts), FAINT)]
        with Horizontal(id="verdict"):
            yield Static(plain("\n".join(strokes), style), id="hexagram")
            with VerticalScroll(id="words", can_focus=False):
                yield Static(joined("\n\n", words))
        with Horizontal(id="buttons"):
            yield from (ResultButton(name, name=name, compact=True) for name in self.buttons)
        log = StoryLog(self.session.beats, classes="panel")
        log.border_title = plain("The story")
        yield log

    def on_button_pressed(self, event: Button.Pressed) -> None:
        early = self.s3.settings.animation and monotonic() - self._opened < _SETTLE
        if self.is_active and not early:
            self.s3.attempt(self.buttons[event.button.name or ""])

    def action_back(self) -> None:
        if self.is_active and self.session.then:
            self.app.pop_screen()
            self.session.then(self.session.saved)
        else:
            super().action_back()

    def _rematch(self) -> None:
        saved = self.session.saved
        self.app.pop_screen()
        self.s3.start(self.game.scenario, None, saved.opponent, delegated=saved.delegated)

    def _review(self) -> None:
        from s3tui.ui.screens.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.game))

    def _replay(self) -> None:
        if path := self.session.saved.replay:
            self.app.push_screen(ReplayScreen(path))
