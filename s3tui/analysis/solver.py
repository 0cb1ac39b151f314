"""The exact value of a position under perfect play, with no round limit.

This is Pearl's Scout over the rules' own positions: one option is valued, and each other only as
far as it takes to show that it is no better. Positions that lead back to each other are found as
in Tarjan's algorithm, and valued again until they settle. Play that never ends is a draw.
"""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from s3tui.analysis.links import Links
from s3tui.engine.activity import Activity
from s3tui.engine.dice import Die
from s3tui.engine.stages import Ask, Option
from s3tui.flow.position import Graph, Position

DRAW = 0.5
TIE = 1e-9
"""Values this close are the same value, told apart only by rounding."""
Habit = Callable[[Position], Sequence[tuple[Option, float]] | None]
"""The chance of each option at a choice that is not made perfectly, and None at any other."""

_SETTLED = 1e-11
_NO_LOOP = sys.maxsize
_DEEPEST = 20_000
_SCOUTED = 8
"""How many choices in a row one test looks through."""


class TooLarge(Exception):
    """More follows from the position than the solver's limit allows."""


class Solver:
    """Keeps what it finds, so later positions of the same game come cheaply."""

    def __init__(self, activity: Activity[Any, Any], limit: int, habit: Habit | None = None) -> None:
        """`limit` is the most choices and throws that it may look into."""
        self._graph = Graph(activity, memory=sys.maxsize, timeless=True)
        self._links = Links()
        self._limit = limit
        self._habit = habit
        self._final: dict[Position, float] = {}
        self._guesses: dict[Position, float] = {}
        self._lots: dict[Position, tuple[float, Sequence[tuple[Any, float]]]] = {}
        """For each chance step, the sum of the terms that are final, and the others."""
        self._odds: dict[tuple[Die, ...], list[tuple[Any, float]]] = {}
        self._favourites: dict[object, Option] = {}
        self._open: dict[Position, int] = {}
        """The positions being valued, or waiting for a loop to settle, in the order met."""
        self._shifts: list[float] = []
        """How far the value of each of those moved in this pass."""
        self._low = _NO_LOOP
        """The earliest of them that the value in hand rests on."""

    @property
    def size(self) -> int:
        return len(self._guesses) + len(self._lots)

    def value(self, position: Position) -> float:
        """The heroes' score."""
        position = self._graph.at(position.phase, position.state)
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual, _DEEPEST))
        try:
            return self._value(position)
        except RecursionError:
            raise TooLarge from None
        finally:
            sys.setrecursionlimit(usual)
            self._close(0)
            self._low = _NO_LOOP

    def scores(self, position: Position) -> dict[Option, float]:
        """The heroes' score after each option."""
        position = self._graph.at(position.phase, position.state)
        assert position.ask is not None
        return {option: self.value(position.after(option)) for option in position.ask.options}

    def _value(self, position: Position) -> float:
        value = self._final.get(position)
        if value is not None:
            return value
        guesses = self._guesses
        if (index := self._open.get(position)) is not None:
            self._low = min(self._low, index)
            return guesses[position]
        if self.size > self._limit:
            raise TooLarge
        outer, shift = self._low, 0.0
        index = self._open[position] = len(self._shifts)
        self._shifts.append(0.0)
        guess = guesses.setdefault(position, DRAW)
        while True:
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
        if self._by_lot(position) or ask is None:
            return self._mean(position, 0, 0.0)
        sign = 1 if ask.side == "heroes" else -1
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
        bar_and_tie = sign * bar + _SETTLED
        ask = position.ask
        if not depth or position in self._guesses or not (ask or position.dice):
            return sign * self._value(position) > bar_and_tie
        if self._by_lot(position) or ask is None:
            return sign * self._mean(position, sign, bar) > bar_and_tie
        ours = (ask.side == "heroes") == (sign > 0)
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

    def _by_lot(self, position: Position) -> bool:
        """Whether chance decides here. If so, its terms are listed, the likeliest first."""
        if position in self._lots:
            return True
        if dice := position.dice:
            if (terms := self._odds.get(dice)) is None:
                terms = self._odds[dice] = sorted(position.results(), key=lambda term: -term[1])
            self._lots[position] = 0.0, terms
        elif self._habit and (mix := self._habit(position)):
            self._lots[position] = 0.0, mix
        else:
            return False
        if self.size > self._limit:
            raise TooLarge
        return True

    def _mean(self, position: Position, sign: int, bar: float) -> float:
        """The mean over the lot. With a sign, it may be any bound on the same side of the bar."""
        settled, terms = self._lots[position]
        follow: Callable[[Any], Position] = position.landed if position.dice else position.after
        final = self._final
        unsettled, total = [], 0.0
        left = sum([chance for _, chance in terms]) if sign else 0.0
        for done, term in enumerate(terms):
            if sign and not settled + total - TIE <= bar <= settled + total + left + TIE:
                unsettled += terms[done:]
                total += left / 2
                break
            after, chance = follow(term[0]), term[1]
            left -= chance
            if (value := final.get(after)) is None:
                value = self._value(after)
                if after not in final:
                    unsettled.append(term)
                    total += chance * value
                    continue
            settled += chance * value
        self._lots[position] = settled, unsettled
        return settled + total
