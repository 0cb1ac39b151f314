"""Standing orders: answering a player's routine decisions, unless something hangs on them."""

from collections.abc import Callable, Sequence

from s3tui.engine.entries import Side
from s3tui.engine.routines import Asking, Order, Routine
from s3tui.engine.stages import Option
from s3tui.play.forecast import Forecast, Forecaster, recommended_option, unknown
from s3tui.play.position import Position
from s3tui.play.turns import TurnPath, follow_turn, options_of, start_at

_WORTH_ASKING = 0.05
"""The least that another answer must cut a peril's chance by for the player to be asked."""


def routine_at(position: Position) -> Routine | None:
    """Returns how a standing order may answer the position's decision, or None if none may."""
    return position.activity.routine(position.state, position.ask) if position.ask else None


def standing_answer(position: Position, asking: Callable[[Order], Asking]) -> list[Option]:
    """Returns the standing order's answers to a declaration. Empty if the player must choose.

    It never asks the opponent, so whether the player is asked rests on the position alone.
    """
    ask, routine = position.ask, routine_at(position)
    if ask is None or routine is None:
        return []
    if routine.order is None:
        return [recommended_option(position)]
    order, level = routine.order, asking(routine.order)
    routines: list[Routine] = []

    def choose(path: TurnPath) -> Option | None:
        here = path[-1].position
        same_actor = here.ask is not None and here.ask.actor == ask.actor
        current = routine_at(here) if same_actor else None
        if current is None or current.order != order:
            return None
        routines.append(current)
        return recommended_option(here)

    answers = options_of(follow_turn(start_at(position), choose))
    if level != "sometimes":
        return answers if level == "never" else []
    if any(each.matters for each in routines):
        return []
    perils = [peril for each in routines for peril in each.perils.items()]
    return [] if perils and _avoidable(position, ask.side, perils) else answers


def _avoidable(position: Position, side: Side, perils: Sequence[tuple[str, float]]) -> bool:
    """Whether the standing answer runs one of the `perils`, and another would lessen it."""
    standing = _lowest_chances(Forecaster(side, recommended_option)(position))
    run = [label for label, chance in perils if standing.get(label, 0) >= chance]
    best = (
        _lowest_chances(Forecaster(side, recommended_option, own=unknown)(position)) if run else {}
    )
    return any(standing[label] - best[label] >= _WORTH_ASKING for label in run)


def _lowest_chances(odds: Forecast | None) -> dict[str, float]:
    """Returns the lowest chance of each grade and effect in the forecast, by label."""
    return {label: span.low for label, span in (*odds.grades, *odds.effects)} if odds else {}
