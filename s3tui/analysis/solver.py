"""The exact value of a position under perfect play, with no round limit.

The search is Pearl's Scout: one option is valued, and each other only as far as it takes to show
that it is no better. Positions that lead back to each other are found as in Tarjan's algorithm, and
valued again until their values converge. Play that never ends is a draw.

A game can be thousands of positions deep, which is more than Python's stack allows. So the methods
that need another position's value are generators: they yield the position, and `_value` sends its
value back.
"""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import fsum, inf, prod
from operator import mul
from threading import RLock
from typing import Any, TypeVar

from s3tui.analysis.links import LinkCrosser
from s3tui.analysis.priority import give_way
from s3tui.analysis.showdowns import Showdown, answers, least_work
from s3tui.engine.activity import Activity
from s3tui.engine.dice import Die
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position, Results

DRAW = 0.5
TIE = 1e-9
"""Values this close are the same value, told apart only by rounding."""
Habit = Callable[[Position], Sequence[tuple[Option, float]] | None]
"""The chance of each option at a choice that is not made perfectly, and None at any other."""

_T = TypeVar("_T")
_Search = Generator[Position, float, _T]
"""A calculation that yields each position whose value it needs, and is sent that value."""

_CONVERGED = 1e-11
"""A loop's values are final once none of them changes by this much in a pass."""
_NO_LOOP = sys.maxsize
_ONE_AT_A_TIME = RLock()
"""The coach and the opponent think on different threads, and may share a solver."""
_STEP_WORK = 0.4
"""The work of running one step of the rules."""
_VISIT_WORK = 0.03
"""The work of looking at a position once."""
_RESULT_WORK = 0.01
"""The work of following one result of a throw."""
_TERM_WORK = 0.0006
"""The work of adding one term to a sum."""
_FIGHTERS_TO_DOUBLE_WORK = 50
"""The size of a cast in which a step of the rules takes twice the work."""
_LIMITS_BEFORE_FORGETTING = 6
"""How many times its limit a solver may have spent before it forgets what it found."""
_SCOUT_DEPTH = 8
"""The most choices in a row that are looked through to test whether an option is better."""


class TooLarge(Exception):
    """Solving the position would take more work than the solver's limit allows."""


