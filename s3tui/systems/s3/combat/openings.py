"""The stages after an attack's throw: pressing a partial failure, and the effects of a hit."""

from typing import cast

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.events import Pressed
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import land_blow
from s3tui.systems.s3.combat.state import FightState, Transition, after_effect
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.combat.verb import Hit
from s3tui.systems.s3.combat.verbs import VERBS, repertoire

_PRESS = (Option("disengage"), Option("press"))


def offer_press(field: Field, state: FightState) -> Ask:
    """Asks whether the attacker disengages from a partial failure, or trades blows."""
    return Ask("press", field.sheets[state.acting].side, state.acting, _PRESS)


def take_press(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Lands both the blow and the counter if the attacker presses. Gives `done`."""
    who, opening = state.acting, state.opened
    log.append(Pressed(who, opening.target, option.verb == "press"))
    state = replace(state, opening=None)
    if option.verb == "disengage":
        return "done", state
    answer = field.weapon(opening.target, opening.counter_weapon)
    weapon = field.arsenal(state, who)[opening.weapon]
    state = land_blow(field, state, who, opening.target, weapon, opening.blow, log)
    return "done", land_blow(
        field, state, opening.target, who, answer, opening.counter, log, "counter"
    )


def offer_effect(field: Field, state: FightState) -> Ask:
    """Asks what the attacker makes of a hit."""
    who = state.acting
    weapon = field.arsenal(state, who)[state.opened.weapon]
    options = []
    for hit in repertoire(field).hits:
        options += hit.offers(field, state, weapon)
    options += talent_options(field, state, who, "hit")
    return Ask("effect", field.sheets[who].side, who, tuple(options))


def take_effect(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Applies the chosen effect of a hit.

    Gives `contest` if it needs a throw, `hit` if a second effect follows, and otherwise `done`.
    """
    if option.verb == "talent":
        state = use_talent(field, state, option, log)
        who = state.acting
        if state.spots[who].status != "up" or state.opened.weapon not in field.arsenal(state, who):
            return "done", replace(state, opening=None)
        return after_effect(state)
    state = cast(Hit, VERBS[option.verb]).land(field, state, option, log)
    return ("contest", state) if state.contest else after_effect(state)
