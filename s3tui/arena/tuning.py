"""Finding the value whose score comes nearest to an aim.

A score need not rise steadily with a value: more wounds mean more Adrenaline. So each pass sweeps
a grid on the same seeds, and the next looks closer, where bisection could walk off the wrong way.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise
from math import floor, log10

from msgspec import Struct
from msgspec.structs import replace

from s3tui.arena.answers import Interval, best_estimate, overall
from s3tui.arena.plan import Plan
from s3tui.arena.request import Request, TuningRange
from s3tui.arena.run import ArenaRun
from s3tui.play.seeds import derive, fresh_seed

STEPS = 4
"""The number of gaps between the values that each pass tries."""
FRACTIONAL_PASSES = 3


class TriedValue(Struct, frozen=True):
    """One value that the search tried, with its score."""

    value: float
    score: float
    ci95: Interval
    forfeits: int


class Tuned(Struct, frozen=True, kw_only=True):
    """The value that a search chose, with its score and all the values tried.

    The score is from fresh seeds, since the best of several trials tends to be too good.
    """

    key: str
    value: float
    score: float
    ci95: Interval
    aim: float
    reached: bool
    """The aim lies within the interval."""
    tried: list[TriedValue]


def tune(request: Request, play: Callable[[Plan, bool], ArenaRun]) -> tuple[ArenaRun, Tuned | None]:
    """Searches for the value that scores nearest to the aim, and confirms it in a last run.

    Returns that run and the answer, or an interrupted run and None. `play` is told whether a run is
    the confirming one, which has the request's own seed so that `--set` repeats it.
    """
    span, aim = request.tune, request.aim
    assert span and aim is not None
    seed = fresh_seed() if request.seed is None else request.seed

    def plan(values: list[float], seed: int, balance: bool = False) -> Plan:
        """The request's plan, with the tuned key swept over these values."""
        settings = [*request.settings, (span.key, list(map(str, values)))]
        changes = {"settings": settings, "seed": seed, "balance": balance}
        return replace(request, tune=None, aim=None, **changes).plan()

    tried: dict[float, TriedValue] = {}
    values, passes = _grid(span, span.low, span.high), 0
    while values and (isinstance(span.low, int) or passes < FRACTIONAL_PASSES):
        run = play(plan(values, derive(seed, "tune")), False)
        if not run.finished:
            return run, None
        for value, found in zip(values, overall(run), strict=True):
            tried[value] = TriedValue(value, *best_estimate(found), found.forfeits)
        values, passes = _next_values(span, tried, aim), passes + 1
    trials = [tried[value] for value in sorted(tried)]
    best = min(trials, key=lambda trial: abs(trial.score - aim)).value
    run = play(plan([best], seed, request.balance), True)
    if not run.finished:
        return run, None
    (found,) = overall(run)
    score, (low, high) = best_estimate(found)
    return run, Tuned(
        key=span.key,
        value=best,
        score=score,
        ci95=(low, high),
        aim=aim,
        reached=low <= aim <= high,
        tried=trials,
    )


def _next_values(span: TuningRange, tried: Mapping[float, TriedValue], aim: float) -> list[float]:
    """The values to try next: where the score crosses the aim, or else around the nearest."""
    values = sorted(tried)
    miss = {value: tried[value].score - aim for value in values}
    crossings = [pair for pair in pairwise(values) if miss[pair[0]] * miss[pair[1]] < 0]
    if crossings:
        low, high = min(crossings, key=lambda pair: min(abs(miss[end]) for end in pair))
    else:
        at = values.index(min(values, key=lambda value: abs(miss[value])))
        low, high = values[max(0, at - 1)], values[min(at + 1, len(values) - 1)]
    return [value for value in _grid(span, low, high) if value not in tried]


def _grid(span: TuningRange, low: float, high: float) -> list[float]:
    """Evenly spaced values from `low` to `high`, rounded to suit the span."""
    digits = None if isinstance(span.low, int) else 3 - floor(log10(span.high - span.low))
    inner = (round(low + (high - low) * step / STEPS, digits) for step in range(1, STEPS))
    return sorted({low, high, *inner})
