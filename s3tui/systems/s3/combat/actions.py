"""The stage of a turn's one action."""

from functools import partial
from typing import cast

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.events import HeldBack, Passed
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import release_hold
from s3tui.systems.s3.combat.reach import attackable, targets
from s3tui.systems.s3.combat.state import FightState, Transition
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.combat.verb import Action
from s3tui.systems.s3.combat.verbs import VERBS, repertoire

WAIT = Option("wait")
WAITING = 200
"""The place of `WAIT` among the actions, on the scale of `Verb.order`."""


def forced_actions(field: Field, state: FightState) -> list[Option]:
    """Returns the actions of which the actor must take one, if any, the default first."""
    who = state.acting
    enemies = targets(field, state, who)
    if len(enemies) > 1:
        enemies.sort(key=partial(_target_rank, field, state))
    options: list[Option] = []
    verbs = repertoire(field)
    for action in verbs.forced if state.holds else verbs.forced_without_hold:
        if offered := action.offers(field, state, enemies):
            options = offered + options if action.urgent(state) else options + offered
    return options


def _target_rank(field: Field, state: FightState, enemy: int) -> tuple[int, int]:
    """Ranks the actor's targets: the nearest first, and among those the closest to falling."""
    return field.gap(state, state.acting, enemy), state.bodies[enemy].fortitude


def engaged(field: Field, state: FightState) -> bool:
    """Whether the actor has a forced action, such as an attack, from where they stand."""
    enemies = attackable(field, state, state.acting)
    verbs = repertoire(field)
    forced = verbs.forced if state.holds else verbs.forced_without_hold
    for action in forced:  # noqa: SIM110 - a generator would double the cost
        if action.offers(field, state, enemies):
            return True
    return False


def unforced_actions(field: Field, state: FightState) -> list[Option]:
    """The actions that nobody is forced to take after a move."""
    options = []
    for action in repertoire(field).unforced:
        options += action.offers(field, state, [])
    return options + talent_options(field, state, state.acting, "action")


def seeking(option: Option) -> bool:
    """Whether the option is an action that looks for an enemy."""
    action = VERBS.get(option.verb)
    return isinstance(action, Action) and action.seeking


def may_hold_back(field: Field, who: int) -> bool:
    """Whether the fighter may wait when they could advance or attack: a hero, under `telegraph`."""
    return field.rules.telegraph and field.sheets[who].side == "heroes"


def offer_action(field: Field, state: FightState) -> Ask:
    """Asks for the actor's action. Waiting is offered if no action is forced, or to hold back."""
    who = state.acting
    if state.set_off and field.crawls(state, who):
        return Ask("action", field.sheets[who].side, who, (WAIT,))
    options = forced_actions(field, state)
    others = unforced_actions(field, state)
    if options:
        if may_hold_back(field, who):
            others.append(WAIT)
        return Ask("action", field.sheets[who].side, who, (*options, *others))
    # Actions that are newer than waiting come after it.
    at = sum(option.verb in VERBS and VERBS[option.verb].order < WAITING for option in others)
    plain = next((index for index, option in enumerate(others) if seeking(option)), at)
    return Ask("action", field.sheets[who].side, who, (*others[:at], WAIT, *others[at:]), plain)


def take_action(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Takes the chosen action, letting go of any hold on somebody other than its target.

    Gives `attack` or `contest` if the action needs a throw, and otherwise `done`.
    """
    who = state.acting
    if option.verb == "wait":
        if not (state.moved or state.set_off):
            log.append(HeldBack(who) if may_hold_back(field, who) else Passed(who, "waiting"))
        return "done", state
    grip = state.holding(who) if state.holds else None
    if grip and grip.kind != "drag" and option.target != grip.victim:
        state = release_hold(state, grip, log)
    if option.verb == "talent":
        return "done", use_talent(field, state, option, log)
    return cast(Action, VERBS[option.verb]).take(field, state, option, log)
