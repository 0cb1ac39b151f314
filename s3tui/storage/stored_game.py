"""A game as JSON: its content, its positions and its events. Saves and replays both hold one.

Nothing is rebuilt by playing choices again, so a stored game outlives a change to the rules.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from s3tui.engine.events import Event
from s3tui.engine.stages import Choice, Option
from s3tui.packs.reading import UnknownKey, read_scenario
from s3tui.play.decision import one_reason
from s3tui.play.game import Game, HistoryEntry
from s3tui.play.policies import describe
from s3tui.play.position import Graph, Position
from s3tui.storage.changes import JsonChange, apply_changes, changes
from s3tui.storage.files import Damaged, TooNew
from s3tui.storage.upgrades import UnknownField, apply_upgrades, read_part, refuse_unknown

Index = Annotated[int, Meta(ge=0)]


class StoredPosition(Struct):
    """A position as it is stored: the index of its scenario, its phase and its state."""

    scenario: Index
    phase: str
    state: Raw


class StoredEntry(Struct, omit_defaults=True):
    """An entry of the history. It starts from wherever the last one in the same scenario ended."""

    scenario: Index
    phase: str
    changes: list[JsonChange]
    """To the state."""
    events: Raw
    option: Option | None = None
    reason: str = ""
    delegated: bool = False
    ruled: bool = False
    """A ruling starts from the entry before it, whose scenario it may have amended."""


class StoredGame(Struct):
    """A whole game in the form that saves and replays hold."""

    seed: str
    """As text, since many JSON readers round a 64-bit number."""
    decisions: Index
    scenarios: list[Raw]
    """The game's own, then each linked or amended one as it was entered."""
    places: Annotated[list[StoredPosition], Meta(min_length=1)]
    """Where play stands: the activities that wait, then the current one."""
    history: list[Raw]


class StoredGameEncoder:
    """Keeps a `StoredGame` up to date, encoding each scenario and history entry only once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._numbers: dict[Graph, int] = {}
        self._scenarios: list[Raw] = []
        self._steps: list[Raw] = []
        self._states: dict[int, Any] = {}
        """The latest of each scenario, as plain JSON values."""
        self._last: HistoryEntry | None = None

    def stored(self) -> StoredGame:
        """Returns the game as it now stands, encoding only the history that is new."""
        game, done = self.game, len(self._steps)
        if done and (len(game.history) < done or game.history[done - 1] is not self._last):
            self._steps.clear()  # something was taken back
            self._states.clear()
        for entry in game.history[len(self._steps) :]:
            self._steps.append(raw(self._step(entry)))
            self._last = entry
        places = [self._place(position) for position in (*game.waiting, game.position)]
        return StoredGame(str(game.seed), game.decisions, self._scenarios, places, self._steps)

    def _step(self, entry: HistoryEntry) -> StoredEntry:
        """Encodes a history entry, with its state as changes from the previous state."""
        place = self._place(entry.after)
        state = msgspec.json.decode(place.state)
        made = list(changes(self._states.get(place.scenario), state))
        self._states[place.scenario] = state
        return StoredEntry(
            place.scenario,
            place.phase,
            made,
            raw(entry.events),
            entry.option,
            entry.reason,
            entry.delegated,
            entry.ruled,
        )

    def _place(self, position: Position) -> StoredPosition:
        """Encodes a position, and stores its scenario if that is new."""
        if position.graph not in self._numbers:
            self._numbers[position.graph] = len(self._scenarios)
            self._scenarios.append(raw(position.activity.scenario))
        return StoredPosition(self._numbers[position.graph], position.phase, raw(position.state))


def raw(value: object) -> Raw:
    """Encodes a value as JSON that can be embedded without being encoded again."""
    return Raw(msgspec.json.encode(value))


@contextmanager
def distrusting(source: str) -> Iterator[None]:
    """Guards a block that runs stored data through the rules, where anything may be raised."""
    try:
        yield
    except UnknownField as error:
        raise TooNew(f"{source} {error}") from error
    except UnknownKey as error:
        raise TooNew(f"{source} may be from a newer version of s3tui: {error}") from error
    except Exception as error:
        raise Damaged(f"{source} holds a game that cannot be read: {describe(error)}") from error


def restore(stored: StoredGame) -> Game:
    """The game as it stood, but for its random streams. Call it while `distrusting` the file."""
    scenarios = [read_scenario(msgspec.json.decode(data)) for data in stored.scenarios]
    game = Game(scenarios[0], int(stored.seed))
    graphs = [game.graph_of(scenario) for scenario in scenarios]
    events = msgspec.json.Decoder(tuple[event_union(), ...])  # type: ignore[misc]
    last: dict[int, Position] = {}
    states: dict[int, Any] = {}
    game.history = []
    for data in stored.history:
        step = read_part("step", msgspec.json.decode(data), StoredEntry)
        number = step.scenario
        states[number] = apply_changes(states.get(number), step.changes)
        after = read_position(graphs[number], step.phase, states[number])
        told = [apply_upgrades("event", event) for event in msgspec.json.decode(step.events)]
        entry = HistoryEntry(
            game.history[-1].after if step.ruled else last.get(number),
            step.option,
            events.decode(raw(told)),
            after,
            one_reason(step.reason),
            step.delegated,
            step.ruled,
        )
        refuse_unknown(entry.events, told, ("events",))
        after.activity.presenter.tell(entry.events)  # better to fail now than on the screen
        game.history.append(entry)
        last[number] = after
    *game.waiting, game.position = [last[place.scenario] for place in stored.places]
    for place, position in zip(stored.places, (*game.waiting, game.position), strict=True):
        stated = read_position(position.graph, place.phase, msgspec.json.decode(place.state))
        if (stated.phase, stated.state) != (position.phase, position.state):
            raise ValueError("its history does not end where it stands")
    game.decisions = stored.decisions
    game.catch_up()
    return game


def read_position(graph: Graph, phase: str, data: Any) -> Position:
    """Rebuilds a position from its stored phase and state, upgrading both."""
    activity = graph.activity
    part = f"{activity.scenario.system}/{activity.scenario.kind}"
    state = read_part(f"{part}/state", data, activity.state_type)
    phase = apply_upgrades(f"{part}/phase", phase)
    stage = activity.stages[phase]
    ask = stage.offer(activity, state) if type(stage) is Choice else None
    return Position(graph, phase, state, ask)


def event_union() -> Any:
    """Any event of the systems that have been loaded."""
    return reduce(or_, _kinds(Event))


def _kinds(base: type[Event]) -> Iterator[type[Event]]:
    """Yields the event classes under `base` that have no subclasses."""
    for kind in base.__subclasses__():
        yield from _kinds(kind) if kind.__subclasses__() else [kind]
