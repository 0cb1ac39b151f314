"""Odds and intents in sentences."""

from collections.abc import Iterator
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.stages import Log
from s3tui.play.forecast import Forecast, Forecaster, Span
from s3tui.play.intents import intent_of
from s3tui.play.position import Position
from s3tui.ui.outlook import MOST_PLOTTERS, Understudy


class Seer:
    """Looks ahead in one activity, against one opponent."""

    def __init__(self, activity: Activity[Any, Any], foe: str | None) -> None:
        self.activity = activity
        self.foe = Understudy(activity, foe)
        self._forecast = Forecaster("heroes", self.foe)

    def odds(self, end: Position, earlier: Log, full: bool) -> str:
        """Of the throw that follows. In full, it has every grade and what the figures rest on."""
        odds = self._forecast(end, earlier)
        if odds is None or not odds.grades:
            return ""
        chances = [(odds.passing[-1] + " or better" * bool(odds.passing[1:]), odds.success)]
        if full:
            chances = chances * bool(odds.passing[1:]) + list(odds.grades)
        chances += [(label, span) for label, span in odds.effects if span.high]
        told = ", ".join(f"{label} {_spoken(span)}" for label, span in chances)
        return f"{told}.{self._footing(odds) * full}"

    def _footing(self, odds: Forecast) -> str:
        if not odds.complete:
            return " A range, since too many random tables follow."
        if not odds.exact:
            return f" A range, since the reply is {'unknown' if self.foe.stranger else 'random'}."
        return f" Their reply: {', '.join(odds.reply)}." * bool(odds.reply)

    def intents(self, position: Position) -> Iterator[str]:
        for first, *rest in self.activity.plotters(position.state)[:MOST_PLOTTERS]:
            intent = intent_of(position, first, self.foe)
            who = self.activity.cast[first][0] + f" and {len(rest)} alike" * bool(rest)
            threat = f" ({intent.threat})" * bool(intent.threat)
            yield f"Intent of {who}{', at a guess' * (not intent.sure)}: {intent.deed}{threat}."


def _spoken(span: Span) -> str:
    return str(span).replace("–", " to ")
