"""A rough estimate of how much work a position would give the solver."""

from math import inf, prod

from msgspec.structs import replace

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import stunt_funds

_EXCHANGE = 18
"""The work for each pair of bodies in a duel with pools of 8."""
_ANNOUNCEMENTS = 3
"""How many times more work it is to follow announced, weak and held-back turns."""
_CROWD = 4
"""The most fighters in a position that the solver could finish."""


def fight_size(field: Field, state: FightState) -> float:
    """Estimates the solver's work, to within a factor of a few. It is infinite if hopeless."""
    present = [who for who, spot in enumerate(state.spots) if spot.status in ("up", "waiting")]
    if len(present) > _CROWD or field.scenario.chase:
        return inf
    pools = [pool for who in present for pool in field.sheets[who].skills.values()]
    last = field.timeless(replace(state, round=field.rules.round_limit)).round
    size = _EXCHANGE * max(1.0, max(pools, default=1) / 8) ** 2 * max(1, last - state.round + 1)
    if field.rules.telegraph:
        size *= _ANNOUNCEMENTS
    return size * prod(_ways(field, state, who) for who in present) * max(1, len(present) - 1) ** 2


def _ways(field: Field, state: FightState, who: int) -> float:
    """Estimates how many different conditions and positions one fighter can reach."""
    body, sheet = state.bodies[who], field.sheets[who]
    weapons = field.arsenal(state, who).values()
    ways = (body.fortitude + 2) ** 2 / 6 * (len(weapons) * len(sheet.skills)) ** 0.3
    ways *= 3 ** min(12, sum(len(field.powers.of(state, who, m)) for m in field.powers.moments))
    ways *= 8 if field.rules.teamwork else 1
    ways *= 8 if field.mounted else len(field.links)
    ways *= (3 - body.arms) * (3 - body.legs) / 2 + 0.5 if field.rules.injuries else 1
    ways *= 2 if field.rules.grapples and any(w.allows("pin") for w in weapons) else 1
    ways *= 1 if body.wounds is None else 2**body.fortitude
    ways *= 3 ** sum(bool(w.element != "plain" or w.poison or w.injuries) for w in weapons)
    at_hand = [trick for zone in field.scenario.zones for trick in zone.tricks]
    tricks = sum(trick.skill in sheet.skills for trick in (*sheet.tricks, *at_hand))
    return float(ways * (1 + 2 * tricks) ** min(3, stunt_funds(body, field.rules)))
