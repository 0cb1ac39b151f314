"""Standing orders: answering a player's routine decisions, unless something hangs on them."""

from collections.abc import Callable, Sequence

from s3tui.engine.entries import Side
from s3tui.engine.routines import Asking, Order, Routine
from s3tui.engine.stages import Option
from s3tui.play.forecast import Forecast, Forecaster, recommended_option, unknown
from s3tui.play.position import Position
from s3tui.play.turns import Path, follow_turn, options_of, start_at

_WORTH_ASKING = 0.05


def routine_at(position: Position) -> Routine | None:
    return position.activity.routine(position.state, position.ask) if position.ask else None


def standing_answer(position: Position, asking: Callable[[Order], Asking]) -> list[Option]:
    """The answers to this decision and the rest of its declaration. Empty if the player must say.

    It never asks the opponent, so whether the player is asked rests on the position alone.
    """
    ask, routine = position.ask, routine_at(position)
    if ask is None or routine is None:
        return []
    if routine.order is None:
        return [recommended_option(position)]
    order, level = routine.order, asking(routine.order)
    routines: list[Routine] = []

    def choose(path: Path) -> Option | None:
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
    """Whether the standing answer runs one of those risks, and another would lessen it."""
    plain = _least(Forecaster(side, recommended_option)(position))
    run = [label for label, chance in perils if plain.get(label, 0) >= chance]
    best = _least(Forecaster(side, recommended_option, own=unknown)(position)) if run else {}
    return any(plain[label] - best[label] >= _WORTH_ASKING for label in run)


def _least(odds: Forecast | None) -> dict[str, float]:
    return {label: span.low for label, span in (*odds.grades, *odds.effects)} if odds else {}
