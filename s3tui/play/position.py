"""Positions: the places where play rests, and the pure steps between them."""

import reprlib
from collections.abc import Callable, Hashable, Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeVar, overload

from s3tui.engine.activity import Activity
from s3tui.engine.dice import Die, Result
from s3tui.engine.errors import IllegalChoice, OutOfPhase
from s3tui.engine.events import ends_turn
from s3tui.engine.stages import (
    RETREAT,
    Ask,
    Auto,
    Choice,
    End,
    KindOf,
    Link,
    Log,
    Option,
    Outcome,
    Toss,
)
from s3tui.engine.text import printable

T = TypeVar("T", bound=Hashable)
Results = tuple[Result, ...]
REVIEW_STEPS = 30_000
"""How many new steps a graph works out before `review` judges whether its memory pays."""


class Answered(NamedTuple):
    """A decision and its answer, with the state in which it was asked."""

    state: Any
    ask: Ask
    option: Option


class TurnEnd(NamedTuple):
    """The phase and state in which the rules were stopped because a turn had ended."""

    phase: str
    state: Any


class Position:
    """A point where play waits for a choice (`ask`) or a throw (`dice`), or is over (`outcome`).

    With none of the three, it leads into another scenario. A position never changes, so a policy
    may look ahead from it freely.
    """

    __slots__ = ("_base", "_next", "_stage", "ask", "dice", "graph", "outcome", "phase", "state")

    def __init__(self, graph: "Graph", phase: str, state: Any, ask: Ask | None = None) -> None:
        self.graph = graph
        self.phase = phase
        self.state = state
        self.ask = ask
        self.dice: tuple[Die, ...] = ()
        self.outcome: Outcome | None = None
        self._stage = stage = graph.stages[phase]
        self._next: dict[Any, Position] = {}
        if ask is not None:
            return
        if type(stage) is Toss:
            self.dice, self._base = stage.declare(graph.activity, state)
            if graph.memory:
                self._next = graph.landings.setdefault((phase, self._base), self._next)
        elif type(stage) is End:
            self.outcome = stage.outcome(graph.activity, state)

    @property
    def activity(self) -> Activity[Any, Any]:
        """The rules and fixed data that this position belongs to."""
        return self.graph.activity

    def after(self, option: Option, log: Log | None = None) -> "Position":
        """Returns the position that a choice leads to. Its events are added to any `log`."""
        if self._next and log is None and (known := self._next.get(option)):
            self.graph.recalled += 1
            return known
        option = offered(self, option)
        events: Log = []
        trigger, state = _take(self, option, events)
        return self._follow(option, trigger, state, events, log)

    def landed(self, results: Results, log: Log | None = None) -> "Position":
        """Returns the position that a throw leads to, given one result for each die."""
        if self._next and log is None and (known := self._next.get(results)):
            self.graph.recalled += 1
            return known
        stage = self._stage
        if type(stage) is not Toss:
            raise nothing_thrown(self)
        events: Log = []
        trigger, state = stage.resolve(self.graph.activity, self._base, results, events)
        return self._follow(results, trigger, state, events, log)

    def resumed(self, outcome: Outcome, log: Log | None = None) -> "Position":
        """Returns the position at which play goes on once the linked scenario has ended."""
        stage = self._stage
        if type(stage) is not Link:
            raise OutOfPhase(f"no other scenario is played in the `{self.phase}` phase")
        events: Log = []
        trigger, state = stage.resume(self.graph.activity, self.state, outcome, events)
        return self._follow(outcome, trigger, state, events, log)

    def link(self) -> tuple[Any, Any] | None:
        """Returns the linked scenario and what is carried into it, or None if there is none."""
        stage = self._stage
        return stage.enter(self.graph.activity, self.state) if type(stage) is Link else None

    def results(self) -> Iterator[tuple[Results, float]]:
        """Yields every way that the dice can land, with its exact chance."""
        if not self.dice:
            raise nothing_thrown(self)
        # Each die's odds as two columns: its results, and their chances.
        columns = [zip(*die.odds(), strict=True) for die in self.dice]
        results, chances = zip(*columns, strict=True)
        return zip(product(*results), map(prod, product(*chances)), strict=True)

    def _follow(
        self, key: Any, trigger: str, state: Any, events: Log, log: Log | None
    ) -> "Position":
        """Runs the rules on from a stage's trigger and state, and remembers where `key` led."""
        graph = self.graph
        phase = graph.exits[self.phase].get(trigger) or graph.go(self.phase, trigger)
        position = graph.run_stages(phase, state, events, log is None)
        if log is not None:
            log += events
        if graph.memory:
            graph.size += 1
            graph.learned += 1
            self._next[key] = position
        return position


