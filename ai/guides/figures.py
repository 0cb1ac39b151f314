"""What a fighter's own condition says of their strength, whoever they face."""

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import stunt_funds

from .impacts import TALENT
from .matchups import Footing

BREATH = 0.09
"""The share of a fighter's strength that each stunt in hand adds."""
STAMINA = 1.08
"""What each point of Fortitude multiplies it by, beyond the knockouts that it prevents."""


class Figure:
    """It is shared by all of one role who have the same body and spot."""

    __slots__ = ("footing", "vigour")

    def __init__(self, field: Field, state: FightState, who: int, footing: Footing) -> None:
        self.footing = footing
        self.vigour = _vigour(field, state, who)
        """What their strength is multiplied by, for all that an exchange does not show."""


def _vigour(field: Field, state: FightState, who: int) -> float:
    body = state.bodies[who]
    vigour = STAMINA**body.fortitude * 0.8 ** (body.arms + body.stunned)
    vigour *= 0.95 ** len(body.doses) * 1.05 ** (
        body.adrenaline * (field.rules.adrenaline == "bonus")
    )
    if funds := stunt_funds(body, field.rules):
        tricks = len(field.tricks(state, who, "attack") + field.tricks(state, who, "defence"))
        # One trick makes a stunt with each weapon and with a dodge, and pairs make more.
        stunts = min(funds, max(0, 3 * tricks // 2 - len(body.stunts)))
        vigour *= 1 + BREATH * (1 - 0.85**stunts) / 0.15
    if field.reactive:
        vigour *= _talents(field, state, who)
    if body.burning:
        vigour *= 1.0 if body.fortitude > 2 else 0.7 if body.fortitude else 0.05
    if body.blind:
        vigour *= 0.9
    if state.spots[who].stranded:
        vigour *= 0.6
    return vigour


def _talents(field: Field, state: FightState, who: int) -> float:
    """What the fighter has left to choose from adds to their strength."""
    spot, breath, paid, free = state.spots[who], state.bodies[who].breath, 0, 0
    for moment in field.powers.choices:
        for power in field.powers.of(state, who, moment):
            if power.chosen and not power.shared:
                uses = power.effect.uses if power.effect.per == "fight" else None
                left = 9 if uses is None else uses - spot.used.count(power.key)
                paid += left * power.breath
                free += min(3, left) * (not power.breath and uses is not None)
    return 1 + TALENT * (1 - 0.88 ** (min(paid, breath) + free)) / 0.12
