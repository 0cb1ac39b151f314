"""A game: positions joined to seeded coins, with linked scenarios played in their turn."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.engine.dice import Faces, sample_results
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import BadInput
from s3tui.engine.events import Event
from s3tui.engine.ruling import Ruling
from s3tui.engine.stages import Auto, Log, Option, Outcome
from s3tui.play.decision import Decision, Policy, decision_at, reason_given
from s3tui.play.position import Graph, Position, Results, nothing_thrown, offered
from s3tui.play.seeds import coin_stream, stream
from s3tui.systems import open_activity


def check_ruling_moment(position: Position) -> None:
    """Raises `BadInput` unless the rules allow a ruling at this position."""
    if not (position.ask and position.activity.may_rule(position.state, position.ask)):
        raise BadInput("a ruling must wait until this throw is over, and a turn is being planned")


class HistoryEntry(Struct, frozen=True):
    """One step of a game's history, within one activity."""

    before: Position | None
    """None where an activity opens."""
    option: Option | None
    """None unless the step was a choice."""
    events: tuple[Event, ...]
    after: Position
    reason: str = ""
    """Why the option was chosen, if its policy said."""
    delegated: bool = False
    """Whether a standing order or the ally chose the option in the player's place."""
    ruled: bool = False
    """Whether the step was a ruling. Its `after` may then belong to an amended scenario."""


class Game:
    """One playing of a scenario. Call `choose` while there is a `decision`, and `throw` otherwise.

    It runs on the machine and keeps its `history`. Bulk play passes a `graph` of the scenario to
    share between games instead: the same seed then gives the same game, but leaves no history.
    """

    position: Position

    def __init__(
        self, scenario: Scenario, seed: int, *, carried: Any = None, graph: Graph | None = None
    ) -> None:
        self.scenario = scenario
        self.seed = seed
        self.streams: dict[str, Random] = {
            "coins": coin_stream(seed),
            "heroes": stream(seed, "heroes"),
            "foes": stream(seed, "foes"),
        }
        self.history: list[HistoryEntry] = []
        self.decisions = 0
        self.waiting: list[Position] = []
        """The activities that led into the current one, outermost first."""
        self._recorded = graph is None
        self._open(graph or self.graph_of(scenario), carried)
        self._cross_links()

    @classmethod
    def following(cls, scenario: Scenario, seed: int, history: Sequence[HistoryEntry]) -> "Game":
        """Returns a game that goes on from the end of the history, with this seed's coins."""
        game = cls(scenario, seed)
        game.history, game.waiting = list(history), []
        for earlier, entry in pairwise(history):
            if entry.before is None:
                game.waiting.append(earlier.after)
            elif entry.after.graph is not earlier.after.graph and not entry.ruled:
                game.waiting.pop()
        game.decisions = sum(entry.option is not None for entry in history)
        game.position = history[-1].after
        game.catch_up()
        game._cross_links()
        return game

    def catch_up(self) -> None:
        """Moves on from a phase where play rested under older rules, and no longer does."""
        before = self.position
        if type(before.activity.stages[before.phase]) is Auto:
            log: Log = []
            self._record(before, None, log, before.graph.at(before.phase, before.state, log))

    def graph_of(self, scenario: Scenario) -> Graph:
        """Returns a new graph for this game's scenario, or for one that it links to."""
        return Graph(open_activity(scenario), enforced=self._recorded)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it is in play."""
        return self.position.outcome

    @property
    def decision(self) -> Decision | None:
        """The choice that the game waits for, or None at a throw or at the end."""
        position = self.position
        ask = position.ask
        return None if ask is None else decision_at(position, ask, self.streams[ask.side])

    def choose(self, option: Option, reason: str = "", *, delegated: bool = False) -> None:
        """Takes an option. One that is not on offer raises `IllegalChoice` and changes nothing."""
        if self._recorded:
            log: Log = []
            option = offered(self.position, option)
            after = self.position.after(option, log)
            self._record(self.position, option, log, after, reason, delegated)
        else:
            self.position = self.position.after(option)
        self.decisions += 1
        if self.position.ask is None and not self.position.dice:
            self._cross_links()

    @property
    def rulings(self) -> int:
        """How many rulings have been made."""
        return sum(entry.ruled for entry in self.history)

    def try_ruling(self, ruling: Ruling) -> HistoryEntry:
        """Returns the step that a ruling would be, and changes nothing. Raises `BadInput`."""
        before, graph = self.position, self.position.graph
        check_ruling_moment(before)
        if (scenario := ruling.amend(before.activity)) is not before.activity.scenario:
            graph = self.graph_of(scenario)
        log: Log = []
        state = ruling.apply(graph.activity, before.state, log)
        after = graph.at(graph.go(before.phase, "rule"), state, log)
        return HistoryEntry(before, None, tuple(log), after, ruled=True)

    def rule(self, ruling: Ruling) -> None:
        """Makes a ruling. One that cannot be made raises `BadInput` and changes nothing."""
        entry = self.try_ruling(ruling)
        if entry.after.activity is not self.position.activity:
            self.position.activity.caches.clear()
        self.history.append(entry)
        self.position = entry.after
        self._cross_links()

    def throw(self, faces: Sequence[Faces] | None = None) -> Results:
        """Throws the waiting dice, or takes the faces of a real throw. Returns how they landed."""
        position = self.position
        dice = position.dice
        if not dice:
            raise nothing_thrown(position)
        coins = self.streams["coins"]
        if faces is None and not self._recorded:
            results = sample_results(dice, coins)
            self.position = position.landed(results)
        else:
            if faces is None:
                faces = [die.cast(coins) for die in dice]
            fallen = list(zip(dice, faces, strict=True))
            results = tuple([die.read(shown) for die, shown in fallen])
            log: Log | None = (
                [die.report(shown) for die, shown in fallen] if self._recorded else None
            )
            self._record(position, None, log, position.landed(results, log))
        if self.position.ask is None and not self.position.dice:
            self._cross_links()
        return results

    def play(self, policies: Mapping[Side, Policy]) -> Outcome:
        """Lets the policies play to the end, and returns the outcome."""
        while (outcome := self.position.outcome) is None:
            if decision := self.decision:
                self.choose(policies[decision.side].choose(decision), reason_given(decision))
            else:
                self.throw()
        return outcome

    def _open(self, graph: Graph, carried: Any) -> None:
        """Moves to the opening position of the graph's activity."""
        log: Log | None = [] if self._recorded else None
        self._record(None, None, log, graph.start(carried, log))

    def _cross_links(self) -> None:
        """Enters and leaves linked scenarios until play rests or the game is over."""
        while True:
            position = self.position
            if position.outcome and self.waiting:
                # The history keeps the finished activity, but has no use for its caches.
                position.activity.caches.clear()
                outer = self.waiting.pop()
                log: Log | None = [] if self._recorded else None
                self._record(outer, None, log, outer.resumed(position.outcome, log))
            elif link := position.link():
                self.waiting.append(position)
                self._open(self.graph_of(link[0]), link[1])
            else:
                return

    def _record(
        self,
        before: Position | None,
        option: Option | None,
        log: Log | None,
        after: Position,
        reason: str = "",
        delegated: bool = False,
    ) -> None:
        """Moves to `after`, and adds the step to the history if it has a `log`."""
        self.position = after
        if log is not None:
            self.history.append(HistoryEntry(before, option, tuple(log), after, reason, delegated))
