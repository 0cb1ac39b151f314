"""The walk through a turn, which odds, intents, standing orders and drafts all take.

A walk goes from decision to decision, and stops at a throw or at the turn's end. A caller that
looks past a throw walks on from each result that it cares about.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from s3tui.engine.events import Event, Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.play.position import (
    Answered,
    Graph,
    Position,
    Results,
    TurnEnd,
    apply_option,
    apply_results,
)


class TurnStep:
    """What one choice or throw leads to, as far as the next rest or the end of the turn."""

    def __init__(
        self,
        graph: Graph,
        reached: Position | TurnEnd,
        events: Log,
        choice: Answered | None = None,
        forced: Sequence[Answered] = (),
    ) -> None:
        self._graph = graph
        self._position = None if isinstance(reached, TurnEnd) else reached
        self.events = events
        self.choice = choice
        """The decision that this step answered. None for a throw, and where a walk starts."""
        self.forced = forced
        """The decisions that were passed without asking, because each had only one option."""
        self.turn_ended = isinstance(reached, TurnEnd)
        self.phase = reached.phase
        self.state: Any = reached.state
        """The state where the step stopped, before any later turn's bookkeeping."""
        self.ask: Ask | None = None if isinstance(reached, TurnEnd) else reached.ask
        """The turn's next decision, if one comes next."""

    @property
    def position(self) -> Position:
        """The position where play next rests. If the turn has ended, it is in a later turn."""
        if self._position is None:
            self._position = self._graph.at(self.phase, self.state)
        return self._position

    @property
    def throw(self) -> Position | None:
        """The turn's next throw, if one comes next."""
        return None if self.turn_ended or not self.position.dice else self.position

    @property
    def between_turns(self) -> bool:
        """Whether the turn ended with its round, and the next turn has yet to begin."""
        return self.turn_ended and not any(type(event) is Turn for event in self.events)

    def into_next_round(self) -> "TurnStep":
        """Returns the step that goes on from `between_turns`, through the new round's events."""
        return start_in_phase(self._graph, self.phase, self.state)


TurnPath = tuple[TurnStep, ...]
"""The steps of a walk so far. The first is the one that it started from."""
StepMaker = Callable[[Position, Option], TurnStep]


def start_at(position: Position, events: Iterable[Event] = ()) -> TurnStep:
    """Returns a step that stays at the position. `events` are those that led there."""
    return TurnStep(position.graph, position, list(events))


def start_in_phase(graph: Graph, phase: str, state: Any) -> TurnStep:
    """Returns the step that runs the rules from a phase in which play need not rest."""
    return _run(graph, phase, state, [], None)


def take_option(position: Position, option: Option) -> TurnStep:
    """Returns the step that choosing the option makes."""
    assert position.ask
    events: Log = []
    phase, state = apply_option(position, option, events)
    choice = Answered(position.state, position.ask, option)
    return _run(position.graph, phase, state, events, choice)


def land_throw(throw: Position, results: Results) -> TurnStep:
    """Returns the step that the throw makes when its dice show these results."""
    events: Log = []
    phase, state = apply_results(throw, results, events)
    return _run(throw.graph, phase, state, events, None)


def walk_turn(
    start: TurnStep, choose: Callable[[TurnPath], Sequence[Option]], take: StepMaker = take_option
) -> Iterator[TurnPath]:
    """Yields each path from `start` to a throw, the turn's end, or the end of the activity.

    At each decision, `choose` is given the path so far and returns the options to follow. If it
    returns none, that path stops there. `take` lets a caller remember steps.
    """
    waiting: list[TurnPath] = [(start,)]
    while waiting:
        path = waiting.pop()
        last = path[-1]
        options = choose(path) if last.ask else ()
        if not options:
            yield path
        # The stack is taken from its end, so this has the first option followed first.
        for option in reversed(options):
            waiting.append((*path, take(last.position, option)))


def follow_turn(
    start: TurnStep, choose: Callable[[TurnPath], Option | None], take: StepMaker = take_option
) -> TurnPath:
    """Returns the only path of a walk on which `choose` gives one option, or None to stop."""

    def options(path: TurnPath) -> Sequence[Option]:
        option = choose(path)
        return () if option is None else (option,)

    (path,) = walk_turn(start, options, take)
    return path


def events_of(path: TurnPath) -> Log:
    """Returns the events of all the path's steps, in order."""
    return [event for step in path for event in step.events]


def options_of(path: TurnPath) -> list[Option]:
    """Returns the options that were chosen along the path, without the forced ones."""
    return [step.choice.option for step in path if step.choice]


def _run(graph: Graph, phase: str, state: Any, events: Log, choice: Answered | None) -> TurnStep:
    """Runs the stages from a phase to the next position or the turn's end, as one step."""
    forced: list[Answered] = []
    reached = graph.run_stages(phase, state, events, False, forced)
    return TurnStep(graph, reached, events, choice, forced)
