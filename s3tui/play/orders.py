"""Standing orders: answering a player's routine decisions, unless something hangs on them."""

from collections.abc import Callable, Sequence

from s3tui.engine.entries import Side
from s3tui.engine.events import Turn
from s3tui.engine.routines import Asking, Order, Routine
from s3tui.engine.stages import Ask, Option
from s3tui.play.advice import starting_option
from s3tui.play.forecast import (
    Chooser,
    Forecast,
    Forecaster,
    default_option,
    recommended_option,
    unknown,
)
from s3tui.play.game import HistoryEntry
from s3tui.play.intents import intent_of
from s3tui.play.position import Position
from s3tui.play.turns import TurnPath, follow_turn, options_of, start_at, walk_turn

_WORTH_ASKING = 0.05
"""The least that another answer must cut a peril's chance by for the player to be asked."""


def routine_at(position: Position) -> Routine | None:
    """Returns how a standing order may answer the position's decision, or None if none may."""
    return position.activity.routine(position.state, position.ask) if position.ask else None


def standing_answer(
    position: Position,
    asking: Callable[[Order], Asking],
    history: Sequence[HistoryEntry] = (),
    reply: Chooser = default_option,
) -> list[Option]:
    """Returns the standing order's answers to a declaration. Empty if the player must choose.

    The `history` and the opponent's `reply` only tell whether the player saw a knockout coming.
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
        return starting_option(here)

    answers = options_of(follow_turn(start_at(position), choose))
    if level != "sometimes":
        return answers if level == "never" else []
    if any(each.matters for each in routines):
        return []
    perils = [peril for each in routines for peril in each.perils.items()]
    if perils and _avoidable(position, ask.side, perils):
        return []
    knockouts = _possible_knockouts(position, ask.side, routine)
    if knockouts and not knockouts <= _warnings(ask, routine, history, reply):
        return []
    return answers


def even_answer(position: Position, reply: Chooser) -> list[Option]:
    """Returns the player's usual choices if all ways to take the turn give the same exact odds.

    It is empty if they differ, or if the activity asks all the same.
    """
    ask = position.ask
    if ask is None or not position.activity.presenter.skips_even_turns:
        return []

    def own_options(path: TurnPath) -> Sequence[Option]:
        here = path[-1].ask
        return here.options if here and here.side == ask.side else ()

    forecaster, first = Forecaster(ask.side, reply), None
    for path in walk_turn(start_at(position), own_options):
        odds = forecaster(path[-1].position)
        if odds is None or not odds.exact:
            return []
        chances = {label: round(chance, 9) for label, chance in _lowest_chances(odds).items()}
        first = first or chances
        if chances != first:
            return []

    def usual(path: TurnPath) -> Option | None:
        return starting_option(path[-1].position) if own_options(path) else None

    return options_of(follow_turn(start_at(position), usual))


def _possible_knockouts(position: Position, side: Side, routine: Routine) -> set[str]:
    """Returns the routine's `knockouts` that the standing answer risks, whatever the enemy does."""
    odds = Forecaster(side, unknown, starting_option)(position) if routine.knockouts else None
    effects = odds.effects if odds else ()
    return {label for label, span in effects if label in routine.knockouts and span.high > 0}


def _warnings(
    ask: Ask, routine: Routine, history: Sequence[HistoryEntry], reply: Chooser
) -> set[str]:
    """Returns the stakes that this blow was shown to threaten as the player's last turn began."""
    attacker, seen = routine.announced_by, _last_turn_start(ask.side, history)
    if attacker is None or seen is None:
        return set()
    presenter = seen.activity.presenter
    if not any(attacker in group for group in presenter.foes_with_intents(seen.state, ask.side)):
        return set()
    intent = intent_of(seen, attacker, reply)
    shown = dict(intent.chances) if intent.target == ask.actor else {}
    return {label for label, word in presenter.threat_words.items() if word in shown}


def _last_turn_start(side: Side, history: Sequence[HistoryEntry]) -> Position | None:
    """Returns where the side's latest turn began, if the player was asked there."""
    answer = None
    for entry in reversed(history):
        cast = entry.after.activity.cast
        if any(type(event) is Turn and cast[event.actor][1] == side for event in entry.events):
            ask = entry.after.ask
            asked = ask and ask.side == side and answer and not answer.delegated
            return entry.after if asked else None
        if entry.before is None or entry.ruled:
            break
        answer = entry
    return None


def _avoidable(position: Position, side: Side, perils: Sequence[tuple[str, float]]) -> bool:
    """Whether the standing answer runs one of the `perils`, and another would lessen it."""
    standing = _lowest_chances(Forecaster(side, recommended_option, starting_option)(position))
    run = [label for label, chance in perils if standing.get(label, 0) >= chance]
    best = (
        _lowest_chances(Forecaster(side, recommended_option, own=unknown)(position)) if run else {}
    )
    return any(standing[label] - best[label] >= _WORTH_ASKING for label in run)


def _lowest_chances(odds: Forecast | None) -> dict[str, float]:
    """Returns the lowest chance of each grade and effect in the forecast, by label."""
    return {label: span.low for label, span in (*odds.grades, *odds.effects)} if odds else {}
