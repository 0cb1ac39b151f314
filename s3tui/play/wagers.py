"""The few wagers that are worth offering a player, out of every number of coins."""

from typing import Any, NamedTuple

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side
from s3tui.engine.stages import Ask, Option
from s3tui.play.forecast import Chooser, default_option, recommended_option
from s3tui.play.position import Graph, Position, cancelled_by
from s3tui.play.prospects import Prospect, Prospector

STEADY, BOLD, ALL_IN = "Steady", "Bold", "All in"
MOST_BOLD_COINS = 3
REAL_DIFFERENCE = 0.1
"""Two wagers are alike unless one of their chances differs by this much."""
_ROUNDING = 1e-9


class Wager(NamedTuple):
    """A number of coins that is offered by name."""

    name: str
    option: Option
    in_hand: bool
    """Whether this is the wager that the player starts on."""


def wagers_at(position: Position) -> tuple[Wager, ...]:
    """Returns one to three wagers, the most coins first, or none if no named wager is asked for.

    They rest on the position alone: a rival who declares later is taken to answer well.
    """
    activity, ask = position.activity, position.ask
    if ask is None or ask.kind != activity.wager or not activity.presenter.names_wagers:
        return ()
    return _wagers(activity, position.phase, position.state, ask)


def wager_name(ask: Ask, option: Option) -> str:
    """Returns the name of the group that a number of coins belongs to."""
    if option == ask.options[-1] or option.count > MOST_BOLD_COINS:
        return STEADY
    return ALL_IN if option.count == 1 else BOLD


@owned_cache(maxsize=512)
def _wagers(activity: Activity[Any, Any], phase: str, state: Any, ask: Ask) -> tuple[Wager, ...]:
    """Returns the best wager of all, and the best of each other name that is a real alternative."""
    position = Position(Graph(activity), phase, state, ask)
    fitting = [option for option in ask.options if not cancelled_by(position, option)]
    prospector = wary_prospector(ask.side)
    prospects = {each: prospector.of_option(position, each) for each in fitting or ask.options}
    # Rounding lets the steadier of two equal wagers come first.
    ranked = sorted(prospects, key=lambda each: (-round(prospects[each].worth, 9), -each.count))
    kept: dict[str, Option] = {}
    for option in ranked:
        name = wager_name(ask, option)
        rivals = (prospects[other] for other in kept.values())
        if name not in kept and all(_is_alternative(prospects[option], each) for each in rivals):
            kept[name] = option
    wagers = (Wager(name, option, option == ranked[0]) for name, option in kept.items())
    return tuple(sorted(wagers, key=lambda wager: -wager.option.count))


def wary_prospector(side: Side, own: Chooser = recommended_option) -> Prospector:
    """Returns a prospector that expects the other side to throw the coins that suit it best.

    Each side also takes the better of two ways to follow up a throw, such as pressing or not.
    """

    def choose(position: Position) -> Option | None:
        activity, ask = position.activity, position.ask
        assert ask
        if ask.kind in activity.presenter.list_decisions and len(ask.options) == 2:
            weighed = list(ask.options)
        elif ask.side == side:
            return own(position)
        elif ask.kind == activity.wager:
            weighed = list(dict.fromkeys([ask.options[-1], *ask.options[:MOST_BOLD_COINS]]))
        else:
            return default_option(position)
        pick = max if ask.side == side else min
        return pick(weighed, key=lambda option: prospector.of_option(position, option).worth)

    prospector = Prospector(side, choose, choose)
    return prospector


def _is_alternative(prospect: Prospect, better: Prospect) -> bool:
    """Whether a prospect really differs from a better one, and beats it in some respect."""
    gains = (
        prospect.success - better.success,
        prospect.best - better.best,
        prospect.fells - better.fells,
        better.worst - prospect.worst,
        better.falls - prospect.falls,
    )
    return max(gains) > _ROUNDING and max(map(abs, gains)) >= REAL_DIFFERENCE
