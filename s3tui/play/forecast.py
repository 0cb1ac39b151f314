"""The exact odds of the next throw, from the code that will resolve it.

The other side's choices, before the throw and after it, come from a `Chooser`. Where that cannot
tell, each chance is a span: the least and the most that any legal choices could make it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import isclose
from typing import Any, NamedTuple

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, ends_turn, this_turn
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import percent
from s3tui.play.position import Position, Results, landing_of
from s3tui.play.turns import Path, events_of, land_throw, start_at, walk_turn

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
    complete: bool = True
    """False if too many later throws came of it to follow. Each effect's span allows for them."""

    @property
    def exact(self) -> bool:
        return self.complete and all(isclose(*span) for _, span in (*self.grades, *self.effects))

    @property
    def passing(self) -> tuple[str, ...]:
        """The grades that count toward `success`."""
        return _better_half([label for label, _ in self.grades])


_MOST_THROWS = 500
MOST_LATER_RESULTS = 1000
"""How many results of later throws, such as random tables, are followed from one result."""
NEVER = Span(0.0, 0.0)
_ALWAYS = Span(1.0, 1.0)
_SUCCESS = Stake("")
_UNFOLLOWED = Stake("", who=-1)
"""Stands for whatever comes of the later throws that were not followed."""
_Spans = dict[Stake, Span]


def default_option(position: Position) -> Option:
    assert position.ask
    return position.ask.options[position.ask.default]


def recommended_option(position: Position) -> Option:
    assert position.ask
    return position.activity.favoured(position.state, position.ask)


sensibly, turned = recommended_option, ends_turn  # until drafts take the shared walk


def unknown(position: Position) -> None:
    return None


def leads_on(activity: Activity[Any, Any], choices: Sequence[Option]) -> bool:
    """Whether the next throw is their doing. Letting a foe pass leaves the rest to that foe."""
    return not choices or choices[-1].verb not in activity.yielding


def side_effects(
    activity: Activity[Any, Any], events: Sequence[Event], side: Side, you: int | None
) -> list[str]:
    """The labels of all that the events bring about, in the words of the fighter `you`."""
    stakes = activity.stakes(events, side)
    return [stake.seen_by(you).label for stake in stakes if not stake.scale]


class _Count:
    """What is carried along while one result of a throw is followed."""

    def __init__(self, you: int | None) -> None:
        self.you = you
        self.results_left = MOST_LATER_RESULTS
        self.later: dict[object, _Spans] = {}
        """The side effects of each later throw that has been met. Empty before the first."""


