"""Keeping a game moving on its screen: telling what happened, and asking whoever is next."""

import asyncio
from itertools import count
from typing import Any, Protocol

from s3tui.engine.activity import Activity
from s3tui.engine.events import Thrown
from s3tui.play.decision import Decision, reason_given
from s3tui.play.game import HistoryEntry
from s3tui.ui.base_session import PolicyFailed
from s3tui.ui.keys import key_name, keymap
from s3tui.ui.pace import Pace
from s3tui.ui.screens.game_dialogs import real_coins, replace_policy
from s3tui.ui.session import Session
from s3tui.ui.views.base import View
from s3tui.ui.widgets.coins import FRAMES, CoinTray
from s3tui.ui.widgets.decision import DecisionPanel
from s3tui.ui.widgets.log import StoryLog

_TICK, _SLOW = 0.25, 4
"""Seconds between looks at a policy that is thinking, and until it is called slow."""


class GameScreen(Protocol):
    session: Session
    activity: Activity[Any, Any]
    view: View
    story: StoryLog
    panel: DecisionPanel
    tray: CoinTray

    @property
    def is_active(self) -> bool: ...
    async def ask(self) -> None: ...
    def show(self) -> None: ...
    def pause(self) -> None: ...


class GameLoop:
    def __init__(self, screen: GameScreen) -> None:
        self.screen = screen
        self.session = session = screen.session
        self.pace = Pace(lambda: session.app.settings.animation, lambda: session.watching)
        self.in_view = asyncio.Event()
        """Play stands still while a dialog covers the screen."""
        self._ordered = ""
        """What a standing order chose last, since the player was asked."""

    def lay_last_throw(self) -> None:
        """Puts the coins of a reopened game back as they were left."""
        for entry in reversed(self.session.game.history[: self.session.told]):
            if entry.after.activity is not self.screen.activity or self._lay(entry):
                break

    async def run(self) -> None:
        """Returns when the game has ended, or has passed to another activity."""
        screen, session, game = self.screen, self.session, self.session.game
        while True:
            session.save()
            await self.in_view.wait()
            if entry := session.untold:
                if entry.after.activity is not screen.activity:
                    return
                await self._tell(entry)
            elif game.outcome:
                return
            elif session.mine(game.position):
                await self._ask()
            elif decision := game.decision:
                await self._consult(decision)
            elif session.app.settings.real_coins and not session.watching:
                await self._throw_by_hand()
            else:
                game.throw()

    async def _ask(self) -> None:
        game = self.session.game
        if not (answers := await self.session.standing_answer()):
            self._ordered = ""
            if self.session.mine(game.position):
                await self.screen.ask()
            return
        position, ask = game.position, game.position.ask
        assert ask
        label = self.screen.activity.label(position.state, ask, answers[0])
        self._ordered = f"{self.screen.activity.cast[ask.actor][0]}: {label}."
        for option in answers:
            game.choose(option, delegated=True)

    async def _consult(self, decision: Decision) -> None:
        """Plays a policy's choice. It plays nothing if the policy fails, or is replaced."""
        session, side = self.session, decision.side
        name = session.policy_for(side)
        title = f"{self.screen.activity.cast[decision.actor][0]} is deciding…"
        self.announce(title)
        choice = asyncio.create_task(session.consult(decision))
        try:
            for tick in count():
                if (await asyncio.wait([choice], timeout=_TICK))[0]:
                    break
                if session.policy_for(side) != name or session.mine(session.game.position):
                    return
                if tick * _TICK >= _SLOW:
                    key = key_name(keymap(session.app.settings.keys)["back"])
                    advice = f"Its policy is slow. Press {key} to choose another opponent or ally."
                    self.screen.panel.wait(title, advice)
            session.game.choose(choice.result(), reason_given(decision), delegated=side == "heroes")
        except PolicyFailed as failure:
            await self.uncovered()
            self.in_view.clear()
            replace_policy(session, side, str(failure))
        finally:
            choice.cancel()

    async def _throw_by_hand(self) -> None:
        self.announce("The throw")
        if faces := await real_coins(self.session, self.session.game.position):
            self.session.game.throw(faces)
        else:
            await self.uncovered()
            self.in_view.clear()
            self.screen.pause()

    async def uncovered(self) -> None:
        """Waits until no dialog is on top, so that the screen can be replaced."""
        while not self.screen.is_active:
            await asyncio.sleep(0)
            await self.in_view.wait()

    def announce(self, title: str) -> None:
        """Says what the player is waiting for."""
        notice = "Any key skips ahead." * self.pace.pausing
        if self.session.watching:
            key = key_name(keymap(self.session.app.settings.keys)["delegate"])
            notice = f"You are watching. Press {key} to take a hero back. {notice}"
        elif self._ordered:
            key = key_name(keymap(self.session.app.settings.keys)["others"])
            notice = f"By standing order ({key}), {self._ordered}\n{notice}"
        self.screen.panel.wait(title, notice)

    async def _tell(self, entry: HistoryEntry) -> None:
        if thrown := self._lay(entry, frame=0):
            self.announce("The throw")
            for frame in range(1, FRAMES):
                await self.pace.spin()
                self._lay(entry, frame)
            self._lay(entry)
        beats = self.session.tell()
        self.screen.story.add(beats)
        momentous = self.screen.view.mark(entry if self.pace.pausing else None)
        if beats or thrown:
            self.screen.show()
        if thrown or momentous:
            await self.pace.land()
        elif beats and entry.before and not self.session.mine(entry.before):
            await self.pace.step()
        self.screen.view.mark(None)

    def _lay(self, entry: HistoryEntry, frame: int = FRAMES) -> bool:
        thrown = [event for event in entry.events if isinstance(event, Thrown)]
        if thrown:
            self.screen.tray.show(thrown, self.screen.activity.cast, frame)
        return bool(thrown)
