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
from s3tui.engine.events import Event, this_turn
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import percent
from s3tui.play.position import Position, Results, landing_of
from s3tui.play.turns import TurnPath, events_of, land_throw, start_at, walk_turn

Chooser = Callable[[Position], Option | None]
"""Predicts the option that will be chosen at a position, or gives None if it might be any."""


class Span(NamedTuple):
    """The least and the most that a chance can be."""

    low: float
    high: float

    def __str__(self) -> str:
        low, high = percent(self.low), percent(self.high)
        return high if low == high else f"{low.removesuffix('%')}–{high.replace('>99', '99+')}"


class Forecast(Struct, frozen=True):
    """The chances of a throw's grades and side effects, as one side sees them."""

    grades: tuple[tuple[str, Span], ...]
    """The chance of each grade, best first. Empty if the other side will avoid the throw."""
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
        """Whether every chance is a single figure rather than a range."""
        return self.complete and all(isclose(*span) for _, span in (*self.grades, *self.effects))

    @property
    def passing(self) -> tuple[str, ...]:
        """The grades that count toward `success`."""
        return better_half([label for label, _ in self.grades])


_MOST_THROWS = 500
"""The most throws whose results a forecaster remembers."""
MOST_LATER_RESULTS = 1000
"""How many results of later throws, such as random tables, are followed from one result."""
NEVER = Span(0.0, 0.0)
_ALWAYS = Span(1.0, 1.0)
_SUCCESS = Stake("")
_UNFOLLOWED = Stake("", who=-1)
"""Stands for whatever comes of the later throws that were not followed."""
_Spans = dict[Stake, Span]


def default_option(position: Position) -> Option:
    """Returns the option that the rules mark as the default at the position."""
    assert position.ask
    return position.ask.options[position.ask.default]


def recommended_option(position: Position) -> Option:
    """Returns the default option, unless the rules know of a clearly better one."""
    assert position.ask
    return position.activity.recommended_option(position.state, position.ask)


def unknown(position: Position) -> None:
    """A `Chooser` that can never tell, so that every legal option is allowed for."""


def leads_on(activity: Activity[Any, Any], choices: Sequence[Option]) -> bool:
    """Whether a throw after these choices is the chooser's. It is not if they let a foe pass."""
    return not choices or choices[-1].verb not in activity.passing_verbs


def side_effects(
    activity: Activity[Any, Any], events: Sequence[Event], side: Side, you: int | None
) -> list[str]:
    """Returns the labels of what the events bring about, as the fighter `you` reads them."""
    stakes = activity.presenter.stakes(events, side)
    return [stake.seen_by(you).label for stake in stakes if not stake.scale]


class _Budget:
    """The budget and the memory for following one result of a throw."""

    def __init__(self, you: int | None) -> None:
        self.you = you
        self.results_left = MOST_LATER_RESULTS
        self.later: dict[object, _Spans] = {}
        """The side effects of each later throw that has been met. Empty before the first."""


