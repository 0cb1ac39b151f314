"""The app's side of the play loop: it shows each step of a game on the play screen."""

import asyncio
from itertools import count
from typing import Any, Protocol

from s3tui.engine.activity import Activity
from s3tui.engine.dice import Faces
from s3tui.engine.entries import Side
from s3tui.engine.events import Thrown
from s3tui.engine.stages import Option
from s3tui.play.decision import Decision
from s3tui.play.game import HistoryEntry
from s3tui.play.position import Position
from s3tui.ui.keys import key_name, keymap
from s3tui.ui.pace import Pace
from s3tui.ui.play_loop import Thinking
from s3tui.ui.screens.game_dialogs import real_coins, replace_policy
from s3tui.ui.session import Session
from s3tui.ui.views.base import ActivityView
from s3tui.ui.widgets.coins import FRAMES, CoinTray
from s3tui.ui.widgets.decision import DecisionPanel
from s3tui.ui.widgets.log import StoryLog

_TICK, _SLOW = 0.25, 4
"""Seconds between looks at a policy that is thinking, and until it is called slow."""


class GameScreen(Protocol):
    """The parts of the play screen that `ScreenDisplay` drives."""

    session: Session
    activity: Activity[Any, Any]
    view: ActivityView
    story: StoryLog
    panel: DecisionPanel
    tray: CoinTray

    @property
    def is_active(self) -> bool:
        """Whether the screen is on top, with no dialog over it."""

    async def ask(self) -> None:
        """Puts the decision to the player, and returns once it is no longer theirs."""

    def show(self) -> None:
        """Brings every part of the screen up to date."""

    def pause(self) -> None:
        """Interrupts play, usually by opening the pause menu."""


class ScreenDisplay:
    """The app's `GameDisplay`, which documents the methods that the play loop calls."""

    def __init__(self, screen: GameScreen) -> None:
        self.screen = screen
        self.session = session = screen.session
        self.pace = Pace(
            lambda: session.app.settings.animation, lambda: session.watching, session.app.real_time
        )
        self.in_view = asyncio.Event()
        """Play stands still while a dialog covers the screen."""
        self._ordered = ""
        """What a standing order chose last, since the player was asked."""

    def lay_last_throw(self) -> None:
        """Puts the coins of a reopened game back as they were left."""
        for entry in reversed(self.session.game.history[: self.session.told]):
            if entry.after.activity is not self.screen.activity or self._lay_coins(entry):
                break

    async def wait_until_visible(self) -> None:
        """Waits until the play screen is in view."""
        await self.in_view.wait()

    def can_show(self, entry: HistoryEntry) -> bool:
        """Returns whether the entry belongs to the activity that this screen shows."""
        return entry.after.activity is self.screen.activity

    async def ask_person(self) -> None:
        """Clears the note of the last standing order, and waits for the player to decide."""
        self._ordered = ""
        await self.screen.ask()

    def show_standing_order(self, position: Position, option: Option) -> None:
        """Notes what a standing order chose, for the next notice that `announce` shows."""
        assert position.ask
        label = position.activity.presenter.label(position.state, position.ask, option)
        self._ordered = f"{position.activity.cast[position.ask.actor][0]}: {label}."

    async def wait_for_policy(self, decision: Decision, thinking: Thinking) -> Option | None:
        """Returns the policy's choice, and shows who is deciding meanwhile.

        Returns None if the policy is replaced, or a person takes over, before it answers.
        """
        session, side = self.session, decision.side
        name = session.policy_for(side)
        title = f"{self.screen.activity.cast[decision.actor][0]} is deciding…"
        self.announce(title)
        choice = asyncio.create_task(thinking)
        try:
            for tick in count():
                await asyncio.wait([choice], timeout=_TICK)
                if choice.done():
                    break
                replaced = session.policy_for(side) != name
                if replaced or session.person_decides(session.game.position):
                    return None
                if tick * _TICK >= _SLOW:
                    key = key_name(keymap(session.app.settings.keys)["back"])
                    advice = f"Its policy is slow. Press {key} to choose another opponent or ally."
                    self.screen.panel.wait(title, advice)
            return choice.result()
        finally:
            choice.cancel()

    async def show_policy_failure(self, side: Side, message: str) -> None:
        """Halts play, and opens the dialog that picks a replacement for the failed policy."""
        await self.uncovered()
        self.in_view.clear()
        replace_policy(self.session, side, message)

    async def ask_for_coins(self) -> list[Faces] | None:
        """Returns the faces that the player types in. If they back out, pauses and returns None."""
        self.announce("The throw")
        faces = await real_coins(self.session, self.session.game.position)
        if not faces:
            await self.uncovered()
            self.in_view.clear()
            self.screen.pause()
        return faces

    async def uncovered(self) -> None:
        """Waits until no dialog is on top, so that the screen can be replaced."""
        while not self.screen.is_active:
            await asyncio.sleep(0)
            await self.in_view.wait()

    def announce(self, title: str) -> None:
        """Says what the player is waiting for."""
        notice = "Any key skips ahead." if self.pace.pausing else ""
        if self.session.watching:
            key = key_name(keymap(self.session.app.settings.keys)["delegate"])
            fighter = "fighter" if self.session.seats.has_person("foes") else "hero"
            notice = f"You are watching. Press {key} to take a {fighter} back. {notice}"
        elif self._ordered:
            key = key_name(keymap(self.session.app.settings.keys)["others"])
            notice = f"By standing order ({key}), {self._ordered}\n{notice}"
        self.screen.panel.wait(title, notice)

    async def show_entry(self, entry: HistoryEntry) -> None:
        """Animates a history entry's coins, adds its story to the log, and pauses to show it."""
        if thrown := self._lay_coins(entry, frame=0):
            self.announce("The throw")
            for frame in range(1, FRAMES):
                await self.pace.spin()
                self._lay_coins(entry, frame)
            self._lay_coins(entry)
        beats = self.session.tell()
        self.screen.story.add(beats)
        momentous = self.screen.view.mark(entry if self.pace.pausing else None)
        if beats or thrown:
            self.screen.show()
        if thrown or momentous:
            await self.pace.land()
        elif beats and entry.before and not self.session.person_decides(entry.before):
            await self.pace.step()
        self.screen.view.mark(None)

    def _lay_coins(self, entry: HistoryEntry, frame: int = FRAMES) -> bool:
        """Shows the entry's coins in the tray, and says whether it had any."""
        thrown = [event for event in entry.events if isinstance(event, Thrown)]
        if thrown:
            activity = self.screen.activity
            self.screen.tray.show(thrown, activity.cast, frame, activity.presenter.die_names)
        return bool(thrown)
