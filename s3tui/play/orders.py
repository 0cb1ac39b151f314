"""Standing orders: answering a player's routine decisions, unless something hangs on them."""

from collections.abc import Callable, Sequence

from s3tui.engine.entries import Side
from s3tui.engine.routines import Asking, Order, Routine
from s3tui.engine.stages import Log, Option
from s3tui.play.forecast import Forecast, Forecaster, sensibly, turned, unknown
from s3tui.play.position import Position

_WORTH_ASKING = 0.05


def routine_at(position: Position) -> Routine | None:
    return position.activity.routine(position.state, position.ask) if position.ask else None


def standing_answer(position: Position, asking: Callable[[Order], Asking]) -> list[Option]:
    """The answers to this decision and the rest of its declaration. Empty if the player must say.

    It never asks the opponent, so whether the player is asked rests on the position alone.
    """
    start, ask, routine = position, position.ask, routine_at(position)
    if ask is None or routine is None:
        return []
    if routine.order is None:
        return [sensibly(position)]
    order, level = routine.order, asking(routine.order)
    path: list[Option] = []
    steps: list[Routine] = []
    log: Log = []
    while routine and routine.order == order:
        steps.append(routine)
        path.append(sensibly(position))
        position = position.after(path[-1], log)
        going_on = position.ask and position.ask.actor == ask.actor and not turned(log)
        routine = routine_at(position) if going_on else None
    if level != "sometimes":
        return path if level == "never" else []
    if any(step.matters for step in steps):
        return []
    perils = [peril for step in steps for peril in step.perils.items()]
    return [] if perils and _avoidable(start, ask.side, perils) else path


def _avoidable(position: Position, side: Side, perils: Sequence[tuple[str, float]]) -> bool:
    """Whether the standing answer runs one of those risks, and another would lessen it."""
    plain = _least(Forecaster(side, sensibly)(position))
    run = [label for label, chance in perils if plain.get(label, 0) >= chance]
    best = _least(Forecaster(side, sensibly, own=unknown)(position)) if run else {}
    return any(plain[label] - best[label] >= _WORTH_ASKING for label in run)


def _least(odds: Forecast | None) -> dict[str, float]:
    return {label: span.low for label, span in (*odds.grades, *odds.effects)} if odds else {}