def apply_option(position: Position, option: Option, log: Log) -> tuple[str, Any]:
    """Runs only the position's own stage for a choice. Returns the next phase and state."""
    trigger, state = _take(position, offered(position, option), log)
    return position.graph.go(position.phase, trigger), state


def _take(position: Position, option: Option, log: Log) -> tuple[str, Any]:
    """Returns the trigger and the state that follow from an option that `offered` has returned."""
    stage, activity = position._stage, position.graph.activity
    assert type(stage) is Choice
    if option is RETREAT:
        return activity.retreat(position.state, log)
    return stage.take(activity, position.state, option, log)


def retreat_at(position: Position) -> Option | None:
    """Returns `RETREAT` if the side that is to choose may give up here, and otherwise None."""
    ask = position.ask
    return RETREAT if ask and position.activity.may_retreat(position.state, ask) else None


def apply_results(throw: Position, results: Results, log: Log) -> tuple[str, Any]:
    """Runs only the position's own stage for a throw. Returns the next phase and state."""
    stage = throw._stage
    assert type(stage) is Toss
    trigger, state = stage.resolve(throw.activity, throw._base, results, log)
    return throw.graph.go(throw.phase, trigger), state


def offered(position: Position, option: object) -> Option:
    """Returns the position's own option that equals this one, or raises `IllegalChoice`.

    A caller's count may be `2.0` or a NumPy number.
    Only the rules' own options may reach the rules, a save or the graph's memory.
    """
    ask = position.ask
    if ask is None:
        raise OutOfPhase(
            f"nothing can be chosen in the `{position.phase}` phase{_next_call_hint(position)}"
        )
    if type(option) is Option:
        try:
            return ask.options[ask.options.index(option)]
        except ValueError:
            if option == retreat_at(position):
                return RETREAT
    shown = " ".join(
        (repr(option)[:200] if type(option) is Option else reprlib.repr(option)).split()
    )
    raise IllegalChoice(printable(f"chose {shown}, which is not on offer for `{ask.kind}`"))


def as_if_now(position: Position, graph: "Graph") -> Position:
    """Returns the decision in `graph`. One that only announces a choice there carries it out."""
    place = position.activity.rehearsal(position.state) or (position.phase, position.state)
    return Position(graph, *place, position.ask)


def cancelled_by(position: Position, option: Option) -> Option | None:
    """Returns the earlier choice that the option rules out, as a wager can a talent."""
    assert position.ask
    return position.activity.cancels(position.state, position.ask, option)


def recalled(position: Position, way: T, choose: Callable[[Position, T], Option]) -> Option:
    """Returns `choose(position, way)`, which the graph remembers. It must be a pure function."""
    graph = position.graph
    if not graph.memory:
        return choose(position, way)
    option = graph.choices.get((position, way))
    if option is None:
        option = graph.choices[position, way] = choose(position, way)
        graph.size += 1
    else:
        graph.recalled += 2  # it saves at least as much as two steps
    return option


def landing_of(throw: Position) -> tuple[str, Any]:
    """Returns a key that is equal for throws whose results lead to the same positions."""
    return throw.phase, throw._base


def nothing_thrown(position: Position) -> OutOfPhase:
    """Returns the error for throwing at a position that has no dice."""
    return OutOfPhase(
        f"nothing is thrown in the `{position.phase}` phase{_next_call_hint(position)}"
    )


def _next_call_hint(position: Position) -> str:
    """Returns the end of an error message, which says what the position waits for."""
    if position.ask:
        return (
            "; a choice comes first: call a game's `choose(option)` or a position's `after(option)`"
        )
    if position.dice:
        return "; a throw comes first: call a game's `throw()` or a position's `landed(results)`"
    return (
        "; play is over: read `outcome`" if position.outcome else "; it leads into another scenario"
    )


def kinds_of(throw: Position) -> KindOf:
    """Returns a function that gives a result's kind. Results of one kind are worth the same."""
    stage = throw._stage
    if type(stage) is Toss and stage.alike:
        return stage.alike(throw.activity, throw._base)
    return lambda *results: results


