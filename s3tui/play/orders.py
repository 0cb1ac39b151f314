"""Standing orders: answering a player's routine decisions, unless something hangs on them."""

from collections.abc import Callable

from s3tui.engine.routines import Asking, Order, Routine
from s3tui.engine.stages import Log, Option
from s3tui.play.forecast import Forecaster, sensibly, turned
from s3tui.play.position import Position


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
    if perils and (odds := Forecaster(ask.side, sensibly)(start)):
        chances = {label: span.high for label, span in (*odds.grades, *odds.effects)}
        if any(chances.get(label, 0) >= least for label, least in perils):
            return []
    return path
