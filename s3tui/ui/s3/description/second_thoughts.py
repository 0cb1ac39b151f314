"""What the coach would change in a finished run: in its last fight, and on its road."""

from collections.abc import Iterator

from s3tui.analysis.judge import best_of, coach_judges
from s3tui.analysis.review import Review, reviews
from s3tui.engine.text import counted
from s3tui.play.game import Game
from s3tui.play.labels import brief
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.ui.review_words import in_round

_ROAD_DECISIONS = {
    "road": "After",
    "reward": "At",
    "market": "At",
    "lesson": "At",
    "choice": "At",
}
"""The kinds of decision that are weighed, and the word that goes before the stop's name."""
_LEAST_ON_ROAD = 0.03
"""The rule of thumb is rough, so a smaller difference than this means nothing."""
_LEAST_IN_FIGHT = 0.02
_MOST_NOTES = 3


class SecondThoughts:
    """The heroes' costliest decisions. It may be read while another thread fills it in."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._fight: Review | None = next(reversed(reviews(game)), None)
        self._road: list[str] | None = None
        self.done = False

    def work(self) -> Iterator[None]:
        """Weighs the road, and then the last fight. It yields often, so that it can be stopped."""
        costliest = sorted(self._road_slips(), reverse=True)[:_MOST_NOTES]
        self._road = [note for _, note in costliest]
        yield
        if self._fight:
            yield from self._fight.find_slips()
        self.done = True

    def sections(self) -> list[tuple[str, list[str]]]:
        """Returns the notes so far, under headings that say how far to trust them."""
        sections = []
        if fight := self._fight:
            slips = [slip for slip in fight.slips if -slip.change >= _LEAST_IN_FIGHT]
            about = "" if fight.exact else "about "
            notes = [
                f"{in_round(slip.round)}“{slip.briefs[1]}” rather than “{slip.briefs[0]}”, "
                f"worth {about}{counted(-slip.points, 'point')}."
                for slip in slips[:_MOST_NOTES]
            ]
            if not self.done:
                notes.append("Thinking…")
            heading = "Last encounter, in points of your chance to win"
            sections.append((heading, notes or ["No decision that it can measure cost much."]))
        if self._road is not None:
            heading = "The road, by rule of thumb and not measured"
            sections.append((heading, self._road or ["It would have chosen much as you did."]))
        return sections

    def _road_slips(self) -> Iterator[tuple[float, str]]:
        """Yields the cost of each choice between fights that the coach disputes, and a note."""
        judges = coach_judges()
        for entry in self._game.history:
            position, chosen = entry.before, entry.option
            if not (position and position.ask and chosen in position.ask.options):
                continue
            route, ask = position.activity, position.ask
            if not isinstance(route, CampaignActivity) or ask.kind not in _ROAD_DECISIONS:
                continue
            scores = judges(position).scores(position, chosen)
            best = best_of(ask, scores)
            if (cost := scores[best] - scores[chosen]) >= _LEAST_ON_ROAD:
                where = "At the start"
                if position.state.seen:
                    where = f"{_ROAD_DECISIONS[ask.kind]} {route.stop(position.state).name}"
                better, taken = (brief(position, one).partition(" → ")[0] for one in (best, chosen))
                yield cost, f"{where}: “{better}” rather than “{taken}”."
