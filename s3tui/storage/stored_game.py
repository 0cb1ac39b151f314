"""A game as JSON: its content, its positions and its events. Saves and replays both hold one.

Nothing is rebuilt by playing choices again, so a stored game outlives a change to the rules.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from s3tui.engine.events import Event
from s3tui.engine.stages import Auto, Choice, Log, Option
from s3tui.packs.reading import read_scenario
from s3tui.play.game import Game, HistoryEntry
from s3tui.play.policies import describe
from s3tui.play.position import Graph, Position
from s3tui.storage.changes import Change, changed, changes
from s3tui.storage.files import Damaged
from s3tui.systems import load_system

Index = Annotated[int, Meta(ge=0)]


class Place(Struct):
    scenario: Index
    phase: str
    state: Raw


class Step(Struct, omit_defaults=True):
    """A passage. It starts from wherever the last one in the same scenario ended."""

    scenario: Index
    phase: str
    changes: list[Change]
    """To the state."""
    events: Raw
    option: Option | None = None


class StoredGame(Struct):
    seed: str
    """As text, since many JSON readers round a 64-bit number."""
    decisions: Index
    scenarios: list[Raw]
    """The game's own, then each linked one as it was entered."""
    places: Annotated[list[Place], Meta(min_length=1)]
    """Where play stands: the activities that wait, then the current one."""
    history: list[Raw]


class GameEncoder:
    """Keeps a game's chronicle up to date, encoding each scenario and passage only once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._numbers: dict[Graph, int] = {}
        self._scenarios: list[Raw] = []
        self._steps: list[Raw] = []
        self._states: dict[int, Any] = {}
        """The latest of each scenario, as plain JSON values."""
        self._last: HistoryEntry | None = None

    def stored(self) -> StoredGame:
        game, done = self.game, len(self._steps)
        if done and (len(game.history) < done or game.history[done - 1] is not self._last):
            self._steps.clear()  # something was taken back
            self._states.clear()
        for entry in game.history[len(self._steps) :]:
            self._steps.append(raw(self._step(entry)))
            self._last = entry
        places = [self._place(position) for position in (*game.waiting, game.position)]
        return StoredGame(str(game.seed), game.decisions, self._scenarios, places, self._steps)

    def _step(self, entry: HistoryEntry) -> Step:
        place = self._place(entry.after)
        state = msgspec.json.decode(place.state)
        made = list(changes(self._states.get(place.scenario), state))
        self._states[place.scenario] = state
        return Step(place.scenario, place.phase, made, raw(entry.events), entry.option)

    def _place(self, position: Position) -> Place:
        if position.graph not in self._numbers:
            self._numbers[position.graph] = len(self._scenarios)
            self._scenarios.append(raw(position.activity.scenario))
        return Place(self._numbers[position.graph], position.phase, raw(position.state))


def raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


@contextmanager
def distrusting(path: Path) -> Iterator[None]:
    """Stored data runs through the rules here, where a wrong value could raise anything."""
    try:
        yield
    except Damaged:
        raise
    except Exception as error:
        raise Damaged(f"`{path}` holds a game that cannot be read: {describe(error)}") from error


def restore(stored: StoredGame) -> Game:
    """The game as it stood, but for its random streams. Call it while `distrusting` the file."""
    scenarios = [read_scenario(msgspec.json.decode(data)) for data in stored.scenarios]
    game = Game(scenarios[0], int(stored.seed))
    graphs = [game.graph_of(scenario) for scenario in scenarios]
    events = _events_decoder(game.scenario.system)
    last: dict[int, Position] = {}
    states: dict[int, Any] = {}
    game.history = []
    for data in stored.history:
        step = msgspec.json.decode(data, type=Step)
        number = step.scenario
        states[number] = changed(states.get(number), step.changes)
        after = _position(graphs[number], Place(number, step.phase, raw(states[number])))
        entry = HistoryEntry(last.get(number), step.option, events.decode(step.events), after)
        after.activity.tell(entry.events)  # better to fail now than on the screen
        game.history.append(entry)
        last[number] = after
    *game.waiting, game.position = [last[place.scenario] for place in stored.places]
    for place, position in zip(stored.places, (*game.waiting, game.position), strict=True):
        stated = _position(position.graph, place)
        if (stated.phase, stated.state) != (position.phase, position.state):
            raise ValueError("its history does not end where it stands")
    game.decisions = stored.decisions
    _catch_up(game)
    return game


def _position(graph: Graph, place: Place) -> Position:
    activity = graph.activity
    state = msgspec.json.decode(place.state, type=activity.state_type)
    stage = activity.stages[place.phase]
    ask = stage.offer(activity, state) if type(stage) is Choice else None
    return Position(graph, place.phase, state, ask)


def _catch_up(game: Game) -> None:
    """Moves on from a phase where play rested under older rules, and no longer does."""
    before = game.position
    if type(before.activity.stages[before.phase]) is Auto:
        log: Log = []
        game.position = before.graph.at(before.phase, before.state, log)
        game.history.append(HistoryEntry(before, None, tuple(log), game.position))


@cache
def _events_decoder(system: str) -> msgspec.json.Decoder[Any]:
    """A tag need only be unique within a system, so other systems' events are left out."""
    load_system(system)
    own = f"s3tui.systems.{system.replace('-', '_')}"
    kinds = [kind for kind in _kinds(Event) if kind.__module__.startswith(("s3tui.engine", own))]
    return msgspec.json.Decoder(tuple[reduce(or_, kinds), ...])  # type: ignore[misc]


def _kinds(base: type[Event]) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)
