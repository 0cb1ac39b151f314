"""A game that people play: who answers each decision, and how much of its story has been told."""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.engine.entries import Scenario, Side, full_id, other
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.engine.routines import Asking, Order
from s3tui.engine.stages import Option
from s3tui.packs.book_rule import by_the_book, is_by_the_book
from s3tui.packs.library import Library
from s3tui.play.decision import Decision, Policy
from s3tui.play.game import HistoryEntry
from s3tui.play.orders import even_answer, routine_at, standing_answer
from s3tui.play.policies import load_policy, located
from s3tui.play.position import Position, offered
from s3tui.play.seats import HUMAN, Seats
from s3tui.storage.credit import Credit
from s3tui.storage.saves import SavedGame, fighters_of
from s3tui.storage.settings import Settings
from s3tui.ui.background import in_background
from s3tui.ui.introductions import Introductions
from s3tui.ui.lessons import Lessons
from s3tui.ui.narration import LATELY, Narrator
from s3tui.ui.outlook import Understudy
from s3tui.ui.registry import RULINGS

PATIENCE = 30
"""Seconds that a policy may think."""
NO_FIGHTERS = "You have no fighters until the next fight."
"""What the foes' player is told on giving orders or handing over between fights."""

HANDING_SPANS = ("Until this fight ends", "Until I take them back")
"""For how long heroes can be handed over in a fight of a campaign or an adventure."""


class PolicyFailed(Exception):
    """A policy raised an error, chose illegally or took too long. The message is for a player."""


class FrontEnd(Protocol):
    """What a session needs from the app or from plain play."""

    settings: Settings
    library: Library
    heard: Collection[str]
    """The sentences of the latest game."""

    def change_settings(self, **changes: Any) -> None:
        """Changes the named settings and saves them."""

    def autosave(self, saved: SavedGame) -> None:
        """Saves the game in progress, so that it can be continued."""


def with_chosen_rules(scenario: Scenario, settings: Settings) -> Scenario:
    """Returns the scenario as a new game of it is played under the player's settings.

    The tutorial keeps its rules, since it teaches the announced turn.
    """
    if settings.book_rule and scenario.pack != "tutorial":
        return by_the_book(scenario)
    return scenario


def opening_credit(played: Scenario, library: Library, settings: Settings) -> Credit:
    """Returns a new game's credit, which notes whether the player turned its announcements off."""
    if not is_by_the_book(played):
        return Credit()
    try:
        written = library.find(full_id(played))
    except BadInput:  # a generated or custom fight is in no pack, and follows the setting
        return Credit(book_rule=settings.book_rule)
    return Credit(book_rule=not is_by_the_book(written))


