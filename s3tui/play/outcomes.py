"""Every way that a turn can end, found by running the rules through all of its throws."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.stages import Auto, Choice, Log, Option, Toss
from s3tui.engine.view import View
from s3tui.play.forecast import Chooser, plainly, sensibly, turned
from s3tui.play.position import Graph, Position, Results, kinds_of, landing_of

MOST_STEPS = 100
"""A turn that goes on for longer is shown as it then stands, since a policy may go in circles."""
MOST_RESULTS = 2_000
"""A turn with more to follow, such as a day of rolls, is shown as its first throw leaves it."""
_MEMORY = 20_000


class _TooMany(Exception):
    pass


class _End(NamedTuple):
    state: Any
    score: float | None = None


class _Ends(NamedTuple):
    chances: dict[_End, float]
    replied: bool
    """The other side had a choice on the way."""


class Turns:
    """The turns of one activity, for one side. It remembers the steps that it has taken."""

    def __init__(self, activity: Activity[Any, Any], side: Side, reply: Chooser) -> None:
        self.side, self.reply = side, reply
        self._graph = Graph(activity)
        self._known: dict[Hashable, Any] = {}

    def outcomes(
        self, position: Position, option: Option, own: Chooser
    ) -> tuple[tuple[float, View], ...]:
        """The chance of each view at the turn's end, the likeliest first."""
        assert position.ask
        if len(self._known) > _MEMORY:
            self._known = {}
        start = self.after(position, option)
        try:
            ends = _Walk(self, own, whole=True).ends(start, MOST_STEPS).chances
        except _TooMany:
            ends = _Walk(self, own, whole=False).ends(start, MOST_STEPS).chances
        actor = position.ask.actor
        ranked = sorted(ends.items(), key=lambda pair: -pair[1])
        return tuple(
            (chance, self._kept(("view", end, actor), self._view, end, actor))
            for end, chance in ranked
        )

    def after(self, position: Position, option: Option) -> Position | _End:
        stage = self._graph.stages[position.phase]
        assert type(stage) is Choice
        key = position.phase, position.state, option
        found: Position | _End = self._kept(key, self._step, stage.take, *key)
        return found

    def landed(self, throw: Position, results: Results) -> Position | _End:
        stage = self._graph.stages[throw.phase]
        assert type(stage) is Toss
        key = *landing_of(throw), results
        found: Position | _End = self._kept(key, self._step, stage.resolve, *key)
        return found

    def _kept(self, key: Hashable, make: Callable[..., Any], *arguments: Any) -> Any:
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = make(*arguments)
        return found

    def _view(self, end: _End, actor: int) -> View:
        return replace(self._graph.activity.view(end.state, actor), score=end.score)

    def _step(
        self, rule: Callable[..., tuple[str, Any]], phase: str, state: Any, given: object
    ) -> Position | _End:
        """Unlike a game's step it stops with the turn, or the next upkeep would hide a stun."""
        graph = self._graph
        log: Log = []
        trigger, state = rule(graph.activity, state, given, log)
        while not turned(log):
            phase = graph.go(phase, trigger)
            stage = graph.stages[phase]
            if type(stage) is Auto:
                trigger, state = stage.run(graph.activity, state, log)
                continue
            rest: Position = self._kept((phase, state), self._rest, phase, state)
            if rest.ask or rest.dice:
                return rest
            return _End(state, rest.outcome.score if rest.outcome else None)
        return _End(state)

    def _rest(self, phase: str, state: Any) -> Position:
        graph, stage = self._graph, self._graph.stages[phase]
        ask = stage.offer(graph.activity, state) if type(stage) is Choice else None
        return Position(graph, phase, state, ask)


class _Walk:
    """One pass through a turn, with one way of making the side's own choices."""

    def __init__(self, turns: Turns, own: Chooser, whole: bool) -> None:
        self._turns, self._own, self._whole = turns, own, whole
        self._followed = 0
        self._found: dict[Position, _Ends] = {}

    def ends(self, at: Position | _End, steps: int) -> _Ends:
        if isinstance(at, _End):
            return _Ends({at: 1.0}, False)
        if not steps or (at.dice and self._followed and not self._whole):
            return _Ends({_End(at.state): 1.0}, False)
        if at not in self._found:
            self._found[at] = (self._chosen if at.ask else self._thrown)(at, steps - 1)
        return self._found[at]

    def _chosen(self, position: Position, steps: int) -> _Ends:
        turns, ask = self._turns, position.ask
        assert ask
        if len(ask.options) == 1:
            return self.ends(turns.after(position, ask.options[0]), steps)
        theirs = ask.side != turns.side
        if theirs:
            option = turns.reply(position) or plainly(position)
        else:
            option = self._own(position) or sensibly(position)
        ends = self.ends(turns.after(position, option), steps)
        return _Ends(ends.chances, theirs or ends.replied)

    def _thrown(self, throw: Position, steps: int) -> _Ends:
        """One result stands for its kind, unless the other side could tell them apart."""
        kind_of = kinds_of(throw)
        groups: dict[Hashable, tuple[_Ends, float]] = {}
        for results, chance in throw.results():
            key = kind_of(*results)
            if key in groups and groups[key][0].replied:
                key = key, results
            ends, so_far = groups.get(key) or (self._landed(throw, results, steps), 0.0)
            groups[key] = ends, so_far + chance
        chances: dict[_End, float] = {}
        for ends, share in groups.values():
            for end, chance in ends.chances.items():
                chances[end] = chances.get(end, 0.0) + share * chance
        return _Ends(chances, any(ends.replied for ends, _ in groups.values()))

    def _landed(self, throw: Position, results: Results, steps: int) -> _Ends:
        self._followed += 1
        if self._whole and self._followed > MOST_RESULTS:
            raise _TooMany
        return self.ends(self._turns.landed(throw, results), steps)
