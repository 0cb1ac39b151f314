"""What the policy networks were not taught about objectives, in log odds added to their scores."""

from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.heading import destinations, move_to_goal
from s3tui.systems.s3.combat.perils import move_cost
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import ANNOUNCED_BONUS
from s3tui.systems.s3.declaration import mean_roll

from .options import Candidate

FETCH = 0.3
"""What a hero's move towards the ward of an escort gains. The networks only look to the goal."""
LEAVE = 1.0
"""What a hero's move to or through the exit gains, in an escape that has `goal_first`."""
SPARE_ROUNDS = 2
"""With more rounds than this to spare, a hero in cover may stay and shoot before running."""
FUTILE = 1.0
"""What a plan loses if it is aimed at a thing that cannot be wrecked in time, or deserts a ward."""


def objective_prior(field: Field, state: FightState, ask: Ask, candidate: Candidate) -> float:
    """Returns what a `who`, `move` or `action` candidate gains or loses for the objective."""
    if ask.side == "foes":
        thing = field.sheets[candidate.rival].fighter.thing
        return -FUTILE if thing and _outlasts(field, state, candidate.rival, candidate.who) else 0.0
    objective, option = field.ground(state).objective, ask.options[candidate.place]
    if ask.kind == "move" and objective.kind == "escape":
        return _escape_prior(field, state, ask, option) if field.rules.goal_first else 0.0
    if ask.kind != "move" or objective.kind != "escort":
        return 0.0
    if option.verb == "flee":
        return -FUTILE
    apart = objective.zone not in destinations(field, state, candidate.who)
    return FETCH if apart and option.verb == "go" and candidate.place == ask.default else 0.0


def _escape_prior(field: Field, state: FightState, ask: Ask, option: Option) -> float:
    """Returns what a hero's move gains for leading out, or loses for ending on a mark."""
    if move_cost(field, state, ask.actor, option):
        return -FUTILE
    if option != move_to_goal(field, state, ask.options):
        return 0.0
    ground, here = field.ground(state), state.spots[ask.actor].zone
    way = min(ground.distance[here, goal] for goal in destinations(field, state, ask.actor))
    spare = (ground.objective.rounds or 0) - state.round - way
    sheltered = ground.zones[here].cover and not field.enemies_within(state, ask.actor, CLOSE)
    return 0.0 if sheltered and spare > SPARE_ROUNDS else LEAVE


def _outlasts(field: Field, state: FightState, thing: int, foe: int) -> bool:
    """Whether the thing would bear this foe's usual blow on each turn that the foes have left."""
    ground = field.ground(state)
    objective = ground.objective
    rounds: float = (
        objective.rounds - state.round + 1 if objective.rounds else field.rules.round_limit
    )
    if objective.kind == "escort":
        rounds = min(rounds, ground.distance[state.spots[thing].zone, objective.zone])
    turns = rounds * (len(field.standing(state, "heroes")) - len(field.wards))
    weapon = next(iter(field.arsenal(state, foe).values()))
    blow = mean_roll(field.sheets[foe], weapon.skill) + weapon.damage
    blow += ANNOUNCED_BONUS * field.rules.telegraph - field.sheets[thing].protection(weapon.element)
    # Each blow wears about 2 Fortitude away, until one is enough to wreck it.
    return blow <= 0 or state.bodies[thing].fortitude - blow > 2 * turns
