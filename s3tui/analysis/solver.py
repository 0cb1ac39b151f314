"""The exact value of a position under perfect play, with no round limit.

This is Pearl's Scout over the rules' own positions: one option is valued, and each other only as
far as it takes to show that it is no better. Positions that lead back to each other are found as
in Tarjan's algorithm, and valued again until they settle. Play that never ends is a draw.
"""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import fsum, inf, prod
from threading import RLock
from typing import Any

from s3tui.analysis.links import Links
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

_SETTLED = 1e-11
_NO_LOOP = sys.maxsize
_DEEPEST = 20_000
_ONE_AT_A_TIME = RLock()
"""The coach and the opponent think on different threads, and may share a solver."""
_STEP, _VISIT, _RESULT, _TERM = 0.4, 0.03, 0.01, 0.0006
"""The work of a step of the rules, a look at a position, a result, and a term of a sum."""
_CROWD = 50
"""So many fighters double the work of a step."""
_KEPT = 6
"""How many times its limit a solver may have spent before it forgets what it found."""
_SCOUTED = 8
"""How many choices in a row one test looks through."""


class TooLarge(Exception):
    """More follows from the position than the solver's limit allows."""


class Solver:
    """Keeps what it finds, so later positions of the same game come cheaply."""

    def __init__(
        self, activity: Activity[Any, Any], limit: int, habit: Habit | None = None
    ) -> None:
        """`limit` is the most work that one question may take. A step of the rules is 0.4."""
        self._activity = activity
        self.limit = limit
        self._habit = habit
        self._step = _STEP * (1 + len(activity.cast) / _CROWD)
        self.work = 0.0
        self._forget()
        self._open: dict[Position, int] = {}
        """The positions being valued, or waiting for a loop to settle, in the order met."""
        self._shifts: list[float] = []
        """How far the value of each of those moved in this pass."""
        self._low = _NO_LOOP
        """The earliest of them that the value in hand rests on."""

    def value(self, position: Position) -> float:
        """The heroes' score."""
        with self._question():
            return self._value(self._graph.at(position.phase, position.state))

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """The heroes' score after every option."""
        with self._question():
            position = self._graph.at(position.phase, position.state)
            assert position.ask is not None
            return {option: self._value(position.after(option)) for option in position.ask.options}

    def solves(self, position: Position) -> bool:
        """Works out the position and its options, within one limit for them all."""
        try:
            with self._question():
                if self._spent > _KEPT * self.limit:
                    self._forget()
                position = self._graph.at(position.phase, position.state)
                self._value(position)
                for option in position.ask.options if position.ask else ():
                    self._value(position.after(option))
        except TooLarge:
            return False
        return True

    def after(self, before: Position, position: Position) -> float:
        return self.value(position)

    def margin(self, chance: float) -> float:
        return 0.0

    def _forget(self) -> None:
        self._graph = Graph(self._activity, memory=sys.maxsize, timeless=True)
        self._links = Links()
        self._spent = 0.0
        self._final: dict[Position, float] = {}
        self._guesses: dict[Position, float] = {}
        self._lots: dict[Position, list[tuple[Position, float]]] = {}
        self._showdowns: dict[Position, Showdown] = {}
        self._odds: dict[tuple[Die, ...], list[tuple[Results, float]]] = {}
        self._favourites: dict[object, Option] = {}

    @contextmanager
    def _question(self) -> Iterator[None]:
        with _ONE_AT_A_TIME:
            usual, collecting, self.work = sys.getrecursionlimit(), gc.isenabled(), 0.0
            sys.setrecursionlimit(max(usual, _DEEPEST))
            gc.disable()  # all that the solver makes it keeps, so collecting would only cost time
            try:
                yield
            except RecursionError:
                raise TooLarge from None
            finally:
                if collecting:
                    gc.enable()
                sys.setrecursionlimit(usual)
                self._close(0)
                self._low = _NO_LOOP
                self._spent += self.work

    def _value(self, position: Position) -> float:
        value = self._final.get(position)
        if value is not None:
            return value
        guesses = self._guesses
        if (index := self._open.get(position)) is not None:
            self._low = min(self._low, index)
            return guesses[position]
        outer, shift = self._low, 0.0
        index = self._open[position] = len(self._shifts)
        self._shifts.append(0.0)
        guess = guesses.setdefault(position, DRAW)
        while True:
            self._spend(position, _VISIT)
            self._low = _NO_LOOP
            value = guesses[position] = self._weigh(position)
            self._shifts[index] = abs(value - guess)
            if self._low < index:
                self._low = min(self._low, outer)
                return value
            if self._low == _NO_LOOP or max(self._shifts[index:]) < _SETTLED:
                for member in self._close(index):
                    self._final[member] = guesses[member]
                self._low = outer
                return value
            self._close(index + 1)
            # Shifts that shrink by a steady ratio can be summed at once (Aitken).
            ratio, shift = (value - guess) / shift if shift else 0.0, value - guess
            guess = value
            if 0 < ratio < 0.9:
                guess, shift = min(1.0, max(0.0, value + shift * ratio / (1 - ratio))), 0.0
            guesses[position] = guess

    def _close(self, index: int) -> list[Position]:
        del self._shifts[index:]
        return [self._open.popitem()[0] for _ in range(len(self._open) - index)]

    def _weigh(self, position: Position) -> float:
        ask = position.ask
        if ask is None and not position.dice:
            position = self._links.cross(position)
            return position.outcome.score if position.outcome else self._value(position)
        if (lot := self._lot(position)) or ask is None:
            return fsum([chance * self._value(after) for after, chance in lot or ()])
        sign = 1 if ask.side == "heroes" else -1
        if not self._habit and position.activity.opens_showdown(position.state, ask):
            return self._showdown(position, sign, -inf)
        first, *others = self._ordered(ask, position.phase)
        best = self._value(position.after(first))
        for option in others:
            after = position.after(option)
            if self._beats(after, best, sign, option, _SCOUTED):
                value = self._value(after)
                if sign * (value - best) > 0:
                    best, self._favourites[position.phase] = value, option
        return best

    def _beats(self, position: Position, bar: float, sign: int, way: Option, depth: int) -> bool:
        """Whether the position, reached by that option, is above the bar. With −1, below it."""
        enough, ask = sign * bar + _SETTLED, position.ask
        if not depth or ask is None or position in self._guesses or self._lot(position):
            return sign * self._value(position) > enough
        ours = (ask.side == "heroes") == (sign > 0)
        if not self._habit and position.activity.opens_showdown(position.state, ask):
            value = self._showdown(position, sign, enough) if ours else self._value(position)
            return sign * value > enough
        self._spend(position, _VISIT)
        key = position.phase, way
        for option in self._ordered(ask, key):
            if self._beats(position.after(option), bar, sign, option, depth - 1) == ours:
                self._favourites[key] = option
                return ours
        return not ours

    def _ordered(self, ask: Ask, key: object) -> Sequence[Option]:
        """The option that last settled a like question comes first."""
        favourite = self._favourites.get(key)
        if favourite is None or favourite not in ask.options:
            return ask.options
        at = ask.options.index(favourite)
        return (favourite, *ask.options[:at], *ask.options[at + 1 :])

    def _lot(self, position: Position) -> Sequence[tuple[Position, float]] | None:
        """Where chance leads from here, if chance decides."""
        lot = self._lots.get(position)
        if lot is not None:
            return lot
        if dice := position.dice:
            if (odds := self._odds.get(dice)) is None:
                self._spend(position, _RESULT * prod(len(die.odds()) for die in dice))
                odds = self._odds[dice] = list(position.results())
            chances: dict[Position, float] = {}
            for results, chance in odds:
                after = position.landed(results)
                self._spend(position, _RESULT)
                chances[after] = chances.get(after, 0.0) + chance
        elif self._habit and (mix := self._habit(position)):
            chances = {position.after(option): chance for option, chance in mix}
        else:
            return None
        lot = self._lots[position] = list(chances.items())
        return lot

    def _showdown(self, position: Position, sign: int, enough: float) -> float:
        """The value of the opener's best coins. It may stop at a bound that is within `enough`."""
        assert position.ask is not None
        gains = [inf] * len(position.ask.options)
        for throw in answers(position):
            if (showdown := self._showdowns.get(throw)) is None:
                # The largest pools are refused before their odds are built.
                self._spend(throw, _RESULT * least_work(throw))
                showdown = self._showdowns[throw] = Showdown(throw)
                self._spend(throw, _RESULT * showdown.results)
            self._spend(throw, _VISIT + _TERM * showdown.terms)
            means = showdown.means([sign * self._value(after) for after in showdown.landings])
            gains = [min(gain, *answered) for gain, answered in zip(gains, means, strict=True)]
            if max(gains) <= enough:
                break
        return sign * max(gains)

    def _spend(self, position: Position, work: float) -> None:
        """That much, and the steps that have been worked out since last time."""
        give_way()
        graph = position.graph
        self.work += work + self._step * graph.learned
        graph.learned = 0
        if self.work > self.limit:
            raise TooLarge
