"""The base of every activity's screen: the log, the decision, its odds, and the coins."""

import asyncio
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Key, Resize
from textual.widgets import Static

from s3tui.engine.events import Thrown
from s3tui.flow.game import Passage
from s3tui.flow.position import Position
from s3tui.ui.background import in_background
from s3tui.ui.draft import Draft
from s3tui.ui.hints import THINKING, Tips, hint
from s3tui.ui.keys import bind
from s3tui.ui.pace import LANDED, MOVE, SPIN, Pace
from s3tui.ui.screens import asides
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.session import Session
from s3tui.ui.widgets.coins import FRAMES, CoinTray
from s3tui.ui.widgets.decision import DecisionPanel
from s3tui.ui.widgets.log import StoryLog
from s3tui.ui.widgets.odds import OddsPanel


class PlayScreen(Page):
    """A subclass composes its `stage`, which goes above the log, and keeps it current in `draw`."""

    DEFAULT_CSS = """
    PlayScreen {
        #upper { height: 1fr; }
        &.-reading Scenery { display: none; }
        StoryLog { padding: 0 0 0 1; }
        #advice { display: none; max-height: 5; padding: 0 1; background: $surface; }
        DecisionPanel { width: 11fr; height: 100%; }
        OddsPanel, CoinTray { width: 9fr; height: 100%; }
        &.-wide DecisionPanel { width: 13fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commit"),
        bind("left", "edit('shift', -1)"),
        bind("right", "edit('shift', 1)"),
        bind("up", "edit('move', -1)", label="change"),
        bind("down", "edit('move', 1)", label="change"),
        bind("list"),
        bind("hint"),
        bind("log"),
        bind("survey"),
        bind("delegate"),
        bind("save"),
        Binding("pageup", "edit('shift', -8)", show=False),
        Binding("pagedown", "edit('shift', 8)", show=False),
        *(Binding(str(n % 10), f"edit('number', {n})", show=False) for n in range(1, 11)),
    ]
    AUTO_FOCUS = "DecisionPanel"

    LISTED: ClassVar[frozenset[str]] = frozenset()
    """The kinds of decision that are always shown as a list, never as a row."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sitting = session.sitting
        self.activity = session.position.activity
        self.title = self.activity.scenario.name
        self.draft: Draft | None = None
        """The player's choices in the making. None while the game plays itself."""
        self.parting = False
        """A linked scenario has ended, and the player has yet to go on."""
        self.story = StoryLog(session.beats)
        self.panel = DecisionPanel(classes="panel")
        self.odds = OddsPanel(classes="panel")
        self.tray = CoinTray(classes="panel")
        self._advice = Static(id="advice")
        self._lower = Horizontal(id="lower")
        self._tips = Tips(self.activity.scenario.tips)
        self._hint: Content | None = None
        self._pace = Pace(lambda: session.app.settings.animation)
        self._in_view = asyncio.Event()
        self._answered = asyncio.Event()

    @property
    def waiting(self) -> bool:
        """Whether nothing more will happen until the player acts."""
        thinking = self.odds.weighing or self._hint is THINKING
        return self.parting or bool(self.draft and not thinking)

    def stage(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self, position: Position) -> None:
        """Called whenever play moves on or `draft` changes. It should set `sub_title` too."""
        raise NotImplementedError

    def survey(self) -> list[Content]:
        """Everything there is to know about the state, for the player to read at leisure."""
        return []

    def body(self) -> ComposeResult:
        with Vertical(id="upper"):
            yield from self.stage()
            yield self.story
        yield self._advice
        with self._lower:
            yield from (self.panel, self.odds, self.tray)

    def on_mount(self) -> None:
        for passage in reversed(self.session.game.history[: self.session.told]):
            if passage.after.activity is not self.activity or self._lay(passage):
                break
        self._show()
        self._play()

    def on_screen_resume(self) -> None:
        self._in_view.set()
        self.reconsider()

    def reconsider(self) -> None:
        """Gives up the draft if a setting or a handing over has made it a policy's to answer."""
        if self.draft and not self.session.mine(self.draft.start):
            self._answer()

    def on_screen_suspend(self) -> None:
        self._in_view.clear()

    @work
    async def _play(self) -> None:
        session, game = self.session, self.session.game
        while True:
            session.save()
            await self._in_view.wait()
            if passage := session.untold:
                if passage.after.activity is not self.activity:
                    break
                await self._tell(passage)
            elif game.outcome:
                break
            elif session.mine(game.position):
                await self._ask()
            elif decision := game.decision:
                name = self.activity.cast[decision.actor][0]
                self._wait(f"{name} is deciding…")
                game.choose(await session.consult(decision))
            else:
                game.throw(await asides.real_coins(self, game.position))
        await self._part()

    async def _part(self) -> None:
        """Gives way to the next activity's screen, or to the result."""
        from s3tui.ui.screens.activities import screen_for

        session = self.session
        outcome = session.position.outcome
        if outcome and session.untold and not session.watching:
            self.parting = True
            self._answered.clear()
            self.panel.wait("It is over", self.activity.epilogue(outcome), "Go on")
            await self._answered.wait()
        while not self.is_active:
            await asyncio.sleep(0)
            await self._in_view.wait()
        if session.untold:
            session.tell()
            self.app.switch_screen(screen_for(session))
        else:
            self.s3.warn(self.sitting.finish())
            self.app.switch_screen(ResultScreen(session))

    async def _tell(self, passage: Passage) -> None:
        if thrown := self._lay(passage, frame=0):
            self._wait("The throw")
            for frame in range(1, FRAMES):
                await self._pace.pause(SPIN)
                self._lay(passage, frame)
            self._lay(passage)
        beats = self.session.tell()
        self.story.add(beats)
        if beats or thrown:
            self._show()
        if thrown:
            await self._pace.pause(LANDED)
            if self.session.watching:
                self._pace.relax()
        elif beats and passage.before and not self.session.mine(passage.before):
            await self._pace.pause(MOVE)

    def _lay(self, passage: Passage, frame: int = FRAMES) -> bool:
        thrown = [event for event in passage.events if isinstance(event, Thrown)]
        if thrown:
            self.tray.show(thrown, self.activity.cast, frame)
        return bool(thrown)

    def _wait(self, title: str) -> None:
        watching = "Policies have every hero. Hand over again to take one back. "
        notice = watching * self.session.watching
        self.panel.wait(title, notice + "Any key skips ahead." * self.s3.settings.animation)

    async def _ask(self) -> None:
        self.odds.forget()
        self.draft = Draft(self.session.position, self.session.mine, self.LISTED)
        self._answered.clear()
        self._show()
        for action in self._pace.rest():
            await self.run_action(action)
        await self._answered.wait()

    def _answer(self) -> None:
        self.draft = self._hint = None
        self._pace.relax()
        self._wait("")
        self._show()
        self._answered.set()

    def _show(self) -> None:
        draft, advice = self.draft, self._hint
        if draft:
            self.panel.offer(draft, self.odds.weigh(draft))
            advice = advice or self._tips.beside(draft)
        self._arrange()
        self.story.age(self.session.fresh)
        self._advice.display = advice is not None
        if advice and advice != self._advice.content:
            self._advice.update(advice)
        self.draw(self.session.position)

    def _arrange(self) -> None:
        """Gives the decision the lines that it needs, with its odds or the coins beside it."""
        draft, tall = self.draft, self.has_class("-tall")
        least = 10 if tall else 7
        most = self.size.height // 2 if draft and draft.opened else least + 2
        self._lower.styles.height = max(least, min(self.panel.need + 2, most))
        self.odds.display = bool(draft and (self.odds.odds or self.odds.weighing))
        beside = self.has_class("-wide") or not self.odds.display
        self.tray.display = beside and bool(self.tray.thrown or not draft)

    def on_resize(self, event: Resize) -> None:
        self.call_later(self._arrange)

    def on_descendant_focus(self) -> None:
        self.set_class(self.story.has_focus, "-reading")

    def on_key(self, event: Key) -> None:
        busy = self.draft is None or self._pace.sudden
        if busy and not self.parting and not self.story.has_focus:
            self._pace.hurry()
            # A skip must not go on to confirm a decision that the player has not seen.
            active = self.active_bindings.get(event.key)
            if active and active.binding.id == "commit":
                event.stop()

    def on_click(self) -> None:
        if self.draft is None:
            self._pace.hurry()

    def on_decision_panel_changed(self) -> None:
        self._show()

    def on_decision_panel_confirmed(self) -> None:
        self.action_commit()

    def _ready(self, action: str) -> Draft | None:
        """The draft. If there is none yet, the action is kept until there is."""
        if self.draft is None and not self.session.watching:
            self._pace.keep(action)
        return self.draft

    def action_commit(self) -> None:
        if self.parting:
            self.parting = False
            self._answered.set()
        elif self.draft and self.draft.confirm():
            for option in self.draft.options:
                self.session.game.choose(option)
            self._answer()
        else:
            self._show()

    def action_edit(self, how: str, by: int) -> None:
        if draft := self._ready(f"edit({how!r}, {by})"):
            {"shift": draft.shift, "move": draft.move, "number": draft.number}[how](by)
            self._show()

    def action_list(self) -> None:
        if self.draft:
            self.draft.opened = not self.draft.listing
            self._show()

    def action_back(self) -> None:
        draft = self.draft
        if self.story.has_focus:
            self.panel.focus()
        elif draft and draft.opened:
            self.action_list()
        elif draft and (draft.touched or self._hint):
            draft.reset()
            self._hint = None
            self._show()
        elif self.is_active:
            asides.pause(self)

    def action_hint(self) -> None:
        if (draft := self._ready("hint")) and self._hint is not THINKING:
            self._hint = THINKING
            self._show()
            self._coach(draft)

    @work
    async def _coach(self, draft: Draft) -> None:
        path, advice = await in_background(partial(hint, draft.start))
        if self.draft is draft and self._hint is THINKING:
            draft.follow(path)
            self._hint = advice
            self._show()

    def action_log(self) -> None:
        (self.panel if self.story.has_focus else self.story).focus()

    def action_survey(self) -> None:
        asides.survey(self)

    def action_delegate(self) -> None:
        asides.hand_over(self)

    def action_save(self) -> None:
        asides.save_as(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "survey":
            return type(self).survey is not PlayScreen.survey
        return not (action in ("edit", "list") and self.story.has_focus)