class Solver:
    """Finds exact values in one activity, and keeps them for later positions of a game."""

    def __init__(
        self, activity: Activity[Any, Any], limit: int, habit: Habit | None = None
    ) -> None:
        """`limit` is the most work for one question. `habit` makes some choices imperfect."""
        self._activity = activity
        self.limit = limit
        self._allowed = limit
        """The limit of the question in hand."""
        self._habit = habit
        self._step_work = _STEP_WORK * (1 + len(activity.cast) / _FIGHTERS_TO_DOUBLE_WORK)
        self.work = 0.0
        self._forget()
        self._open: dict[Position, int] = {}
        """The positions being valued, or waiting for a loop to settle, in the order met."""
        self._changes: list[float] = []
        """How far the value of each open position changed in this pass."""
        self._lowlink = _NO_LOOP
        """The index of the earliest open position that the value being found depends on."""

    def value(self, position: Position) -> float:
        """Returns the heroes' expected score from the position, or raises `TooLarge`."""
        with self._question():
            return self._value(self._graph.at(position.phase, position.state))

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Returns the heroes' expected score after each option, or raises `TooLarge`."""
        with self._question():
            position = self._graph.at(position.phase, position.state)
            assert position.ask is not None
            return {option: self._value(position.after(option)) for option in position.ask.options}

    def solves(self, position: Position, limit: int | None = None) -> bool:
        """Tries to value the position and all its options within one limit. True if it could.

        A `limit` takes the place of the solver's own, for this question only.
        """
        try:
            with self._question(limit):
                if self._spent > _LIMITS_BEFORE_FORGETTING * self.limit:
                    self._forget()
                position = self._graph.at(position.phase, position.state)
                self._value(position)
                for option in position.ask.options if position.ask else ():
                    self._value(position.after(option))
        except TooLarge:
            return False
        return True

    def after(self, before: Position, position: Position) -> float:
        """Returns the value of `position`. An exact value does not depend on `before`."""
        return self.value(position)

    def margin(self, chance: float) -> float:
        """Returns the standard error of a value, which is zero because values are exact."""
        return 0.0

    def _forget(self) -> None:
        """Drops all positions and values that have been found."""
        self._graph = Graph(self._activity, memory=sys.maxsize, timeless=True)
        self._links = LinkCrosser()
        self._spent = 0.0
        self._final: dict[Position, float] = {}
        self._guesses: dict[Position, float] = {}
        self._chance_branches: dict[Position, dict[Position, float]] = {}
        self._showdowns: dict[Position, Showdown] = {}
        self._odds: dict[tuple[Die, ...], list[tuple[Results, float]]] = {}
        self._killer_options: dict[object, Option] = {}

    @contextmanager
    def _question(self, limit: int | None = None) -> Iterator[None]:
        """Holds the lock, and counts work from zero, while one question is answered."""
        with _ONE_AT_A_TIME:
            self.work = 0.0
            self._allowed = self.limit if limit is None else limit
            try:
                yield
            finally:
                self._close(0)
                self._lowlink = _NO_LOOP
                self._spent += self.work

    def _value(self, position: Position) -> float:
        """Returns the position's value, keeping the searches that wait for others in a list."""
        final, open_indices = self._final, self._open
        if (value := final.get(position)) is not None:
            return value
        waiting: list[_Search[float]] = []
        search = self._converge(position)
        while True:
            try:
                needed = next(search) if value is None else search.send(value)
            except StopIteration as finished:
                value = float(finished.value)
                if not waiting:
                    return value
                search = waiting.pop()
                continue
            if (value := final.get(needed)) is not None:
                continue
            if (index := open_indices.get(needed)) is not None:
                self._lowlink = min(self._lowlink, index)
                value = self._guesses[needed]
            else:
                waiting.append(search)
                search = self._converge(needed)

    def _values(self, positions: Iterable[Position]) -> _Search[list[float]]:
        """Finds the value of each position. Most are final already, and those cost no yield."""
        final, values = self._final, []
        for position in positions:
            value = final.get(position)
            values.append((yield position) if value is None else value)
        return values

    def _converge(self, position: Position) -> _Search[float]:
        """Values a new position. If it starts a loop, passes repeat until the loop is final."""
        guesses = self._guesses
        outer, shift = self._lowlink, 0.0
        index = self._open[position] = len(self._changes)
        self._changes.append(0.0)
        guess = guesses.setdefault(position, DRAW)
        while True:
            self._spend(position, _VISIT_WORK)
            self._lowlink = _NO_LOOP
            value = guesses[position] = yield from self._weigh(position)
            self._changes[index] = abs(value - guess)
            if self._lowlink < index:
                self._lowlink = min(self._lowlink, outer)
                return value
            if self._lowlink == _NO_LOOP or max(self._changes[index:]) < _CONVERGED:
                for member in self._close(index):
                    self._final[member] = guesses[member]
                self._lowlink = outer
                return value
            self._close(index + 1)
            # Shifts that shrink by a steady ratio can be summed at once (Aitken).
            ratio = (value - guess) / shift if shift else 0.0
            shift = value - guess
            guess = value
            if 0 < ratio < 0.9:
                guess, shift = min(1.0, max(0.0, value + shift * ratio / (1 - ratio))), 0.0
            guesses[position] = guess

    def _close(self, index: int) -> list[Position]:
        """Removes the open positions from that index on, and returns them."""
        del self._changes[index:]
        return [self._open.popitem()[0] for _ in range(len(self._open) - index)]

    def _weigh(self, position: Position) -> _Search[float]:
        """Values the position once, from the present values of the positions that follow it."""
        ask = position.ask
        if ask is None and not position.dice:
            position = self._links.cross(position)
            return position.outcome.score if position.outcome else (yield position)
        if branches := self._branches_by_chance(position):
            values = yield from self._values(branches)
            return fsum(map(mul, branches.values(), values))
        assert ask is not None
        sign = 1 if ask.side == "heroes" else -1
        if not self._habit and position.activity.opens_showdown(position.state, ask):
            return (yield from self._showdown(position, sign, -inf))
        first, *others = self._ordered(ask, position.phase)
        best = yield position.after(first)
        for option in others:
            after = position.after(option)
            if (yield from self._beats(after, best, sign, option, _SCOUT_DEPTH)):
                value = yield after
                if sign * (value - best) > 0:
                    best, self._killer_options[position.phase] = value, option
        return best

    def _beats(
        self, position: Position, bar: float, sign: int, reached_by: Option, depth: int
    ) -> _Search[bool]:
        """Tests whether the value is above `bar`, or below it if `sign` is -1."""
        enough, ask = sign * bar + _CONVERGED, position.ask
        if (
            not depth
            or ask is None
            or position in self._guesses
            or self._branches_by_chance(position)
        ):
            return sign * (yield position) > enough
        ours = (ask.side == "heroes") == (sign > 0)
        if not self._habit and position.activity.opens_showdown(position.state, ask):
            if ours:
                value = yield from self._showdown(position, sign, enough)
            else:
                value = yield position
            return sign * value > enough
        self._spend(position, _VISIT_WORK)
        key = position.phase, reached_by
        for option in self._ordered(ask, key):
            beats = yield from self._beats(position.after(option), bar, sign, option, depth - 1)
            if beats == ours:
                self._killer_options[key] = option
                return ours
        return not ours

    def _ordered(self, ask: Ask, key: object) -> Sequence[Option]:
        """Returns the options, starting with the one that last proved best under `key`."""
        killer = self._killer_options.get(key)
        if killer is None or killer not in ask.options:
            return ask.options
        at = ask.options.index(killer)
        return (killer, *ask.options[:at], *ask.options[at + 1 :])

    def _branches_by_chance(self, position: Position) -> dict[Position, float] | None:
        """Returns each next position's chance, or None if a perfect player chooses here."""
        branches = self._chance_branches.get(position)
        if branches is not None:
            return branches
        if dice := position.dice:
            if (odds := self._odds.get(dice)) is None:
                self._spend(position, _RESULT_WORK * prod(len(die.odds()) for die in dice))
                odds = self._odds[dice] = list(position.results())
            chances: dict[Position, float] = {}
            for results, chance in odds:
                after = position.landed(results)
                self._spend(position, _RESULT_WORK)
                chances[after] = chances.get(after, 0.0) + chance
        elif self._habit and (mix := self._habit(position)):
            chances = {position.after(option): chance for option, chance in mix}
        else:
            return None
        self._chance_branches[position] = chances
        return chances

    def _showdown(self, position: Position, sign: int, enough: float) -> _Search[float]:
        """Values an opposed throw's wagers. It may stop at a bound no better than `enough`."""
        assert position.ask is not None
        gains = [inf] * len(position.ask.options)
        for throw in answers(position):
            if (showdown := self._showdowns.get(throw)) is None:
                # The largest pools are refused before their odds are built.
                self._spend(throw, _RESULT_WORK * least_work(throw))
                showdown = self._showdowns[throw] = Showdown(throw)
                self._spend(throw, _RESULT_WORK * showdown.results)
            self._spend(throw, _VISIT_WORK + _TERM_WORK * showdown.terms)
            values = yield from self._values(showdown.landings)
            means = showdown.means([sign * value for value in values])
            gains = [min(gain, *answered) for gain, answered in zip(gains, means, strict=True)]
            if max(gains) <= enough:
                break
        return sign * max(gains)

    def _spend(self, position: Position, work: float) -> None:
        """Counts `work` and any new steps of the rules. Raises `TooLarge` past the limit."""
        give_way()
        graph = position.graph
        self.work += work + self._step_work * graph.learned
        graph.learned = 0
        if self.work > self._allowed:
            raise TooLarge
