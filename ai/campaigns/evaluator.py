"""The evaluator of a campaign. A run is far too long to search, so it is its own judge too."""

from collections.abc import Callable, Sequence
from math import exp, sqrt

from s3tui.engine.chances import add_up, logistic
from s3tui.engine.stages import Option
from s3tui.play.position import Position, TurnEnd
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.temperament import Temperament

from . import roads, scenes
from .prices import FORTUNE, wound_costs

_PRICERS: dict[str, Callable[[Journey, RunState, Option], float]] = {
    "road": roads.road,
    "reward": roads.reward,
    "market": roads.purchase,
    "bearer": roads.bearer,
    "patient": roads.patient,
    "downtime": roads.downtime,
    "training": roads.talent,
    "lesson": roads.lesson,
    "care": roads.care,
    "choice": scenes.choice,
    "parley": scenes.parley_move,
    "price": scenes.price,
}
"""The function that gives an option's worth, for each kind of decision."""
_DEFAULT_WORTH = 0.2
"""The worth of the default option, at a decision that has no pricer."""
_CHANCE_PER_WORTH = 0.05
_LOG_ODDS_PER_WORTH = 4 * _CHANCE_PER_WORTH


class CampaignEvaluator:
    """An `Evaluator` and a `Judge` of one campaign's own decisions, but not of its fights."""

    def __init__(self, journey: Journey) -> None:
        self._journey = journey

    def priors(self, position: Position, temperament: Temperament | None) -> list[float]:
        """Returns each option's worth in log odds. Temperaments play no part on the road."""
        assert position.ask is not None
        worths = self._worths(position)
        favourite = max(worths, key=worths.__getitem__)
        worths[favourite] += 1e-9  # so that it wins a tie, in whatever order the options come
        return [_LOG_ODDS_PER_WORTH * worths[option] for option in position.ask.options]

    def values(self, leaves: Sequence[TurnEnd]) -> list[float]:
        """Returns a rough chance to win the run from each leaf."""
        return [self._chance(leaf.state) for leaf in leaves]

    def value(self, position: Position) -> float:
        """Returns a rough chance to win the run, or the score of one that is over."""
        return position.outcome.score if position.outcome else self._chance(position.state)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Returns the position's value for the best option, and less for each worse one."""
        worths, value = self._worths(position), self.value(position)
        # Training pays only in later fights, so only players who look ahead give it its worth.
        for option in worths:
            if option.verb == "rebalance":
                worths[option] = roads.training(self._journey, position.state)
        best = max(worths.values())
        return {
            option: value * exp(_CHANCE_PER_WORTH * (worth - best) / value)
            for option, worth in worths.items()
        }

    def after(self, before: Position, position: Position) -> float:
        """Returns the value of `position`, which does not depend on `before`."""
        return self.value(position)

    def margin(self, chance: float) -> float:
        """Returns a standard error as wide as that of a single run."""
        return sqrt(chance * (1 - chance))

    def _chance(self, state: RunState) -> float:
        """Returns a chance that grows with what the company has gained for each stop passed."""
        story = state.story
        gained = sum(len(hero.kit) + len(hero.improved) - len(hero.dropped) for hero in story.party)
        gained += len(self._journey.company.keepsakes(story))
        lead = gained - len(state.seen) / 2 + FORTUNE * story.fortune - add_up(wound_costs(story))
        lead -= state.alarm
        return logistic(_LOG_ODDS_PER_WORTH * lead - 0.5)

    def _worths(self, position: Position) -> dict[Option, float]:
        """Returns the worth of each option, in the order in which they should win a tie."""
        journey, ask = self._journey, position.ask
        assert ask is not None
        if ask.kind == "coins":
            most_first = reversed(ask.options)
            return {option: scenes.wager(journey, position.after(option)) for option in most_first}
        default = ask.options[ask.default]
        worths = {default: _DEFAULT_WORTH} | {o: 0.0 for o in ask.options if o != default}
        if pricer := _PRICERS.get(ask.kind):
            return {option: pricer(journey, position.state, option) for option in worths}
        return worths
