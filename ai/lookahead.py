"""What policies are offered for choosing well in any activity: instinct, and look-ahead."""

from s3tui.analysis.judge import best_of
from s3tui.engine.chances import add_up
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position
from s3tui.play.preview import preview
from s3tui.systems.s3.temperament import Temperament

from .guides import guide_for
from .judges import Judges
from .search import Search


def instinct(position: Position, temperament: Temperament | None = None) -> Option:
    """The option that rules of thumb like best. It does not search, so it is quick.

    Without a temperament, each fighter follows the one that the pack gives.
    """
    ask = _ask(position)
    if guide := guide_for(position.activity):
        appeal = guide.appeal(position, temperament)
    elif ask.kind == position.activity.wager:
        appeal = {option: _success(position, option) for option in reversed(ask.options)}
    else:
        return ask.options[ask.default]
    return max(appeal, key=appeal.__getitem__)


class Lookahead:
    """Weighs options by looking ahead over the rules. It never sees the coins to come.

    An `effort` of 1 follows the two likeliest options through one exchange, and more looks wider
    and further. With `solving`, a position that is small enough is solved exactly.
    """

    def __init__(self, effort: int = 1, solving: bool = False) -> None:
        self._judges = Judges(effort, solving)

    def best(self, position: Position) -> Option:
        """For the side that is to choose."""
        ask, judge = _ask(position), self._judges.of(position)
        if isinstance(judge, Search) and len(options := judge.candidates(position)) == 1:
            return options[0]
        return best_of(ask, judge.scores(position))

    def value(self, position: Position) -> float:
        """The heroes' chance to win, with a draw as a half."""
        return self._judges.of(position).value(position)


def _ask(position: Position) -> Ask:
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    return position.ask


def _success(position: Position, option: Option) -> float:
    """The chance of the better half of the next throw's grades."""
    odds = preview(position.after(option), _ask(position).side)
    grades = [chance for _, chance in odds.grades] if odds else []
    return add_up(grades[: max(1, len(grades) // 2)])
