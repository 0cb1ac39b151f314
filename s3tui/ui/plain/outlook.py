"""Odds in sentences, and the opponents' intents."""

from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.stages import Log
from s3tui.play.forecast import Forecast, Forecaster, Span
from s3tui.play.headlines import headline_of
from s3tui.play.intents import Intent
from s3tui.play.position import Position
from s3tui.ui.outlook import Understudy
from s3tui.ui.reader import reader_for


class OutlookReader:
    """Puts one side's odds into words and finds its enemies' intents, against one opponent."""

    def __init__(
        self, activity: Activity[Any, Any], foe: str | None, side: Side = "heroes"
    ) -> None:
        self.side = side
        self.activity = activity
        self.foe = Understudy(activity, foe)
        self._forecast = Forecaster(side, self.foe)

    def odds(self, end: Position, earlier: Log, full: bool) -> str:
        """The odds of the throw that follows `end`, or nothing if there is no such throw.

        `earlier` has the events on the way to `end`. With `full`, every grade is given, and so is
        what the figures assume.
        """
        odds = self._forecast(end, earlier)
        if odds is None or not odds.grades:
            return ""
        presenter = self.activity.presenter
        headline = headline_of(presenter, [odds])
        is_listed = full and not headline.passing[1:]
        chances = [] if is_listed else [(headline.label, headline.chance(odds))]
        if full:
            chances += [(label, span) for label, span in odds.grades if label in headline.shown]
        chances += [(label, span) for label, span in odds.effects if span.high]
        listed = ", ".join(f"{label} {_range_in_words(span)}" for label, span in chances)
        listed = presenter.worded_for(listed, self.side)
        return f"{listed}.{self._assumptions(odds)}" if full else f"{listed}."

    def _assumptions(self, odds: Forecast) -> str:
        """Why the odds are a range, or else the reply that they assume. It follows a sentence."""
        if not odds.complete:
            return " A range, since too many random tables follow."
        if not odds.exact:
            return f" A range, since {self.foe.why_a_range}."
        return f" Their reply: {', '.join(odds.reply)}." if odds.reply else ""

    def intents(self, position: Position) -> dict[int, Intent]:
        """What one of each group of opponents would do if it acted now, by fighter."""
        firsts = (group[0] for group in self.foe.groups_with_intents(position))
        return {who: reader_for(position).intent(who, self.foe) for who in firsts}


def _range_in_words(span: Span) -> str:
    """Returns the span as text, with "to" in place of its dash."""
    return str(span).replace("–", " to ")
