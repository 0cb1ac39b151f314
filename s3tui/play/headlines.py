"""Which of a throw's grades the odds show, and the line that sums up the good ones."""

from collections.abc import Collection
from math import fsum
from typing import Any, NamedTuple

from s3tui.engine.presenter import Presenter
from s3tui.play.forecast import Forecast, Span


class Headline(NamedTuple):
    """How the grades of one scale are put to a player."""

    label: str
    passing: tuple[str, ...]
    """The grades that the label stands for."""
    shown: tuple[str, ...]
    """All the grades to show, best first."""

    def chance(self, odds: Forecast) -> Span:
        """Returns the chance of any of the passing grades."""
        if self.passing == odds.passing:
            return odds.success
        spans = (span for label, span in odds.grades if label in self.passing)
        return Span(*(min(1.0, fsum(bounds)) for bounds in zip(*spans, strict=True)))


def headline_of(presenter: Presenter[Any, Any], alike: Collection[Forecast]) -> Headline:
    """Returns the headline for forecasts that share a scale."""
    first = next(iter(alike))
    shown = tuple(label for label, _ in first.grades)
    named = (grades for grades in presenter.headlines if shown[: len(grades)] == grades)
    passing = next(named, first.passing)
    label = presenter.headlines.get(passing, f"{passing[-1]} or better")
    if presenter.hides_impossible_grades:
        possible = {shown[0]} | {one for odds in alike for one, span in odds.grades if span.high}
        shown = tuple(one for one in shown if one in possible)
        passing = tuple(one for one in passing if one in possible)
    return Headline(label if passing[1:] else passing[0], passing, shown)
