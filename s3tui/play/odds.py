"""A forecast in the form that a policy is given."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from msgspec import Struct

from s3tui.engine.stages import Log, Option
from s3tui.play.forecast import Forecast, Forecaster, leads_on, turned
from s3tui.play.position import Graph, Position

_graph = lru_cache(maxsize=8)(Graph)
GRADES = ("critical_success", "success", "partial_failure", "critical_failure")


class Odds(Struct, frozen=True, kw_only=True):
    """The chances of a throw, seen from the side that decides."""

    grades: Mapping[str, float]
    """Always `critical_success`, `success`, `partial_failure` and `critical_failure`."""
    effects: Mapping[str, float]
    """What may follow, by the screen's words, such as `foe falls`. What cannot is left out."""
    reply: tuple[str, ...]
    """The labels of the other side's choices before the throw."""
    exact: bool
    """False if the reply cannot be told. Each chance above is then the least that it could be."""
    shown: Mapping[str, tuple[float, float]]
    """The least and the most chance of each grade and effect, by the screen's words."""


def odds_of(position: Position, option: Option, forecaster: Forecaster) -> Odds | None:
    log: Log = []
    # Looking ahead need not go through the machine, as the game's own steps do.
    start = Position(_graph(position.activity), position.phase, position.state, position.ask)
    after = start.after(option, log)
    if turned(log) or not leads_on(position.activity, [option]):
        return None
    forecast = forecaster(after)
    if forecast is None or not forecast.grades:
        return None
    return Odds(
        grades=MappingProxyType(_graded(forecast)),
        effects=MappingProxyType({label: span.low for label, span in forecast.effects}),
        reply=forecast.reply,
        exact=forecast.exact,
        shown=MappingProxyType(dict(forecast.grades + forecast.effects)),
    )


def _graded(forecast: Forecast) -> dict[str, float]:
    """The end of each half of the scale is critical, if that half has more than one grade."""
    chances = [span.low for _, span in forecast.grades]
    good, bad = chances[: len(forecast.passing)], chances[len(forecast.passing) :]
    best, worst = good.pop(0) if good[1:] else 0.0, bad.pop() if bad[1:] else 0.0
    return dict(zip(GRADES, (best, sum(good), sum(bad), worst), strict=True))
