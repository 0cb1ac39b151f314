"""How a temperament bends a fighter's choices, in log odds that are added to the policy's."""

from math import log

from s3tui.engine.entries import other
from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.combat.field import CLOSE, LONG, Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.temperament import Temperament

from ..temperaments import NEUTRAL, current_temperament, pull
from .options import Candidate
from .scenes import Scene

STRONG = 1.2
"""What a weight of 0 or 1 adds to a choice that it is meant to decide."""
MILD = 0.4
"""What it adds where the choice should still depend on the fight."""
_TRICKS = ("injure", "throw", "pin", "strangle", "drag", "hide")
_TARGETING = ("attack", "fast", "wreck", "stay", "go", "ride")


def temperament_of(field: Field, state: FightState, who: int) -> Temperament:
    """Returns the temperament that the pack gives the fighter, in their present mood."""
    sheet = field.sheets[who]
    if not (sheet.temperament and sheet.temperament.moods):
        return sheet.temperament or NEUTRAL
    standing = field.lineup(state).standing
    statuses = [state.spots[ally].status for ally in field.sides[sheet.side]]
    ally_down = any(status not in ("up", "waiting", "absent") for status in statuses)
    friends, enemies = len(standing[sheet.side]), len(standing[other(sheet.side)])
    return current_temperament(sheet, state.bodies[who], friends, enemies, ally_down)


def preference(temperament: Temperament, ask: Ask, candidate: Candidate) -> float:
    """Returns how much the temperament likes one candidate, whatever its merits."""
    option = ask.options[candidate.place]
    if ask.kind == "coins":
        return -STRONG * pull(temperament.risk) * log(option.count) / log(len(ask.options))
    if ask.kind == "who":
        return STRONG * temperament.flee / (1 + candidate.scene.figures[candidate.who].to_goal)
    liking = _liking_for_verb(temperament, option)
    if option.verb in _TARGETING:
        liking += _liking_for_target(temperament, candidate)
    if ask.kind == "move":
        liking += _liking_for_place(temperament, candidate.scene, candidate.who)
    return liking


def _liking_for_verb(temperament: Temperament, option: Option) -> float:
    """Returns the liking for an option's kind."""
    if option.verb == "press":
        return STRONG * pull(temperament.aggression)
    if option.verb in ("douse", "treat", "break", "wait"):
        return -MILD * pull(temperament.aggression)
    if option.verb in ("trick", "talent"):
        thrift = pull(temperament.thrift)
        return -thrift * (STRONG if thrift > 0 else MILD)
    if option.verb in _TRICKS:
        return MILD * pull(temperament.guile)
    if option.verb == "guard":
        return MILD * pull(temperament.loyalty)
    return 2 * STRONG * (temperament.flee and option.verb == "flee")


def _liking_for_target(temperament: Temperament, candidate: Candidate) -> float:
    """Returns the liking for the candidate's rival as a target."""
    scene, who, rival = candidate.scene, candidate.who, candidate.rival
    field, state = scene.field, scene.state
    liking = 0.0
    if temperament.target != "best":
        ranks = [_rank(temperament, scene, who, enemy) for enemy in field.enemies(state, who)]
        liking += MILD * (_rank(temperament, scene, who, rival) <= min(ranks, default=0))
    if temperament.loyalty != NEUTRAL.loyalty:
        menaces = field.within(state, rival, _charges(field, state, who), CLOSE)
        liking += MILD * pull(temperament.loyalty) * bool(menaces)
    return liking


def _rank(temperament: Temperament, scene: Scene, who: int, enemy: int) -> float:
    """Ranks an enemy as a target. The lowest is the one that the temperament prefers."""
    field, state = scene.field, scene.state
    match temperament.target:
        case "weakest":
            return state.bodies[enemy].fortitude
        case "strongest":
            return -scene.figures[enemy].strength
        case "nearest":
            return field.gap(state, who, enemy)
    return enemy not in field.wards + field.wanted


def _liking_for_place(temperament: Temperament, scene: Scene, who: int) -> float:
    """Returns the liking for where the fighter stands in the scene."""
    field, state = scene.field, scene.state
    liking = -STRONG * temperament.flee * scene.figures[who].to_goal
    if distance := pull(temperament.distance):
        gap = min([field.gap(state, who, enemy) for enemy in field.enemies(state, who)], default=0)
        if distance < 0:
            liking += MILD * distance * min(gap, LONG)
        elif gap <= field.kit(state, who).reach:
            liking += MILD * distance * (gap + min(2, field.zone(state, who).cover) / 2)
    if temperament.loyalty > NEUTRAL.loyalty:
        beside = field.within(state, who, _charges(field, state, who), CLOSE)
        liking += MILD * pull(temperament.loyalty) * bool(beside)
    return liking


def _charges(field: Field, state: FightState, who: int) -> list[int]:
    """Returns the allies who most need the fighter's protection."""
    allies = [ally for ally in field.standing(state, field.sheets[who].side) if ally != who]
    prized = [ally for ally in allies if ally in field.wards + field.wanted]
    return prized or sorted(allies, key=lambda ally: state.bodies[ally].fortitude)[:1]
