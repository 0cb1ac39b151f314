"""What policies are offered for choosing well in any activity: instinct, and look-ahead."""

from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.play.position import Position, recalled
from s3tui.play.preview import preview
from s3tui.systems.s3.temperament import Temperament

from .guides import guide_for
from .guides.guide import Guide
from .guides.haste import hasty
from .judges import MASTERLY, Judges, asked


def instinct(position: Position, temperament: Temperament | None = None) -> Option:
    """The option that rules of thumb like best. It does not search, so it is quick.

    Without a temperament, each fighter follows the one that the pack gives.
    """
    return recalled(position, temperament, _instinct)


@owned_cache()
def _quick_guide(activity: Activity[Any, Any]) -> Guide | None:
    guide = guide_for(activity)
    return hasty(guide) if guide else None


def _instinct(position: Position, temperament: Temperament | None) -> Option:
    ask = asked(position)
    if guide := _quick_guide(position.graph.activity):
        appeal = guide.appeal(position, temperament)
    elif ask.kind == position.activity.wager:
        appeal = {option: _success(position, option) for option in reversed(ask.options)}
    else:
        return ask.options[ask.default]
    return max(appeal, key=appeal.__getitem__)


class Lookahead:
    """Weighs options by looking ahead over the rules. It never sees the coins to come.

    An `effort` of 1 follows the likeliest few options through one exchange, and more looks wider
    and further. From 10 up it first studies the scenario by playing it, which takes a few seconds
    once. With `solving`, a position that is small enough is solved exactly.
    """

    def __init__(self, effort: int = 1, solving: bool = False) -> None:
        self._judges = Judges(effort, solving, studying=effort >= MASTERLY)
        self._way = effort, solving

    def best(self, position: Position) -> Option:
        """For the side that is to choose."""
        return recalled(position, self._way, lambda at, _: self._judges.best(at))

    def value(self, position: Position) -> float:
        """The heroes' chance to win, with a draw as a half."""
        return self._judges.of(position).value(position)


def _success(position: Position, option: Option) -> float:
    """The chance of the better half of the next throw's grades."""
    odds = preview(position.after(option), asked(position).side)
    grades = [chance for _, chance in odds.grades] if odds else []
    return add_up(grades[: max(1, len(grades) // 2)])
