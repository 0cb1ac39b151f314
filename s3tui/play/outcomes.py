"""Every way that a turn can end, found by running the rules through all of its throws."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.engine.view import View
from s3tui.play.forecast import Chooser, default_option, recommended_option
from s3tui.play.position import Graph, Position, Results, as_if_now, kinds_of, landing_of
from s3tui.play.turns import TurnPath, TurnStep, follow_turn, land_throw, take_option

MOST_STEPS = 100
"""A turn that goes on for longer is shown as it then stands, since a policy may go in circles."""
MOST_RESULTS = 2_000
"""A turn with more to follow, such as a day of rolls, is shown as its first throw leaves it."""
_MEMORY = 20_000


class _TooManyResults(Exception):
    """The turn has more than `MOST_RESULTS` results to follow."""


class _End(Struct, frozen=True, cache_hash=True, gc=False):
    """The state at a turn's end, and the heroes' score if the activity is over."""

    state: Any
    score: float | None = None


class _Ends(Struct, frozen=True, gc=False):
    """The chance of each way in which a turn can end."""

    chances: dict[_End, float]
    replied: bool
    """Whether the other side had a choice on the way."""


class Turns:
    """Lists how turns can end, for one side of one activity. It remembers its steps."""

    def __init__(self, activity: Activity[Any, Any], side: Side, reply: Chooser) -> None:
        self.side, self.reply = side, reply
        self._graph = Graph(activity)
        self._known: dict[Hashable, Any] = {}

    def outcomes(
        self, position: Position, option: Option, own: Chooser
    ) -> tuple[tuple[float, View], ...]:
        """Returns each view that the turn can end in, with its chance, the likeliest first."""
        assert position.ask
        if len(self._known) > _MEMORY:
            self._known = {}
        # Looking ahead need not go through the machine, as the game's own steps do.
        copy = as_if_now(position, self._graph)
        ends, _ = self._count(self.after(copy, option), own, lambda step: False)
        actor = position.ask.actor
        ranked = sorted(ends.items(), key=lambda pair: -pair[1])
        return tuple(
            (chance, self._remembered(("view", end, actor), self._view, end, actor))
            for end, chance in ranked
        )

    def end_states(
        self, start: TurnStep, own: Chooser, until: Callable[[TurnStep], bool]
    ) -> tuple[dict[Any, float], bool]:
        """Returns the chance of each state in which the turn ends, or in which `until` first holds.

        The second value is False if there were too many results to follow past the first throw.
        """
        ends, whole = self._count(start, own, until)
        states: dict[Any, float] = {}
        for end, chance in ends.items():
            states[end.state] = states.get(end.state, 0.0) + chance
        return states, whole

    def _count(
        self, start: TurnStep, own: Chooser, until: Callable[[TurnStep], bool]
    ) -> tuple[dict[_End, float], bool]:
        """Returns the chance of each end, and whether every throw was followed."""
        try:
            return _EndCounter(self, own, True, until).ends(start, MOST_STEPS).chances, True
        except _TooManyResults:
            return _EndCounter(self, own, False, until).ends(start, MOST_STEPS).chances, False

    def after(self, position: Position, option: Option) -> TurnStep:
        """Returns the step that the option makes, from memory if it was made before."""
        key = position.phase, position.state, option
        step: TurnStep = self._remembered(key, take_option, position, option)
        return step

    def landed(self, throw: Position, results: Results) -> TurnStep:
        """Returns the step that the results make, from memory if it was made before."""
        step: TurnStep = self._remembered((*landing_of(throw), results), land_throw, throw, results)
        return step

    def next_round(self, between: TurnStep) -> TurnStep:
        """Returns the step into a new round, from memory if it was made before."""
        step: TurnStep = self._remembered((between.phase, between.state), between.into_next_round)
        return step

    def _remembered(self, key: Hashable, make: Callable[..., Any], *arguments: Any) -> Any:
        """Returns what is remembered under `key`, or else remembers `make(*arguments)`."""
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = make(*arguments)
        return found

    def _view(self, end: _End, actor: int) -> View:
        """Returns the turn's end as the fighter `actor` is shown it."""
        return replace(self._graph.activity.view(end.state, actor), score=end.score)


class _EndCounter:
    """Adds up the chances of one turn's ends. Unless `whole`, it follows only one throw."""

    def __init__(
        self, turns: Turns, own: Chooser, whole: bool, until: Callable[[TurnStep], bool]
    ) -> None:
        self._turns, self._own, self._whole, self._until = turns, own, whole, until
        self._followed = 0
        self._found: dict[tuple[str, Any], _Ends] = {}

    def ends(self, start: TurnStep, steps: int) -> _Ends:
        """Returns the ways in which the turn can end within that many more steps."""
        key = start.phase, start.state
        if self._until(start):
            return _Ends({_End(start.state): 1.0}, False)
        if start.between_turns and steps:
            # The views are of the next turn's start, so they take in a new round's events.
            return self.ends(self._turns.next_round(start), steps - 1)
        if start.ask and steps:
            if key not in self._found:
                self._found[key] = self._chosen(start, steps)
            return self._found[key]
        if start.throw and steps and (self._whole or not self._followed):
            if key not in self._found:
                self._found[key] = self._thrown(start.position, steps - 1)
            return self._found[key]
        outcome = None if start.turn_ended else start.position.outcome
        return _Ends({_End(start.state, outcome.score if outcome else None): 1.0}, False)

    def _chosen(self, start: TurnStep, steps: int) -> _Ends:
        """Returns the ends that follow from a decision, once each side has made its choices."""

        def choose(path: TurnPath) -> Option | None:
            if len(path) > steps or self._until(path[-1]):
                return None
            return self._choice(path[-1].position)

        _, *taken = follow_turn(start, choose, self._turns.after)
        side = self._turns.side
        replied = any(step.choice.ask.side != side for step in taken if step.choice)
        ends = self.ends(taken[-1], steps - len(taken))
        return _Ends(ends.chances, replied or ends.replied)

    def _choice(self, position: Position) -> Option:
        """Returns the deciding side's choice, or a usual one where that cannot be foreseen."""
        assert position.ask
        if position.ask.side == self._turns.side:
            return self._own(position) or recommended_option(position)
        return self._turns.reply(position) or default_option(position)

    def _thrown(self, throw: Position, steps: int) -> _Ends:
        """Returns a throw's ends. A result stands for its kind unless the other side replies."""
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
        """Returns the ends after one result of a throw, and counts that result."""
        self._followed += 1
        if self._whole and self._followed > MOST_RESULTS:
            raise _TooManyResults
        return self.ends(self._turns.landed(throw, results), steps)
