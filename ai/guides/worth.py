"""What a campaign's rewards and hardships are worth, read from their data. A talent is about 1."""

from s3tui.engine.chances import add_up
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.campaign.influences import Influence, Keepsake
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Armor, Perk, Weapon
from s3tui.systems.s3.skills import DODGE_SKILLS, WEAPON_SKILLS

FORTITUDE, BREATH, FORTUNE = 0.25, 0.08, 0.2
"""Of one point that is lost or gained on the road."""
SKILL = 0.9
"""Of one point in a skill that is used in fights."""
_FIGHTING = (*WEAPON_SKILLS, *DODGE_SKILLS)


def wounds_cost(body: Body) -> float:
    return FORTITUDE * add_up((w.toll or 3) / (1 + 2 * w.patched) for w in body.wounds or ())


def worth(reward: Reward, sheet: Sheet) -> float:
    """To this hero, or for a keepsake to the whole company."""
    if isinstance(reward, Keepsake):
        return (reward.price or 5) / 3.5
    knacks = add_up(0.6 if effect.chosen else 0.9 for effect in reward.effects)
    if isinstance(reward, Armor):
        worn = sheet.fighter.armor or Armor(name="")
        better = reward.protection - worn.protection - (reward.penalty - worn.penalty) / 5
        return better + knacks - 0.8 * len(worn.effects)
    if isinstance(reward, Weapon):
        best = max((_might(weapon, sheet) for weapon in sheet.weapons), default=0)
        return max(0.2, _might(reward, sheet) - best)
    return knacks + _figures(reward)


def menace(influence: Influence) -> float:
    """How much harder it seems to make a fight, as a share of the fight's usual toll."""
    harder = 0.5 * influence.foe_skill + 0.2 * influence.foe_fortitude
    harder += 0.3 * len(influence.foes) + 0.2 * len(influence.leader)
    return harder + {"foes": 0.2, "heroes": -0.2, None: 0}[influence.first] - _figures(influence)


def _might(weapon: Weapon, sheet: Sheet) -> float:
    figures = sheet.pool(weapon.skill) / 2 + weapon.offense + 0.7 * (weapon.defense + weapon.damage)
    return 0.8 * (figures + len(weapon.effects) + 0.5 * (weapon.range != "close"))


def _figures(perk: Perk) -> float:
    bonuses = add_up(n * (SKILL if skill in _FIGHTING else 0.25) for skill, n in perk.bonus.items())
    body = perk.protection + 0.5 * perk.fortitude + 0.4 * perk.breath + 1.5 * perk.adrenaline
    extras = 0.3 * (len(perk.tricks) + len(perk.weapons))
    return bonuses + body + extras + 0.7 * max(perk.damage.values(), default=0)