class Forecaster:
    """Weighs throws for one side of one activity. Throws that differ only in coins share work.

    `between` is called often, so that a long count can be paused, or ended by an exception.
    """

    def __init__(
        self,
        side: Side,
        reply: Chooser = default_option,
        own: Chooser = recommended_option,
        between: Callable[[], None] = lambda: None,
    ) -> None:
        self._side, self._reply, self._own, self._between = side, reply, own, between
        self._landings: dict[object, dict[object, _Spans]] = {}
        self._later: dict[object, _Spans] = {}

    def __call__(self, position: Position, earlier: Sequence[Event] = ()) -> Forecast | None:
        """What the turn's next throw may bring. None if the turn has no more throws.

        `earlier` has the events of the choices that lead to the position. Their side effects, such
        as a wound on the way in, are certain.
        """
        reply: list[str] = []
        spans = self._before_throw(position, earlier, reply)
        if spans is None:
            return None
        scale = next((stake.scale for stake in spans if stake.scale), ())
        unfollowed = spans.get(_UNFOLLOWED, NEVER).high
        effects = [
            (stake.label, Span(low, min(1.0, high + unfollowed) if unfollowed else high))
            for stake, (low, high) in spans.items()
            if stake.label and not stake.scale
        ]
        return Forecast(
            tuple((label, spans.get(Stake(label, scale), NEVER)) for label in scale),
            tuple(effects),
            spans.get(_SUCCESS, NEVER),
            tuple(reply),
            complete=not unfollowed,
        )

    def _choices(self, position: Position) -> Sequence[Option]:
        ask = position.ask
        assert ask
        option = (self._own if ask.side == self._side else self._reply)(position)
        return ask.options if option is None else (option,)

    def _before_throw(
        self, start: Position, earlier: Sequence[Event], reply: list[str]
    ) -> _Spans | None:
        """Walks to the turn's next throw and returns its spans, or None if there is no throw.

        The labels of the other side's choices are added to `reply` for as long as they are certain.
        """
        activity, certain = start.activity, True

        def lets_pass(path: Path) -> bool:
            last = path[-1].choice
            if last is None or last.ask.side == self._side:
                return False
            return last.option.verb in activity.yielding

        def choose(path: Path) -> Sequence[Option]:
            nonlocal certain
            if lets_pass(path):
                return ()
            position, ask = path[-1].position, path[-1].ask
            assert ask
            options = self._choices(position)
            certain = certain and len(options) == 1
            if certain and ask.side != self._side and options[0].verb not in activity.unremarkable:
                reply.append(activity.label(position.state, ask, options[0]))
            return options

        found: list[_Spans] = []
        for path in walk_turn(start_at(start, earlier), choose):
            if lets_pass(path):
                found.append({})
            elif throw := path[-1].throw:
                found.append(self._first_throw(throw, events_of(path)))
        return _either([spans for spans in found if spans]) if found else None

    def _first_throw(self, throw: Position, earlier: Log) -> _Spans:
        """Returns the spans of the graded throw. The side effects of `earlier` are certain."""
        activity = throw.activity
        if len(self._landings) + len(self._later) > _MOST_THROWS:
            self._landings.clear()
            self._later.clear()
        you = activity.protagonist(throw.state, self._side)
        known = self._landings.setdefault(landing_of(throw), {})

        def follow(results: Results) -> _Spans:
            if results not in known:
                known[results] = self._land(throw, results, [], _Count(you))
            return known[results]

        certain = side_effects(activity, this_turn(earlier), self._side, you)
        return _mean(throw, follow) | dict.fromkeys(map(Stake, certain), _ALWAYS)

    def _land(self, throw: Position, results: Results, earlier: Log, count: _Count) -> _Spans:
        """Returns the spans of all that comes of one result of the throw."""
        self._between()
        activity = throw.activity

        def choose(path: Path) -> Sequence[Option]:
            last = path[-1]
            return () if activity.played_out(last.state, last.ask) else self._choices(last.position)

        found = []
        for path in walk_turn(land_throw(throw, results), choose):
            log, next_throw = earlier + events_of(path), path[-1].throw
            stakes = self._stakes(activity, log, count)
            if next_throw is None:
                found.append(stakes)
            elif _is_later_throw(next_throw):
                found.append(self._later_throw(next_throw, count) | stakes)
            elif count.later or any(stake.scale for stake in stakes):
                found.append(stakes)
            else:
                # A throw that has no grade yet waits on a tie-break or a second roll.
                follow = partial(self._land, next_throw, earlier=log, count=count)
                found.append(_mean(next_throw, follow))
        return _either(found)

    def _later_throw(self, throw: Position, count: _Count) -> _Spans:
        """The side effects of a throw that follows from the graded one, such as a random table.

        Each such throw that the graded one leads to directly has a budget of its own, so that its
        figures do not depend on what was asked before.
        """
        key = landing_of(throw), count.you
        if not count.later:
            if key not in self._later:
                self._later[key] = self._within_budget(throw, key, _Count(count.you))
            return self._later[key]
        return count.later[key] if key in count.later else self._within_budget(throw, key, count)

    def _within_budget(self, throw: Position, key: object, count: _Count) -> _Spans:
        def follow(results: Results) -> _Spans:
            if not count.results_left:
                return {_UNFOLLOWED: _ALWAYS}
            count.results_left -= 1
            return self._land(throw, results, [], count)

        count.later[key] = {_UNFOLLOWED: _ALWAYS}  # in case the throw leads back to itself
        spans = _mean(throw, follow).items()
        count.later[key] = {s: span for s, span in spans if not s.scale and s != _SUCCESS}
        return count.later[key]

    def _stakes(self, activity: Activity[Any, Any], log: Log, count: _Count) -> _Spans:
        """Returns the grade and the side effects that the turn's events show, each as certain."""
        stakes = list(activity.stakes(this_turn(log), self._side))
        grade = [stake for stake in stakes if stake.scale][:1]
        if grade and grade[0].label in _better_half(grade[0].scale):
            grade.append(_SUCCESS)
        effects = [stake.seen_by(count.you) for stake in stakes if not stake.scale]
        return dict.fromkeys([*grade, *effects], _ALWAYS)


def _is_later_throw(position: Position) -> bool:
    """Whether the position is a throw that only settles what an earlier one began."""
    return bool(position.dice) and not position.activity.played_out(position.state, None)


def _mean(throw: Position, follow: Callable[[Results], _Spans]) -> _Spans:
    """The spans of all the throw's results, each weighed by its chance."""
    sums: dict[Stake, list[float]] = {}
    for results, chance in throw.results():
        for stake, (low, high) in follow(results).items():
            total = sums.setdefault(stake, [0.0, 0.0])
            total[0] += chance * low
            total[1] += chance * high
    return {stake: Span(*total) for stake, total in sums.items()}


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
