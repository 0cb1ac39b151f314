"""What effects have promised and not yet done, which the networks have no features for."""

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.reach import attackable
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.triggers import due_effects, run_all

RIPENING_ROUNDS = 2
EXTRA_ACTION = 0.6
"""The log odds that a granted attack is taken to be worth."""


@owned_cache()
def ticking_counters(field: Field) -> frozenset[str]:
    """Returns the traits that stack and act as time passes, such as a poison."""
    return frozenset(
        key
        for key, trait in field.powers.traits.items()
        if trait.most > 1 and any(effect.when in ("round", "turn") for effect in trait.effects)
    )


def ripened(field: Field, state: FightState, log: Log) -> FightState:
    """Returns the state after its ticking counters, and nothing else, have acted for a while."""
    ticking = ticking_counters(field)
    bearers = [
        who
        for who, spot in enumerate(state.spots)
        if any(mark.id in ticking for mark in spot.traits)
    ]
    for who in bearers * RIPENING_ROUNDS:
        due = due_effects(field, state, who, "round") + due_effects(field, state, who, "turn")
        state = run_all([each for each in due if each[0].source.id in ticking], state, log)
    return state


def harm_to_come(field: Field, state: FightState, who: int) -> int:
    """Returns the damage that the fighter takes as the state ripens."""
    log: Log = []
    ripened(field, state, log)
    return sum(max(0, event.damage) for event in log if type(event) is Hurt and event.who == who)


def extra_action_odds(field: Field, state: FightState) -> float:
    """Returns the heroes' log odds from a granted action that the actor is about to take."""
    if not attackable(field, state, state.acting):
        return 0.0
    return EXTRA_ACTION if field.sheets[state.acting].side == "heroes" else -EXTRA_ACTION
