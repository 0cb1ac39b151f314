"""The options that a player is offered, and the one that they start on.

Policies see none of this: their options and their default are the rules' own.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Ask, Option
from s3tui.play.forecast import recommended_option
from s3tui.play.position import Graph, Position, as_if_now
from s3tui.play.prospects import Prospect
from s3tui.play.turns import start_in_phase
from s3tui.play.wagers import wagers_at, wary_prospector

HOPELESS = 0.05
"""A throw is hopeless if its chance of success is below this, and it gains nothing on average."""
GRAVE = 0.25
"""From this chance of felling a hero, an announced blow is answered by the starting option."""


def shown_options(position: Position) -> tuple[Option, ...]:
    """Returns the position's options, without those that another outdoes in every respect."""
    ask = position.ask
    assert ask
    outdone = position.activity.presenter.outdone(position.state, ask)
    return tuple(option for option in ask.options if option not in outdone)


def starting_option(position: Position) -> Option:
    """Returns the option that Enter takes, which rests on the position alone.

    That is the wager in hand, an answer to a grave blow, or else the recommended option. It never
    leads to a hopeless throw if anything else can be done, nor to harm that waits after the turn
    if an option that avoids it is worth as much.
    """
    assert position.ask
    return _starting_option(position.activity, position.phase, position.state, position.ask)


@owned_cache(maxsize=512)
def _starting_option(activity: Activity[Any, Any], phase: str, state: Any, ask: Ask) -> Option:
    """The cached part of `starting_option`."""
    position = Position(Graph(activity), phase, state, ask)
    for wager in wagers_at(position):
        if wager.in_hand:
            return wager.option
    shown, usual = shown_options(position), recommended_option(position)
    if usual not in shown:
        usual = shown[0]
    if activity.rehearsal(state) and len(shown) > 1:
        # An announcement throws nothing, so it is judged by the turn that it announces.
        trial = as_if_now(position, position.graph)
        prospect = cache(partial(wary_prospector(ask.side, starting_option).of_option, trial))
        return _best_hope(shown, prospect) if _hopeless(prospect(usual)) else usual
    if ask.kind not in activity.presenter.plan_decisions or activity.defending(state):
        return usual
    prospector = wary_prospector(ask.side, starting_option)
    averted = 0.0
    if threat := activity.presenter.threat(state, ask):
        blow = start_in_phase(position.graph, threat.phase, threat.state)
        if not blow.turn_ended and (coming := prospector(blow.position)).falls >= GRAVE:
            usual, averted = threat.answer, -coming.worth
    prospect = cache(partial(prospector.of_option, position))
    if _hopeless(prospect(usual)):
        usual, averted = _best_hope(shown, prospect), 0.0
    safer = {
        option: prospect(option).worth + saved
        for option, saved in activity.presenter.shelters(state, ask, usual).items()
        if option in shown and not _hopeless(prospect(option))
    }
    if safer and max(safer.values()) >= prospect(usual).worth + averted:
        return max(safer, key=safer.__getitem__)
    return usual


def _best_hope(options: Sequence[Option], prospect: Callable[[Option], Prospect]) -> Option:
    """Returns the option that is worth the most, of those that are not hopeless if any are."""
    hopeful = [option for option in options if not _hopeless(prospect(option))]
    return max(hopeful or options, key=lambda option: prospect(option).worth)


def _hopeless(prospect: Prospect) -> bool:
    """Whether a throw is made that will almost surely fail, and that gains nothing."""
    return prospect.thrown > 0 and prospect.success < HOPELESS and prospect.worth <= 0
