"""A game in play: its view, the log, the decision, its odds, and the coins."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.events import Key, Resize

from s3tui.engine.ruling import Ruling
from s3tui.engine.stages import RETREAT, Option
from s3tui.play.advice import starting_option
from s3tui.play.position import Position, retreat_at
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips, prepare_coach
from s3tui.ui.keys import bind, keymap
from s3tui.ui.planner import Planner, planner_for
from s3tui.ui.play_loop import run_game
from s3tui.ui.registry import PLANS
from s3tui.ui.screens import game_dialogs
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.explain import ExplainedPage
from s3tui.ui.screens.inspect import InspectScreen
from s3tui.ui.screens.journal import JournalScreen, has_journal
from s3tui.ui.screens.screen_display import ScreenDisplay
from s3tui.ui.session import Session
from s3tui.ui.views.base import ActivityView
from s3tui.ui.views.registry import view_for
from s3tui.ui.widgets.advice import AdviceStrip
from s3tui.ui.widgets.coins import CoinTray
from s3tui.ui.widgets.decision import DecisionPanel
from s3tui.ui.widgets.drawing import Clickable
from s3tui.ui.widgets.log import StoryLog
from s3tui.ui.widgets.odds import OddsPanel
from s3tui.ui.widgets.plans import PlanPanel

CHOOSING = ("edit", "list", "hint", "ruling")
"""The actions that need a decision on screen."""
_ROOM_FOR_THREE = 150
"""The columns from which the last throw stays beside the decision and its odds."""


class PlayScreen(ExplainedPage):
    """The screen of one activity in play. `onward` gives the screen that follows it."""

    DEFAULT_CSS = """
    PlayScreen {
        #upper { height: 1fr; }
        &.-reading Scenery { display: none; }
        StoryLog { padding: 0 0 0 1; }
        DecisionPanel { width: 19fr; height: 100%; }
        OddsPanel, CoinTray { width: 21fr; height: 100%; }
        &.-wide OddsPanel { width: 29fr; }
        &.-wide CoinTray { width: 16fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commit"),
        bind("left", "edit('shift', -1)"),
        bind("right", "edit('shift', 1)"),
        bind("up", "edit('move', -1)", label="change"),
        bind("down", "edit('move', 1)", label="change"),
        bind("list"),
        bind("ruling"),
        bind("explain"),
        bind("hint"),
        bind("retreat"),
        bind("log"),
        bind("survey"),
        bind("delegate"),
        bind("others", "orders", label="orders", purpose="Give standing orders"),
        bind("save"),
        bind("journal"),
        Binding("pageup", "edit('shift', -8)", show=False),
        Binding("pagedown", "edit('shift', 8)", show=False),
        *(Binding(str(n % 10), f"edit('number', {n})", show=False) for n in range(1, 11)),
    ]
    AUTO_FOCUS = "DecisionPanel"
    LINES: ClassVar[tuple[int, int]] = (9, 12)
    """The least height of the decision, on a short screen and on a tall one."""

    def __init__(self, session: Session, onward: Callable[[Session], Page]) -> None:
        super().__init__()
        self._onward = onward
        self.session = session
        self.saved = session.saved
        self.activity = session.position.activity
        self.view = self.make_view()
        self.view.side = session.viewer
        self.help = self.view.HELP
        self.title = self.activity.scenario.name
        self.draft: Draft | None = None
        """The player's choices in the making. None while the game plays itself."""
        self.planner: Planner | None = None
        """The draft as whole plans, if the activity is played by them."""
        self.in_detail = False
        """Whether the player has swapped the plans for the draft's steps and their odds."""
        self.parting = False
        """A linked scenario has ended, and the player has yet to go on."""
        self.story = StoryLog(session.beats)
        by_plans = self.activity.flow.name in PLANS
        self.panel = (PlanPanel if by_plans else DecisionPanel)(classes="panel")
        self.odds = OddsPanel(self._foreseen)
        self.tray = CoinTray(classes="panel")
        tips = Tips(self.activity.scenario.tips, session.introductions, session.lessons)
        self.advice = AdviceStrip(tips)
        self.lower = Horizontal(id="lower")
        self.game_display = ScreenDisplay(self)
        self._pace = self.game_display.pace
        self._answered = asyncio.Event()
        self._last_asked = session.viewer
        self._coach_started = False

    @property
    def waiting(self) -> bool:
        """Whether nothing more will happen until the player acts."""
        thinking = self.odds.weighing or self.advice.thinking
        return self.parting or bool(self.draft and not thinking)

    @property
    def plans_shown(self) -> Planner | None:
        """The planner, while its plans are on the screen."""
        return None if self.in_detail else self.planner

    @property
    def position(self) -> Position:
        """Where the telling stands here. The session moves on before this screen is gone."""
        history = self.session.game.history
        told = (history[index].after for index in reversed(range(self.session.told)))
        return next(position for position in told if position.activity is self.activity)

    @property
    def system_id(self) -> str:
        """The ID of the system whose rules this game is played by."""
        return self.session.game.scenario.system

    def subjects(self) -> list[str]:
        """Returns the names of those whom the view singles out, such as the target."""
        return self.view.subjects()

    def make_view(self) -> ActivityView:
        """Returns a new view that draws the current activity."""
        return view_for(self.session.position)

    def starting_option(self, position: Position) -> Option:
        """Returns the option that a decision starts on."""
        return starting_option(position)

    def body(self) -> ComposeResult:
        """Yields the activity's view, the log and the advice, over the decision, odds and coins."""
        with Vertical(id="upper"):
            yield self.view.widget
            yield self.story
        yield self.advice
        with self.lower:
            yield from (self.panel, self.odds, self.tray)

    def on_mount(self) -> None:
        """Draws the game as it stands, and starts the play loop."""
        self.game_display.lay_last_throw()
        self.show()
        self._play()

    def on_screen_resume(self) -> None:
        """Lets play go on, and checks that the open decision is still the player's."""
        self.game_display.in_view.set()
        self.reconsider()

    def reconsider(self) -> None:
        """Gives up the draft if a setting or a handing over has made it a policy's to answer."""
        if self.draft and not self.session.person_decides(self.draft.start):
            self.close_draft()
        elif self.draft:
            self.show()  # the opponent may have been changed
        self.refresh_bindings()

    def on_screen_suspend(self) -> None:
        """Halts play while another screen covers this one."""
        self.game_display.in_view.clear()

    @work
    async def _prepare_coach(self) -> None:
        """Has the coach size up the scenario in the background, ahead of any request for a hint."""
        await prepare_coach(self.position)

    @work
    async def _play(self) -> None:
        """Runs the play loop until this activity ends, and then leaves the screen."""
        await run_game(self.session, self.game_display)
        await self.leave()

    async def leave(self) -> None:
        """Gives way to the next activity's screen, or to the result."""
        session = self.session
        outcome = session.position.outcome
        if outcome and session.untold and not session.watching:
            self.panel.wait("It is over", self.activity.presenter.epilogue(outcome), "Go on")
            await self.linger()
        await self.game_display.uncovered()
        self.app.switch_screen(self._onward(session))

    async def linger(self) -> None:
        """Stays on what is shown until the player goes on."""
        self.parting = True
        self._answered.clear()
        self.show()
        self.refresh_bindings()
        await self._answered.wait()

    async def ask(self) -> None:
        """Puts the decision to the player, and returns once it is no longer theirs."""
        self.draft = Draft(self.session.position, self.session.person_decides, self.starting_option)
        self._list_plans()
        if self.draft.side != self._last_asked:
            self._pace.drop_kept()  # they were typed by the other person
        self._last_asked = self.draft.side
        if self.s3.real_time and not self._coach_started:
            # Any sooner, it would slow an opponent that thinks before the player's first turn.
            self._coach_started = True
            self._prepare_coach()
        self._answered.clear()
        self.show()
        for action in self._pace.rest():
            await self.run_action(action)
        await self._answered.wait()

    def _list_plans(self) -> None:
        """Lists the plans from the draft's first unconfirmed step, and has them shown."""
        self.planner = planner_for(self.draft) if self.draft else None
        self.in_detail = False
        self.refresh_bindings()

    def _foreseen(self) -> None:
        """Updates the screen when new odds, figures or intents have been worked out."""
        if self.plans_shown:
            assert isinstance(self.panel, PlanPanel)
            if self.panel.has_new_remarks:
                self.show()
            self.panel.redraw()
        if self.odds.intents != self.view.intents:
            self.draw()
        elif self.odds.display and not self.odds.telling:
            self.show()

    def close_draft(self) -> None:
        """Clears the player's draft with its odds and hint, and lets the play loop go on."""
        self.odds.forget()
        self.draft = self.planner = self.advice.hint = None
        self._pace.relax()
        self.game_display.announce("")
        self.show()
        self._answered.set()

    def show(self) -> None:
        """Brings every part of the screen up to date."""
        if not self.advice.is_attached:
            return  # a closing screen loses its widgets before its play loop is stopped
        draft, name_side = self.draft, self.session.seats.has_person("foes")
        if self.planner and self.planner.first != self.planner.draft.first:
            self._list_plans()
        self.advice.show(draft, explained=self.plans_shown is not None)
        for_advice = int(self.advice.introducing and not self.has_class("-tall"))
        # Long remarks take a line of the log, unless advice has it, and then lines of the picture.
        from_log = 0 if self.advice.display or self.size.height < 24 else 1
        if planner := self.plans_shown:
            assert isinstance(self.panel, PlanPanel)
            outlook = self.odds.look_ahead(planner.draft, self.session.opponent)
            outlook.want({})
            self.panel.keys = keymap(self.s3.settings.keys)
            spare = from_log + max(0, self.view.spare_lines() - for_advice)
            height = self._plan_lines(planner) - 2
            self.panel.offer_plans(planner, outlook, height, spare, name_side)
        elif draft:
            self.panel.offer(draft, name_side)
            self.odds.compare(draft, self.session.opponent)
        self.lay_out()
        self.view.side = self.session.viewer
        self.story.view_from(self.session.viewer)
        self.story.age(self.session.fresh)
        self.view.make_room(for_advice + max(0, self._extra_lines - from_log))
        self.draw()

    def draw(self) -> None:
        """Redraws the activity's view and the status line."""
        self.view.intents = self.odds.intents
        self.sub_title = self.view.draw(self.position, self.draft)

    def lay_out(self) -> None:
        """Gives the decision the lines that it needs, with its odds or the coins beside it."""
        draft, tall = self.draft, self.has_class("-tall")
        size_class, least = 1 if tall else 0, self._least_lines
        most = self.size.height // 2 if draft and draft.opened else PlayScreen.LINES[size_class]
        planner = self.plans_shown
        height = self._plan_lines(planner) if planner else min(self.panel.need + 2, most)
        self.lower.styles.height = max(least, height) + self._extra_lines
        self.odds.display = bool(draft and not planner and self.odds.telling)
        beside = self.size.width >= _ROOM_FOR_THREE or not self.odds.display
        self.tray.display = beside and not planner and bool(self.tray.thrown or not draft)

    @property
    def _extra_lines(self) -> int:
        """The lines that the panel of plans has taken for long remarks."""
        panel = self.panel
        return panel.extra_lines if self.plans_shown and isinstance(panel, PlanPanel) else 0

    @property
    def _least_lines(self) -> int:
        """The least height of the decision, on a screen of this size."""
        if self.size.height < 24:
            return 7
        return self.LINES[1 if self.has_class("-tall") else 0]

    def _plan_lines(self, planner: Planner) -> int:
        """Returns the height of the panel of plans. A long list gets more of a tall screen."""
        if self.size.height >= 40 and len(planner.plans) > 6:
            return self._least_lines + 2
        return self._least_lines

    def on_resize(self, event: Resize) -> None:
        """Lays the screen out again for the new size."""
        self.call_after_refresh(self.show)

    def on_descendant_focus(self) -> None:
        """Hides the scenery while the log has the focus, to give the log more room."""
        self.set_class(self.story.has_focus, "-reading")

    def on_key(self, event: Key) -> None:
        """Skips ahead when a key is pressed while the game plays itself."""
        busy = self.draft is None or self._pace.sudden
        if busy and not self.parting and not self.story.has_focus:
            self._pace.hurry()
            # A skip must not go on to confirm a decision that the player has not seen.
            active = self.active_bindings.get(event.key)
            if active and active.binding.id == "commit":
                event.stop()

    def on_click(self) -> None:
        """Skips ahead on a click while the game plays itself."""
        if self.draft is None:
            self._pace.hurry()

    def on_clickable_picked(self, event: Clickable.Picked) -> None:
        """Applies a click on the view to the draft, and commits it if the view says to."""
        if self.draft and self.view.pick(self.draft, event.pick):
            self.action_commit()
        else:
            self.show()

    def on_decision_panel_changed(self) -> None:
        """Redraws the screen after the decision panel has changed the draft."""
        self.show()

    def on_decision_panel_confirmed(self) -> None:
        """Commits the draft when the decision panel confirms it."""
        self.action_commit()

    def _ready(self, action: str) -> Draft | None:
        """The draft. If there is none yet, the action is kept until there is."""
        if self.draft is None and not self.session.watching:
            self._pace.keep(action)
        return self.draft

    def action_commit(self) -> None:
        """Advances the draft, playing it after its last step, or goes on from an ending."""
        if self.parting:
            self.parting = False
            self._answered.set()
        elif self.draft and self.draft.confirm():
            for option in self.draft.options:
                self.session.game.choose(option)
            self.close_draft()
        else:
            self.show()

    def action_edit(self, how: str, by: int) -> None:
        """Edits the draft: passes `by` to its `shift`, `move` or `number`, as `how` names."""
        draft = self._ready(f"edit({how!r}, {by})")
        if planner := self.plans_shown:
            # The paging keys shift by several, and leap through the plans.
            shift = planner.shift_wager if abs(by) == 1 else planner.move
            {"shift": shift, "move": planner.move, "number": planner.set_coins}[how](by)
        elif draft:
            {"shift": draft.shift, "move": draft.move, "number": draft.number}[how](by)
        if draft:
            self.show()

    def action_list(self) -> None:
        """Swaps the plans for their details, or opens or closes the list of a step's options."""
        if planner := self.plans_shown:
            self._show_details(planner)
        elif self.draft:
            self.draft.opened = not self.draft.listing
            self.show()

    def _show_details(self, planner: Planner) -> None:
        """Shows the steps of the chosen plan, with the table of odds for its coins."""
        assert isinstance(self.panel, PlanPanel)
        self.panel.drop_plans()
        self.in_detail = True
        if step := planner.wager_step:
            planner.draft.cursor = planner.draft.steps.index(step)
        self.refresh_bindings()
        self.show()

    def action_back(self) -> None:
        """Leaves the log, closes the list or the details, resets the draft, or else pauses."""
        draft = self.draft
        if self.story.has_focus:
            self.panel.focus()
        elif draft and draft.opened:
            self.action_list()
        elif self.in_detail and draft:
            self.in_detail = False
            self.refresh_bindings()
            self.show()
        elif draft and (draft.touched or self.advice.hint):
            draft.reset()
            self.advice.hint = None
            self.show()
        elif self.is_active:
            self.pause()

    def pause(self) -> None:
        """Opens the pause menu."""
        retreat = self.action_retreat if self.check_action("retreat", ()) else None
        can_rule = self.draft and self.check_action("ruling", ())
        game_dialogs.pause(
            self.session, self.reconsider, retreat, self.action_ruling if can_rule else None
        )

    def action_hint(self) -> None:
        """Asks for a hint on the open decision, or on the next if none is open yet."""
        if draft := self._ready("hint"):
            self.advice.consult(draft, self.session.opponent)

    def on_advice_strip_hinted(self) -> None:
        """Redraws the screen when a hint has arrived."""
        self.show()

    def action_log(self) -> None:
        """Moves the focus to the log, or from the log back to the decision."""
        (self.panel if self.story.has_focus else self.story).focus()

    def action_survey(self) -> None:
        """Opens the Inspect page, which shows the position in full."""
        self.app.push_screen(InspectScreen(self.view.in_full(self.position)))

    def action_journal(self) -> None:
        """Opens the campaign's journal."""
        self.app.push_screen(JournalScreen.of(self.session))

    def action_delegate(self) -> None:
        """Opens the dialog that hands fighters to a policy, or takes them back."""
        game_dialogs.hand_over(self.session, self.reconsider)

    def action_orders(self) -> None:
        """Opens the dialog of standing orders."""
        game_dialogs.standing_orders(self.session)

    def action_retreat(self) -> None:
        """Asks whether the player means to give up, and does so if they do."""
        draft = self.draft
        assert draft

        def retreat() -> None:
            if self.draft is draft:
                self.session.game.choose(RETREAT)
                self.close_draft()

        game_dialogs.confirm_retreat(self.session, draft.start, retreat)

    def action_ruling(self) -> None:
        """Asks for a ruling, at this decision or else the next, and drops the draft for it."""
        draft = self._ready("ruling")

        def rule(ruling: Ruling) -> None:
            if self.draft is draft:
                self.session.game.rule(ruling)
                self.close_draft()

        if draft and self.is_active:
            game_dialogs.ask_for_ruling(self.session, rule)

    def action_save(self) -> None:
        """Asks for a name, and saves the game under it."""
        game_dialogs.save_as(self.session)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Returns whether an action applies now. Choosing is off while watching or after the end,
        editing is off while the log has the focus, and only a campaign has a journal.
        """
        if action in CHOOSING and (self.parting or self.session.watching):
            return False
        if action == "retreat":
            return bool(self.draft and retreat_at(self.draft.start))
        if action == "ruling":
            return self.session.offers_rulings
        if action == "journal":
            return has_journal(self.session.game)
        if action == "commit":
            return self.parting or not self.session.watching
        return not (action in ("edit", "list") and self.story.has_focus)
