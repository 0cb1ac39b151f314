"""What policies are offered for choosing well in any activity: instinct, estimates and search."""

from s3tui.analysis.judge import Judge, best_of
from s3tui.engine.chances import add_up
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position, TurnEnd, recalled
from s3tui.play.preview import preview
from s3tui.systems.s3.temperament import Temperament

from .evaluators import evaluator_for
from .judges import estimating_judge, judge_for_play
from .search import Search
from .solving import solver_for_play


def instinct(position: Position, temperament: Temperament | None = None) -> Option:
    """Returns the option that looks best without any search, so it is quick.

    Without a temperament, each fighter follows the one that the pack gives.
    """
    return recalled(position, temperament, _instinct)


def estimate(position: Position) -> float:
    """Returns the heroes' chance to win, with a draw as a half, at the least cost."""
    if position.outcome:
        return position.outcome.score
    activity, ask = position.activity, position.ask
    evaluator = evaluator_for(activity)
    if evaluator and ask and ask.kind == activity.actor_decision:
        return evaluator.values([TurnEnd(position.phase, position.state)])[0]
    return estimating_judge(activity, 1).value(position)


class Lookahead:
    """Weighs options by looking ahead over the rules. It never sees the coins to come.

    An `effort` of 1 follows the two likeliest options to the end of the turn. More looks wider
    and further, and 10 or more first spends a few seconds on learning each new fight. With
    `solving`, a position that is small enough is solved exactly.
    """

    def __init__(self, effort: int = 1, solving: bool = False) -> None:
        self._effort, self._solving = max(1, effort), solving

    def best(self, position: Position) -> Option:
        """Returns the best option for the side that is to choose."""
        return recalled(position, (self._effort, self._solving), lambda at, _: self._best(at))

    def value(self, position: Position) -> float:
        """Returns the heroes' chance to win, with a draw as a half."""
        judge = self._judge(position)
        return judge.deep_value(position) if isinstance(judge, Search) else judge.value(position)

    def _best(self, position: Position) -> Option:
        """Does the work of `best`."""
        ask, judge = _asked(position), self._judge(position)
        if isinstance(judge, Search):
            return judge.best(position)
        return best_of(ask, judge.scores(position))

    def _judge(self, position: Position) -> Judge:
        """Returns the judge of the position."""
        solver = solver_for_play(position) if self._solving else None
        return solver or judge_for_play(position.activity, self._effort)


def _instinct(position: Position, temperament: Temperament | None) -> Option:
    """Does the work of `instinct`. With no evaluator, it departs from defaults only in wagers."""
    ask = _asked(position)
    if evaluator := evaluator_for(position.activity):
        priors = evaluator.priors(position, temperament)
        return ask.options[priors.index(max(priors))]
    if ask.kind == position.activity.wager:
        return max(reversed(ask.options), key=lambda option: _success(position, option))
    return ask.options[ask.default]


def _success(position: Position, option: Option) -> float:
    """Returns the chance of the better half of the next throw's grades."""
    odds = preview(position.after(option), _asked(position).side)
    grades = [chance for _, chance in odds.grades] if odds else []
    return add_up(grades[: max(1, len(grades) // 2)])


def _asked(position: Position) -> Ask:
    """Returns the position's decision, or raises `OutOfPhase`."""
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    return position.ask
