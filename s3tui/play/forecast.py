"""The exact odds of the next throw, from the code that will resolve it.

The other side's choices, before the throw and after it, come from a `Chooser`. Where that cannot
tell, each chance is a span: the least and the most that any legal choices could make it.
"""

from collections.abc import Callable, Iterable, Sequence
from math import isclose
from typing import Any, NamedTuple

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Turn
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import percent
from s3tui.play.position import Position, landing_of

Chooser = Callable[[Position], Option | None]
"""What will be chosen at a position. None if it might be anything."""


class Span(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        low, high = percent(self.low), percent(self.high)
        return high if low == high else f"{low.removesuffix('%')}–{high.replace('>99', '99+')}"


class Forecast(Struct, frozen=True):
    grades: tuple[tuple[str, Span], ...]
    """Best first. There are none if the other side will let the matter pass without a throw."""
    effects: tuple[tuple[str, Span], ...]
    """Side effects, such as a knockout. They may overlap."""
    success: Span
    """The better half of the grades, taken together."""
    reply: tuple[str, ...]
    """The labels of the other side's choices before the throw, as far as they can be told."""

    @property
    def exact(self) -> bool:
        return all(isclose(*span) for _, span in (*self.grades, *self.effects))

    @property
    def passing(self) -> tuple[str, ...]:
        """The grades that count toward `success`."""
        return _better_half([label for label, _ in self.grades])


_MOST_THROWS = 500
NEVER = Span(0.0, 0.0)
_ALWAYS = Span(1.0, 1.0)
_SUCCESS = Stake("")
_Spans = dict[Stake, Span]


def plainly(position: Position) -> Option:
    assert position.ask
    return position.ask.options[position.ask.default]


def sensibly(position: Position) -> Option:
    assert position.ask
    return position.activity.favoured(position.state, position.ask)


def unknown(position: Position) -> None:
    return None


def leads_on(activity: Activity[Any, Any], choices: Sequence[Option]) -> bool:
    """Whether the next throw is their doing. Letting a foe pass leaves the rest to that foe."""
    return not choices or choices[-1].verb not in activity.yielding


def turned(log: Log) -> bool:
    return any(type(event) is Turn for event in log)


class Forecaster:
    """Weighs throws for one side of one activity. Throws that differ only in coins share work.

    `between` is called often, so that a long count can be paused, or ended by an exception.
    """

    def __init__(
        self,
        side: Side,
        reply: Chooser = plainly,
        own: Chooser = sensibly,
        between: Callable[[], None] = lambda: None,
    ) -> None:
        self._side, self._reply, self._own, self._between = side, reply, own, between
        self._landings: dict[object, dict[object, _Spans]] = {}

    def __call__(self, position: Position) -> Forecast | None:
        """What the turn's next throw may bring. None if the turn has no more throws."""
        reply: list[str] = []
        spans = self._declare(position, reply)
        if spans is None:
            return None
        scale = next((stake.scale for stake in spans if stake.scale), ())
        return Forecast(
            tuple((label, spans.get(Stake(label, scale), NEVER)) for label in scale),
            tuple((s.label, span) for s, span in spans.items() if s.label and not s.scale),
            spans.get(_SUCCESS, NEVER),
            tuple(reply),
        )

    def _choices(self, position: Position) -> Sequence[Option]:
        ask = position.ask
        assert ask
        option = (self._own if ask.side == self._side else self._reply)(position)
        return ask.options if option is None else (option,)

    def _declare(self, position: Position, reply: list[str]) -> _Spans | None:
        ask, activity = position.ask, position.activity
        if ask is None:
            return self._throw(position, []) if position.dice else None
        options, theirs = self._choices(position), ask.side != self._side
        if theirs and len(options) == 1 and options[0].verb not in activity.unremarkable:
            reply.append(activity.label(position.state, ask, options[0]))
        found: list[_Spans] = []
        for option in options:
            log: Log = []
            after = position.after(option, log)
            if theirs and option.verb in activity.yielding:
                found.append({})
            elif not turned(log):
                spans = self._declare(after, reply if len(options) == 1 else [])
                found += [] if spans is None else [spans]
        return _either([spans for spans in found if spans]) if found else None

    def _throw(self, throw: Position, earlier: Log) -> _Spans:
        if len(self._landings) > _MOST_THROWS:
            self._landings.clear()
        known = {} if earlier else self._landings.setdefault(landing_of(throw), {})
        sums: dict[Stake, list[float]] = {}
        for results, chance in throw.results():
            if results not in known:
                self._between()
                log = list(earlier)
                known[results] = self._follow(throw.landed(results, log), log)
            for stake, (low, high) in known[results].items():
                total = sums.setdefault(stake, [0.0, 0.0])
                total[0] += chance * low
                total[1] += chance * high
        return {stake: Span(*total) for stake, total in sums.items()}

    def _follow(self, position: Position, log: Log) -> _Spans:
        """From a throw's landing to the end of all that comes of it."""
        if turned(log) or not (position.ask or position.dice):
            return self._stakes(position, log)
        if position.activity.played_out(position.state, position.ask):
            stakes = self._stakes(position, log)
            # A throw that has no grade yet waits on a tie-break or a second roll.
            if not position.dice or any(stake.scale for stake in stakes):
                return stakes
        if position.dice:
            return self._throw(position, log)
        found = []
        for option in self._choices(position):
            longer = list(log)
            found.append(self._follow(position.after(option, longer), longer))
        return _either(found)

    def _stakes(self, position: Position, log: Log) -> _Spans:
        end = next((index for index, event in enumerate(log) if type(event) is Turn), len(log))
        stakes = list(position.activity.stakes(log[:end], self._side))
        grade = [stake for stake in stakes if stake.scale][:1]
        if grade and grade[0].label in _better_half(grade[0].scale):
            grade.append(_SUCCESS)
        return dict.fromkeys([*grade, *(stake for stake in stakes if not stake.scale)], _ALWAYS)


def _better_half(scale: Sequence[str]) -> tuple[str, ...]:
    return tuple(scale[: max(1, len(scale) // 2)])


def _either(found: Sequence[_Spans]) -> _Spans:
    if len(found) == 1:
        return found[0]
    stakes = dict.fromkeys(stake for spans in found for stake in spans)
    return {stake: _widest(spans.get(stake, NEVER) for spans in found) for stake in stakes}


def _widest(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return Span(min(lows), max(highs))
