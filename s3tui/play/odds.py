"""A forecast in the form that a policy is given."""

from collections.abc import Callable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.engine.view import View
from s3tui.play.forecast import NEVER, Forecast, Forecaster, leads_on
from s3tui.play.position import Graph, Position, as_if_now
from s3tui.play.turns import take_option

GRADES = ("critical_success", "success", "partial_failure", "critical_failure")
NO_THROW = Forecast((), (), NEVER, ())
Outcomes = tuple[tuple[float, View], ...]


class Odds:
    """The chances of an option, seen from the side that decides. All but `outcomes` are of the
    next throw. Each part is worked out when it is first read."""

    def __init__(self, forecast: Callable[[], Forecast], outcomes: Callable[[], Outcomes]) -> None:
        self._forecast_of, self._outcomes_of = forecast, outcomes

    @property
    def grades(self) -> Mapping[str, float]:
        """Always `critical_success`, `success`, `partial_failure` and `critical_failure`. Without
        a throw, each is 0."""
        return MappingProxyType(_graded(self._forecast))

    @property
    def effects(self) -> Mapping[str, float]:
        """What may follow, by the screen's words, such as `foe falls`. What cannot is left out."""
        return MappingProxyType({label: span.low for label, span in self._forecast.effects})

    @property
    def reply(self) -> tuple[str, ...]:
        """The labels of the other side's choices before the throw."""
        return self._forecast.reply

    @property
    def exact(self) -> bool:
        """False if the reply cannot be told, or too many random tables follow. Each chance above
        is then the least that it could be."""
        return self._forecast.exact

    @property
    def shown(self) -> Mapping[str, tuple[float, float]]:
        """The least and the most chance of each grade and effect, by the screen's words."""
        return MappingProxyType(dict(self._forecast.grades + self._forecast.effects))

    @property
    def outcomes(self) -> Outcomes:
        """Each way that the turn can end, as its chance and the view then, the likeliest first. A
        choice that cannot be told is taken to be the plain one."""
        return self._outcomes

    @cached_property
    def _forecast(self) -> Forecast:
        """The forecast behind these odds, worked out when it is first read."""
        return self._forecast_of()

    @cached_property
    def _outcomes(self) -> Outcomes:
        """The outcomes behind these odds, worked out when they are first read."""
        return self._outcomes_of()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Odds) and self._forecast == other._forecast

    def __repr__(self) -> str:
        return f"Odds(grades={dict(self.grades)}, effects={dict(self.effects)})"


def forecast_of(position: Position, option: Option, forecaster: Forecaster) -> Forecast:
    """Returns the odds of the throw that the option leads to in this turn, or `NO_THROW`."""
    # Looking ahead need not go through the machine, as the game's own steps do.
    start = as_if_now(position, _graph(position.activity))
    step = take_option(start, option)
    if step.turn_ended or not leads_on(position.activity, [option]):
        return NO_THROW
    return forecaster(step.position, step.events) or NO_THROW


@owned_cache()
def _graph(activity: Activity[Any, Any]) -> Graph:
    """Returns the activity's graph for looking ahead, which does not use the machine."""
    return Graph(activity)


def _graded(forecast: Forecast) -> dict[str, float]:
    """Maps a forecast onto the four `GRADES`. The last of several in a half is critical."""
    chances = [span.low for _, span in forecast.grades]
    good, bad = chances[: len(forecast.passing)], chances[len(forecast.passing) :]
    best, worst = good.pop(0) if good[1:] else 0.0, bad.pop() if bad[1:] else 0.0
    return dict(zip(GRADES, (best, add_up(good), add_up(bad), worst), strict=True))
