"""What a campaign's rewards and hardships are worth, in a unit of about one middling talent."""

from s3tui.engine.chances import add_up
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.influences import Influence, Keepsake
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.effects import Effect
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Armor, Perk, Weapon
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.skills import DODGE_SKILLS, WEAPON_SKILLS

FORTITUDE, BREATH, FORTUNE = 0.25, 0.08, 0.2
"""The worth of one point that is lost or gained on the road."""
SKILL = 0.9
"""The worth of one point in a skill that is used in fights."""
LESSON, SCAR = 0.9, 0.8
"""The worth of improving a middling talent, and what a scar costs."""
_INJURY_TOLL = 4
"""The Fortitude that an injury counts as."""
DANGER_COSTS = (0.0, 0.2, 0.5, 0.8, 1.5)
"""What an encounter costs an unhurt company, by its danger."""
_FIGHTING_SKILLS = (*WEAPON_SKILLS, *DODGE_SKILLS)


def wound_cost(wound: Wound) -> float:
    """Returns what a wound costs. A patched one counts for a third."""
    return FORTITUDE * (wound.toll or _INJURY_TOLL) / (3 if wound.patched else 1)


def wound_costs(story: StoryState) -> list[float]:
    """Returns what each hero's wounds cost."""
    return [add_up(map(wound_cost, hero.body.wounds or ())) for hero in story.party]


def rest_worth(journey: Journey, story: StoryState) -> float:
    """Returns the worth of the Breath that the heroes who are present have spent."""
    spent = (
        journey.company.sheet(story, who).breath - story.party[who].body.breath
        for who in story.present
    )
    return BREATH * sum(spent)


def reward_worth(reward: Reward, sheet: Sheet) -> float:
    """Returns a reward's worth to this hero, or a keepsake's to the whole company."""
    if isinstance(reward, Keepsake):
        return (reward.price or 5) / 3.5
    if isinstance(reward, Weapon):
        best = max((_weapon_worth(weapon, sheet) for weapon in sheet.weapons), default=0)
        return max(0.2, _weapon_worth(reward, sheet) - best)
    effects = add_up(map(_effect_worth, reward.effects))
    if isinstance(reward, Armor):
        worn = sheet.fighter.armor or Armor(name="")
        better = reward.protection - worn.protection - (reward.penalty - worn.penalty) / 5
        return better + effects - 0.8 * len(worn.effects)
    return effects + _perk_worth(reward)


def threat(influence: Influence) -> float:
    """Returns how much harder an influence makes a fight, as a share of the fight's usual cost."""
    harder = 0.5 * influence.foe_skill + 0.2 * influence.foe_fortitude
    harder += 0.3 * len(influence.foes) + 0.2 * len(influence.leader)
    harder += {"foes": 0.2, "heroes": -0.2, None: 0}[influence.first]
    return harder - _perk_worth(influence)


def _effect_worth(effect: Effect) -> float:
    """Returns an effect's worth. Breath is short, and a chase or a parley is rarer than a fight."""
    if effect.when in ("chase", "parley"):
        return 0.2
    return 0.8 if effect.breath else 1.0


def _weapon_worth(weapon: Weapon, sheet: Sheet) -> float:
    """Returns a weapon's worth in this hero's hands, whatever else they carry."""
    figures = sheet.pool(weapon.skill) / 2 + weapon.offense + 0.7 * (weapon.defense + weapon.damage)
    reach = 0.0 if weapon.range == "close" else 0.5
    return 0.8 * (figures + len(weapon.effects) + reach)


def _perk_worth(perk: Perk) -> float:
    """Returns the worth of a perk's bonuses, tricks and weapons, apart from its effects."""
    bonuses = add_up(
        bonus * (SKILL if skill in _FIGHTING_SKILLS else 0.25)
        for skill, bonus in perk.bonus.items()
    )
    body = perk.protection + 0.5 * perk.fortitude + 0.4 * perk.breath + 1.5 * perk.adrenaline
    extras = 0.3 * (len(perk.tricks) + len(perk.weapons))
    return bonuses + body + extras + 0.7 * max(perk.damage.values(), default=0)
