"""How much work a position would give the solver, to within a few times, without trying it."""

from math import inf, prod

from msgspec.structs import replace

from s3tui.rules.chase.running import CAUGHT, ChaseState, Course, enter_fight
from s3tui.rules.combat.field import Field
from s3tui.rules.combat.state import FightState
from s3tui.rules.declaration import purse
from s3tui.systems import open_activity

_EXCHANGE = 18
"""The work for each pair of bodies in a duel with pools of 8."""
_ROUND = 8
_CROWD = 4
"""More fighters than this are never worth reckoning."""


def fight_size(field: Field, state: FightState) -> float:
    present = [who for who, spot in enumerate(state.spots) if spot.status in ("up", "waiting")]
    if len(present) > _CROWD or field.scenario.chase:
        return inf
    pools = [pool for who in present for pool in field.sheets[who].skills.values()]
    last = field.timeless(replace(state, round=field.rules.round_limit)).round
    size = _EXCHANGE * max(1.0, max(pools, default=1) / 8) ** 2 * max(1, last - state.round + 1)
    return size * prod(_ways(field, state, who) for who in present) * max(1, len(present) - 1) ** 2


def chase_size(course: Course, state: ChaseState) -> float:
    runners = course.runners(state, "heroes") + course.runners(state, "foes")
    if len(runners) > 2 * _CROWD:
        return inf
    stretches = max(1, len(course.scenario.route) - state.round + 1)
    pool = max((pool for who in runners for pool in course.sheets[who].skills.values()), default=1)
    size = _ROUND * stretches * (1 + len(course.mounts)) * max(1.0, pool / 8) ** 2
    size *= prod(3.0 ** stunts_in_hand(course, state, who) for who in runners)
    if course.scenario.fight:
        scenario, carried = enter_fight(course, replace(state, lead=CAUGHT))
        field = open_activity(scenario)
        assert isinstance(field, Field)
        size += fight_size(field, field.start(carried))
    return size


def stunts_in_hand(course: Course, state: ChaseState, who: int) -> int:
    """As many as a chase is likely to leave time for."""
    sheet = course.sheets[who]
    at_hand = [trick for stretch in course.scenario.route for trick in stretch.tricks]
    at_hand += [trick for mount in course.mounts.values() for trick in mount.tricks]
    tricks = sum(trick.skill in sheet.skills for trick in (*sheet.tricks, *at_hand))
    return min(3, tricks, purse(state.bodies[who], course.rules))


def _ways(field: Field, state: FightState, who: int) -> float:
    """The ways that one fighter can come to be, and to stand."""
    body, sheet = state.bodies[who], field.sheets[who]
    weapons = field.arsenal(state, who).values()
    ways = (body.fortitude + 2) ** 2 / 6 * (len(weapons) * len(sheet.skills)) ** 0.3
    ways *= 8 if field.mounted else len(field.links)
    ways *= (3 - body.arms) * (3 - body.legs) / 2 + 0.5 if field.rules.injuries else 1
    ways *= 2 if field.rules.grapples and any(w.allows("pin") for w in weapons) else 1
    ways *= 1 if body.wounds is None else 2**body.fortitude
    ways *= 3 ** sum(bool(w.element != "plain" or w.poison or w.injuries) for w in weapons)
    at_hand = [trick for zone in field.scenario.zones for trick in zone.tricks]
    tricks = sum(trick.skill in sheet.skills for trick in (*sheet.tricks, *at_hand))
    return float(ways * (1 + 2 * tricks) ** min(3, purse(body, field.rules)))