class BaseSession:
    """One sitting of a game, in the app or in plain play.

    The game may run ahead of its telling, which catches up a history entry at a time with `tell`.
    """

    def __init__(self, app: FrontEnd, saved: SavedGame, told: int) -> None:
        self.app = app
        self.saved = saved
        self.game = saved.game
        self.beats: list[Beat] = []
        """The story so far. Its tones are the heroes': see `Beat.seen_by`."""
        self.told = 0
        """How many entries of the history have been told."""
        self.introductions = Introductions(lambda: app.settings.explain_new_words)
        self.lessons = Lessons(self.game)
        self._last_asked = saved.side
        self._fresh: dict[Side, int] = {"heroes": 0, "foes": 0}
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
        self.turn_to_decider()

    @property
    def seats(self) -> Seats:
        """Who plays each side."""
        return self.saved.seats

    @property
    def viewer(self) -> Side:
        """The side whose view is shown: the player's, or with two people, the last one asked."""
        return self._last_asked if self.seats.two_people else self.seats.side

    def turn_to_decider(self) -> None:
        """Makes the person who must decide now the `viewer`."""
        position = self.game.position
        if position.ask and self.person_decides(position):
            self._last_asked = position.ask.side

    @property
    def fresh(self) -> int:
        """The index of the first beat since the viewer's last decision."""
        return self._fresh[self.viewer]

    @property
    def position(self) -> Position:
        """The position after the last entry that was told."""
        return self.game.history[self.told - 1].after

    @property
    def untold(self) -> HistoryEntry | None:
        """The next entry to be told, if the game is ahead of its telling."""
        history = self.game.history
        return history[self.told] if self.told < len(history) else None

    def tell(self) -> list[Beat]:
        """Adds the next entry of the history to the story, and returns its beats."""
        entry = self.game.history[self.told]
        before = entry.before
        if before and before.ask and self.person_decides(before) and not routine_at(before):
            self._fresh[before.ask.side] = len(self.beats)
        beats = self._narrator.tell(entry)
        if before is None and self.seats.has_person("foes"):
            beats = [_with_addressee(beat, entry.after) for beat in beats]
        self.told += 1
        if self.game.outcome and not self.untold:
            beats += self._missed_lessons()
        self.beats += beats
        if self.saved.lent and not self.untold and not self.in_linked_fight:
            self._credit_choices()
            self.saved.delegated -= self.saved.lent
            self.saved.lent = set()
            self.save(again=True)
        return beats

    def _missed_lessons(self) -> list[Beat]:
        """Returns the lessons that a person who played the heroes did not reach, as last lines."""
        if not self.seats.has_person("heroes") or self.saved.delegated:
            return []
        lines = [Beat(f"{each.term.name}. {each.text}", "prose") for each in self.lessons.missed()]
        return [Beat("Lessons that did not come up", "heading"), *lines] if lines else []

    def person_decides(self, position: Position) -> bool:
        """Whether the position has a decision that a person answers, and not a policy."""
        ask, activity = position.ask, position.activity
        if ask is None or not self.seats.has_person(ask.side):
            return False
        if self.app.settings.auto_defence and activity.defending(position.state):
            return False
        return activity.cast[ask.actor][0] not in self.saved.delegated

    @property
    def offers_rulings(self) -> bool:
        """Whether a person plays the foes, in an activity that has rulings."""
        return self.seats.has_person("foes") and self.position.activity.flow.name in RULINGS

    def asking(self, fighter: str, order: Order) -> Asking:
        """How often the fighter's routine decisions of that kind are asked."""
        return self.saved.orders.get(fighter, {}).get(order, self.app.settings.ask)

    def give_order(self, fighter: str, order: Order, asking: Asking) -> None:
        """Sets how often the fighter's routine decisions of that kind are asked."""
        self.saved.orders.setdefault(fighter, {})[order] = asking
        self.save(again=True)

    async def standing_answer(self) -> list[Option]:
        """The choices that standing orders make for a person now. Empty if they must be asked."""
        position = self.game.position
        ask, activity = position.ask, position.activity
        if ask is None or len(self.game.history) == self._reopened or self.lessons.due():
            return []
        if not (routine_at(position) or activity.presenter.skips_even_turns):
            return []
        tip = activity.scenario.tips.get(ask.kind)
        if tip and ask.side == "heroes" and tip not in self._taught:
            self._taught.add(tip)
            return []
        reply = Understudy(activity, self.opponent)
        if not routine_at(position):
            return await in_background(partial(even_answer, position, reply))
        asking = partial(self.asking, activity.cast[ask.actor][0])
        history = tuple(self.game.history)
        return await in_background(partial(standing_answer, position, asking, history, reply))

    @property
    def opponent(self) -> str | None:
        """Who replies to the viewer: a policy's name, `human`, or None if the policy has failed."""
        return None if self.saved.opponent in self._failed else self.saved.opponent

    @property
    def fighters(self) -> list[str]:
        """The names of the present fighters on the sides that people play, the viewer's first."""
        sides = filter(self.seats.has_person, (self.viewer, other(self.viewer)))
        return [name for side in sides for name in fighters_of(self.position, side)]

    @property
    def watching(self) -> bool:
        """Whether people have handed all their fighters to a policy."""
        fighters = self.fighters
        return bool(fighters) and self.saved.delegated.issuperset(fighters)

    @property
    def in_linked_fight(self) -> bool:
        """Whether this is a fight or a chase within a campaign or an adventure."""
        return self.game.history[0].after.activity.episodic and not self.position.activity.episodic

    def hand_over(self, names: set[str], until_fight_ends: bool) -> None:
        """Gives the named `fighters` to the ally, and the rest of them back to people."""
        self._credit_choices()
        saved, present = self.saved, set(self.fighters)
        added = names - saved.delegated
        if until_fight_ends:
            saved.delegated = (saved.delegated - present) | names
            saved.lent = (saved.lent & saved.delegated) | added
        elif names >= present:
            # Whoever joins later is handed over too, so that the game plays itself to its end.
            cast = self.game.history[0].after.activity.cast
            saved.delegated = names | {name for name, side in cast if self.seats.has_person(side)}
            saved.lent = set()
        else:
            saved.delegated = (saved.delegated & self._absent_companions()) | names
            saved.lent &= saved.delegated
        if self.in_linked_fight:
            # The next fight has other foes, who must not be handed over for sharing a name.
            saved.lent |= names.intersection(fighters_of(self.position, "foes"))
        self.save(again=True)

    def _absent_companions(self) -> set[str]:
        """The heroes who belong to the story's company, but not to the present fight."""
        company = {name for at in self.game.waiting for name in at.activity.roster(at.state)}
        return company - set(self.fighters)

    def policy_for(self, side: Side) -> str:
        """The policy that chooses for a side: the ally on a person's side, or else the opponent."""
        return self.app.settings.ally if self.seats.has_person(side) else self.saved.opponent

    def set_opponent(self, name: str) -> None:
        """Gives the opposing side to the named policy, or to a second person."""
        self._credit_choices()
        self._failed.discard(name)
        self.saved.change_opponent(name)
        self.save(again=True)

    def set_policy(self, side: Side, name: str) -> None:
        """Replaces the policy that `policy_for` gives for this side."""
        if self.seats.has_person(side):
            self._failed.discard(name)
            self.app.change_settings(ally=name)
        else:
            self.set_opponent(name)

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
        """Records the policy as an opponent faced, unless a person plays on its side."""
        if not self.seats.has_person(side):
            self.saved.credit.face(name)

    def _credit_choices(self) -> None:
        """Counts the player's side's new choices as theirs or the ally's, and notes a person's."""
        credit, history = self.saved.credit, self.game.history
        for entry in history[self._credited :]:
            before = entry.before
            if not (entry.option and before and before.ask):
                continue
            if before.ask.side != self.seats.side:
                if self.seats.two_people:
                    credit.face(HUMAN)
                continue
            activity, handed = before.activity, self.saved.delegated
            if entry.delegated and activity.cast[before.ask.actor][0] in handed:
                credit.helped = True
            if history[0].after.activity.episodic and not activity.episodic:
                continue
            if entry.delegated and handed.issuperset(fighters_of(before, self.seats.side)):
                credit.watched_choices += 1
            else:
                credit.own_choices += 1
        self._credited = len(history)

    def _choice(self, name: str, decision: Decision) -> Option:
        """Asks the named policy for its choice, and checks that the choice is offered."""
        seat = (decision.side, name)
        if seat not in self._policies:
            self._policies[seat] = load_policy(name)()
        return offered(self.game.position, self._policies[seat].choose(decision))

    def save(self, again: bool = False) -> None:
        """Autosaves if play has moved on since the last save, or always with `again`."""
        if again or self._saved != len(self.game.history):
            self._credit_choices()
            self._saved = len(self.game.history)
            self.app.autosave(self.saved)


def _with_addressee(beat: Beat, opening: Position) -> Beat:
    """Marks a briefing as the heroes', since its "you" does not mean whoever plays the foes."""
    if beat.text == opening.activity.scenario.briefing:
        return replace(beat, text=f"To the heroes: {beat.text}")
    return beat