class Forecaster:
    """Works out the odds of throws for one side. Throws that differ only in coins share work.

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
        """Returns the odds of the turn's next throw, or None if it has no more throws.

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
        """Returns the option that the deciding side will take, or all if that is unknown."""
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

        def lets_pass(path: TurnPath) -> bool:
            last = path[-1].choice
            if last is None or last.ask.side == self._side:
                return False
            return last.option.verb in activity.passing_verbs

        def choose(path: TurnPath) -> Sequence[Option]:
            nonlocal certain
            if lets_pass(path):
                return ()
            position, ask = path[-1].position, path[-1].ask
            assert ask
            options = self._choices(position)
            certain = certain and len(options) == 1
            if (
                certain
                and ask.side != self._side
                and options[0].verb not in activity.presenter.implied_verbs
            ):
                reply.append(activity.presenter.label(position.state, ask, options[0]))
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
        you = activity.presenter.protagonist(throw.state, self._side)
        known = self._landings.setdefault(landing_of(throw), {})

        def follow(results: Results) -> _Spans:
            if results not in known:
                known[results] = self._land(throw, results, [], _Budget(you))
            return known[results]

        certain = side_effects(activity, this_turn(earlier), self._side, you)
        return _mean(throw, follow) | dict.fromkeys(map(Stake, certain), _ALWAYS)

    def _land(self, throw: Position, results: Results, earlier: Log, budget: _Budget) -> _Spans:
        """Returns the spans of all that comes of one result of the throw."""
        self._between()
        activity = throw.activity

        def choose(path: TurnPath) -> Sequence[Option]:
            last = path[-1]
            return (
                ()
                if activity.throw_is_settled(last.state, last.ask)
                else self._choices(last.position)
            )

        found = []
        for path in walk_turn(land_throw(throw, results), choose):
            log, next_throw = earlier + events_of(path), path[-1].throw
            stakes = self._stakes(activity, log, budget)
            if next_throw is None:
                found.append(stakes)
            elif _is_later_throw(next_throw):
                found.append(self._later_throw(next_throw, budget) | stakes)
            elif budget.later or any(stake.scale for stake in stakes):
                found.append(stakes)
            else:
                # A throw that has no grade yet waits on a tie-break or a second roll.
                follow = partial(self._land, next_throw, earlier=log, budget=budget)
                found.append(_mean(next_throw, follow))
        return _either(found)

    def _later_throw(self, throw: Position, budget: _Budget) -> _Spans:
        """Returns the side effects of a throw that follows the graded one, such as a table.

        Each such throw that the graded one leads to directly has a budget of its own, so that its
        figures do not depend on what was asked before.
        """
        key = landing_of(throw), budget.you
        if not budget.later:
            if key not in self._later:
                self._later[key] = self._within_budget(throw, key, _Budget(budget.you))
            return self._later[key]
        return budget.later[key] if key in budget.later else self._within_budget(throw, key, budget)

    def _within_budget(self, throw: Position, key: object, budget: _Budget) -> _Spans:
        """Returns a later throw's side effects, for as many results as `budget` allows."""

        def follow(results: Results) -> _Spans:
            if not budget.results_left:
                return {_UNFOLLOWED: _ALWAYS}
            budget.results_left -= 1
            return self._land(throw, results, [], budget)

        budget.later[key] = {_UNFOLLOWED: _ALWAYS}  # in case the throw leads back to itself
        spans = _mean(throw, follow).items()
        budget.later[key] = {s: span for s, span in spans if not s.scale and s != _SUCCESS}
        return budget.later[key]

    def _stakes(self, activity: Activity[Any, Any], log: Log, budget: _Budget) -> _Spans:
        """Returns the grade and the side effects that the turn's events show, each as certain."""
        stakes = list(activity.presenter.stakes(this_turn(log), self._side))
        grade = [stake for stake in stakes if stake.scale][:1]
        if grade and grade[0].label in better_half(grade[0].scale):
            grade.append(_SUCCESS)
        effects = [stake.seen_by(budget.you) for stake in stakes if not stake.scale]
        return dict.fromkeys([*grade, *effects], _ALWAYS)


def _is_later_throw(position: Position) -> bool:
    """Whether the position is a throw that only settles what an earlier one began."""
    return bool(position.dice) and not position.activity.throw_is_settled(position.state, None)


def _mean(throw: Position, follow: Callable[[Results], _Spans]) -> _Spans:
    """Returns the average of the spans of the throw's results, weighted by their chances."""
    sums: dict[Stake, list[float]] = {}
    for results, chance in throw.results():
        for stake, (low, high) in follow(results).items():
            total = sums.setdefault(stake, [0.0, 0.0])
            total[0] += chance * low
            total[1] += chance * high
    return {stake: Span(*total) for stake, total in sums.items()}


def better_half(scale: Sequence[str]) -> tuple[str, ...]:
    """Returns the grades that count as a success, from a scale with the best first."""
    return tuple(scale[: max(1, len(scale) // 2)])


def _either(found: Sequence[_Spans]) -> _Spans:
    """Returns spans that are wide enough to cover each of the alternatives."""
    if len(found) == 1:
        return found[0]
    stakes = dict.fromkeys(stake for spans in found for stake in spans)
    return {stake: _widest(spans.get(stake, NEVER) for spans in found) for stake in stakes}


def _widest(spans: Iterable[Span]) -> Span:
    """Returns the smallest span that contains all of these."""
    lows, highs = zip(*spans, strict=True)
    return Span(min(lows), max(highs))
