"""A game with a player: who answers each decision, and how much of the story has been told."""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import Any, Protocol

from s3tui.engine.display import Beat
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.engine.routines import Asking, Order
from s3tui.engine.stages import Option
from s3tui.play.decision import Decision, Policy
from s3tui.play.game import HistoryEntry
from s3tui.play.orders import routine_at, standing_answer
from s3tui.play.policies import load_policy, located
from s3tui.play.position import Position, offered
from s3tui.storage.saves import SavedGame
from s3tui.storage.settings import Settings
from s3tui.ui.background import in_background
from s3tui.ui.narration import LATELY, Narrator

PATIENCE = 30
"""Seconds that a policy may think."""


class PolicyFailed(Exception):
    pass


class FrontEnd(Protocol):
    settings: Settings
    heard: Collection[str]
    """The sentences of the latest game."""

    def change_settings(self, **changes: Any) -> None: ...
    def autosave(self, saved: SavedGame) -> None: ...


class BaseSession:
    """What the app and plain play have in common.

    The game may run ahead of its telling, which catches up a history entry at a time with `tell`.
    """

    def __init__(self, app: FrontEnd, saved: SavedGame, told: int) -> None:
        self.app = app
        self.saved = saved
        self.game = saved.game
        self.beats: list[Beat] = []
        self.told = 0
        self.fresh = 0
        """The first beat since the player's last decision."""
        if app.heard and not told:
            saved.narration = saved.narration | {LATELY: tuple(app.heard)}
        self._narrator = Narrator(saved.narration, self.game.seed)
        app.heard = self._narrator.used.keys()
        self._policies: dict[tuple[Side, str], Policy] = {}
        self._failed: set[str] = set()
        self._taught: set[str] = set()
        """A decision that has a tip is asked once, so that the tip is seen."""
        self._saved = told if saved.on_disk else 0
        self._credited = told
        self._reopened = told
        """A game reopens on the decision that was left, whatever the standing orders say."""
        while self.told < max(1, told):
            self.tell()

    @property
    def position(self) -> Position:
        """Where the telling has got to."""
        return self.game.history[self.told - 1].after

    @property
    def untold(self) -> HistoryEntry | None:
        history = self.game.history
        return history[self.told] if self.told < len(history) else None

    def tell(self) -> list[Beat]:
        entry = self.game.history[self.told]
        if entry.before and self.mine(entry.before) and not routine_at(entry.before):
            self.fresh = len(self.beats)
        beats = self._narrator.tell(entry)
        self.told += 1
        self.beats += beats
        if self.saved.lent and not self.untold and not self.in_linked_fight:
            self._credit_choices()
            self.saved.delegated -= self.saved.lent
            self.saved.lent = set()
            self.save(again=True)
        return beats

    def mine(self, position: Position) -> bool:
        """Whether the player answers this position's question."""
        ask, activity = position.ask, position.activity
        if ask is None or ask.side != "heroes":
            return False
        if self.app.settings.auto_defence and activity.defending(position.state):
            return False
        return activity.cast[ask.actor][0] not in self.saved.delegated

    def asking(self, hero: str, order: Order) -> Asking:
        return self.saved.orders.get(hero, {}).get(order, self.app.settings.ask)

    def give_order(self, hero: str, order: Order, asking: Asking) -> None:
        self.saved.orders.setdefault(hero, {})[order] = asking
        self.save(again=True)

    async def standing_answer(self) -> list[Option]:
        """What the standing orders make of the player's decision. Empty if it is to be asked."""
        position = self.game.position
        ask, activity = position.ask, position.activity
        if ask is None or not routine_at(position) or len(self.game.history) == self._reopened:
            return []
        tip = activity.scenario.tips.get(ask.kind)
        if tip and tip not in self._taught:
            self._taught.add(tip)
            return []
        asking = partial(self.asking, activity.cast[ask.actor][0])
        return await in_background(partial(standing_answer, position, asking))

    @property
    def foe(self) -> str | None:
        """The policy that plays the foes. None while plain choices stand in for it."""
        return None if self.saved.opponent in self._failed else self.saved.opponent

    @property
    def heroes(self) -> list[str]:
        """The names of the heroes who are taking part now."""
        return self.position.activity.roster(self.position.state)

    @property
    def watching(self) -> bool:
        return self.saved.delegated.issuperset(self.heroes)

    @property
    def in_linked_fight(self) -> bool:
        """Whether this is a fight or a chase within a campaign or an adventure."""
        return self.game.history[0].after.activity.episodic and not self.position.activity.episodic

    def hand_over(self, names: set[str], until_fight_ends: bool) -> None:
        """Gives these heroes to the ally, and the others who are taking part to the player."""
        self._credit_choices()
        saved, present = self.saved, set(self.heroes)
        added = names - saved.delegated
        if until_fight_ends:
            saved.delegated = (saved.delegated - present) | names
            saved.lent = (saved.lent & saved.delegated) | added
        elif names >= present:
            # Whoever joins later is handed over too, so that the game plays itself to its end.
            cast = self.game.history[0].after.activity.cast
            saved.delegated = names | {name for name, side in cast if side == "heroes"}
            saved.lent = set()
        else:
            saved.delegated = (saved.delegated & self._absent_companions()) | names
            saved.lent &= saved.delegated
        self.save(again=True)

    def _absent_companions(self) -> set[str]:
        """The heroes who belong to the story's company, but not to the present fight."""
        company = {name for at in self.game.waiting for name in at.activity.roster(at.state)}
        return company - set(self.heroes)

    def policy_for(self, side: Side) -> str:
        return self.saved.opponent if side == "foes" else self.app.settings.ally

    def set_policy(self, side: Side, name: str) -> None:
        self._failed.discard(name)
        if side == "foes":
            self.saved.opponent = name
            self.save(again=True)
        else:
            self.app.change_settings(ally=name)

    async def consult(self, decision: Decision) -> Option:
        """A policy's choice. Raises `PolicyFailed` once, and then plain choices stand in for it."""
        name = self.policy_for(decision.side)
        if name in self._failed:
            self._credit_policy(decision.side, "steady")  # the plain choices are that policy's
            return decision.default
        try:
            async with asyncio.timeout(PATIENCE):
                option = await in_background(lambda: self._choice(name, decision), interrupt=True)
            self._credit_policy(decision.side, name)
            return option
        except TimeoutError:
            cause = f"it took more than {PATIENCE} seconds"
        except (BadInput, IllegalChoice) as error:
            cause = str(error)
        except EOFError:
            cause = "it asked for typed input, which a policy cannot have"
        except Exception as error:
            cause = located(error)
        self._failed.add(name)
        raise PolicyFailed(f"The policy `{name}` failed: {cause[:300]}.")

    def _credit_policy(self, side: Side, name: str) -> None:
        if side == "foes":
            self.saved.credit.face(name)

    def _credit_choices(self) -> None:
        """Counts the heroes' new choices as the player's or the ally's."""
        credit, history = self.saved.credit, self.game.history
        for entry in history[self._credited :]:
            before = entry.before
            if not (entry.option and before and before.ask and before.ask.side == "heroes"):
                continue
            activity, handed = before.activity, self.saved.delegated
            if entry.delegated and activity.cast[before.ask.actor][0] in handed:
                credit.helped = True
            if history[0].after.activity.episodic and not activity.episodic:
                continue
            if entry.delegated and handed.issuperset(activity.roster(before.state)):
                credit.watched_choices += 1
            else:
                credit.own_choices += 1
        self._credited = len(history)

    def _choice(self, name: str, decision: Decision) -> Option:
        seat = (decision.side, name)
        if seat not in self._policies:
            self._policies[seat] = load_policy(name)()
        return offered(self.game.position, self._policies[seat].choose(decision))

    def save(self, again: bool = False) -> None:
        """Autosaves if play has moved on."""
        if again or self._saved != len(self.game.history):
            self._credit_choices()
            self._saved = len(self.game.history)
            self.app.autosave(self.saved)