class Graph:
    """The positions of one activity.

    With `memory`, it keeps about that many steps, and equal positions are the same object. The
    rules are pure, so memory changes speed and nothing else. `timeless` drops the round clock,
    and `enforced` sends every step through the machine instead of the table derived from it.
    """

    def __init__(
        self,
        activity: Activity[Any, Any],
        memory: int = 0,
        timeless: bool = False,
        enforced: bool = False,
    ) -> None:
        self.activity = activity
        self.memory = memory
        self.timeless = timeless
        self.stages = activity.stages
        flow = activity.flow
        self.go: Callable[[str, str], str] = flow.go if enforced else flow.look_up
        self.exits = {phase: {} for phase in flow.table} if enforced else flow.table
        """The steps that need no call to `go`, as `exits[phase][trigger]`."""
        self.size = 0
        self.learned = self.recalled = 0
        """Steps worked out and remembered, and steps taken from memory, since `review`."""
        self.known: dict[tuple[str, Any], Position] = {}
        self.landings: dict[tuple[str, Any], dict[Any, Position]] = {}
        self.choices: dict[tuple[Position, Hashable], Option] = {}
        self._opening: Position | None = None

    def start(self, carried: Any = None, log: Log | None = None) -> Position:
        """Returns the opening position, given what fighters carry from an earlier activity."""
        usual = carried is None and log is None
        if usual and self._opening:
            return self._opening
        position = self.at(self.activity.flow.initial, self.activity.start(carried), log)
        if usual:
            self._opening = position
        return position

    def at(self, phase: str, state: Any, log: Log | None = None) -> Position:
        """Runs the rules from a phase and state, and returns the position where play rests."""
        if self.memory and log is None and (known := self.known.get((phase, state))):
            return known
        return self.run_stages(phase, state, [] if log is None else log, log is None)

    @overload
    def run_stages(self, phase: str, state: Any, log: Log, may_skip: bool) -> Position: ...

    @overload
    def run_stages(
        self, phase: str, state: Any, log: Log, may_skip: bool, forced: list[Answered]
    ) -> Position | TurnEnd: ...

    def run_stages(
        self, phase: str, state: Any, log: Log, may_skip: bool, forced: list[Answered] | None = None
    ) -> Position | TurnEnd:
        """Runs bookkeeping and one-option decisions until play rests.

        With `may_skip`, remembered stages are not run again, so `log` may miss their events.
        Given a list as `forced`, it adds the one-option decisions to that list, and also stops as
        soon as `log` shows that the turn has ended.
        """
        activity = self.activity
        if self.size > self.memory:
            self.forget()
        passed: list[tuple[str, Any]] = []
        events_seen = 0
        while True:
            if forced is not None and len(log) > events_seen:
                if ends_turn(log):
                    return TurnEnd(phase, state)
                events_seen = len(log)
            stage = self.stages[phase]
            if type(stage) is Choice:
                ask = stage.offer(activity, state)
                if len(ask.options) != 1:
                    if not (self.memory or self.timeless):
                        return Position(self, phase, state, ask)
                    position = self._rest(phase, state, ask)
                    break
                if forced is not None:
                    forced.append(Answered(state, ask, ask.options[0]))
                trigger, state = stage.take(activity, state, ask.options[0], log)
            elif type(stage) is Auto:
                if may_skip and self.memory:
                    key = (phase, state)
                    if known := self.known.get(key):
                        position = known
                        break
                    passed.append(key)
                trigger, state = stage.run(activity, state, log)
            else:
                position = self._rest(phase, state, None)
                break
            phase = self.exits[phase].get(trigger) or self.go(phase, trigger)
        for key in passed:
            self.known[key] = position
        return position

    def review(self) -> None:
        """Turns memory off for good if play seldom passes the same way twice.

        Remembering a step about doubles its cost, which only pays if most steps are repeats.
        """
        due = self.learned >= REVIEW_STEPS
        # Repeats grow as play goes on, so early on fewer of them are asked for.
        least = min(1 / 6, 3 * self.learned / REVIEW_STEPS)
        hopeless = self.learned >= REVIEW_STEPS // 100 and self.recalled < least * self.learned
        if hopeless or (due and self.recalled < self.learned):
            self.forget()
            self.memory = 0
        if due or hopeless:
            self.learned = self.recalled = 0

    def forget(self) -> None:
        """Drops every remembered position, step and choice."""
        for position in self.known.values():
            position._next.clear()
        self.known.clear()
        self.landings.clear()
        self.choices.clear()
        self._opening = None
        self.size = 0

    def _rest(self, phase: str, state: Any, ask: Ask | None) -> Position:
        """Returns the position for a phase where play rests, reusing a remembered one."""
        if self.timeless:
            state = self.activity.timeless(state)
        if not self.memory:
            return Position(self, phase, state, ask)
        position = self.known.get((phase, state))
        if position is None:
            position = self.known.setdefault((phase, state), Position(self, phase, state, ask))
            self.size += 4  # a position weighs about as much as four steps
        return position
