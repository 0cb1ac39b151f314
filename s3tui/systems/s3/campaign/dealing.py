"""Which rewards suit whom, and how they are dealt."""

from collections.abc import Sequence
from random import Random

from s3tui.systems.s3.campaign.influences import Keepsake, Kind
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.set_ups import joins_attacks
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.stops import Prize
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Armor, Talent, Weapon
from s3tui.systems.s3.heroes.build import BUDGETS
from s3tui.systems.s3.scenes.state import StoryState

_MOST_POOL_GAP = 2
"""A weapon is not offered to a hero whose pool for it is further than this below their best."""
_ATTACKING = ("attack", "hit", "miss", "fells")
"""The moments of a fighter's own attack."""
_KINDRED_WEIGHT = 3
"""How much likelier a reward is if the company holds another of its family."""
_RARE_WEIGHTS: dict[Kind, float] = {"boss": 12, "elite": 2, "market": 1}
"""How likely a rare reward is at each kind of stop that has them at all."""


def prize_of(reward: Reward) -> Prize:
    """Returns which kind of prize a reward is: a keepsake, a talent or gear."""
    if isinstance(reward, Keepsake):
        return "keepsake"
    return "talent" if isinstance(reward, Talent) else "gear"


def suits(reward: Reward, sheet: Sheet) -> bool:
    """Whether a hero lacks the reward, and could make use of it."""
    fighter = sheet.fighter
    if reward.id in {piece.id for piece in (*fighter.talents, *fighter.items, *sheet.weapons)}:
        return False
    if isinstance(reward, Armor):
        worn = fighter.armor or Armor(name="")
        return reward.id != worn.id and reward.protection + bool(reward.effects) > worn.protection
    if isinstance(reward, Weapon):
        return reward.skill in sheet.skills and _practised(reward.skill, sheet)
    if isinstance(reward, Talent) and not reward.suits(fighter.skills):
        return False
    return fights_that_way(reward, sheet)


def fights_that_way(reward: Reward, sheet: Sheet) -> bool:
    """Whether the hero is good with the ranges, skills and stunts that a reward calls for."""
    if isinstance(reward, Weapon | Armor):
        return True
    practised = [weapon for weapon in sheet.weapons if _practised(weapon.skill, sheet)]
    ranges = {None, *(weapon.range != "close" for weapon in practised)}
    attacks = [effect for effect in reward.effects if effect.when in _ATTACKING]
    if any(effect.own.ranged not in ranges for effect in attacks):
        return False
    only_stunts = attacks and all(effect.own.stunt for effect in attacks)
    if only_stunts and not joins_attacks((*sheet.tricks, *reward.tricks)):
        return False
    wielded = {weapon.skill for weapon in practised}
    called = {*reward.bonus, *(weapon.skill for weapon in reward.weapons)}
    called.update(trick.skill for trick in reward.tricks)
    called.update(skill for effect in reward.effects for skill in effect.own.skill or ())
    return not (called or reward.damage) or bool(
        called.intersection(sheet.skills) or wielded.intersection(reward.damage)
    )


def _practised(skill: str, sheet: Sheet) -> bool:
    """Whether the hero's pool in a skill is close to that of their best weapon."""
    best = max((sheet.pool(weapon.skill) for weapon in sheet.weapons), default=0)
    return sheet.pool(skill) >= best - _MOST_POOL_GAP


def can_learn(route: CampaignActivity, story: StoryState, reward: Reward, who: int) -> bool:
    """Whether a reward is open to this hero, however many talents they have."""
    company = route.company
    if reward.id not in company.pool and reward.id not in company.styles[who]:
        return False
    return reward.id not in story.party[who].dropped and suits(reward, company.sheet(story, who))


def bearers(route: CampaignActivity, story: StoryState, reward: Reward) -> list[int]:
    """The heroes who could take a reward. A keepsake is shared, so the first hero carries it."""
    if isinstance(reward, Keepsake):
        return [0] if reward.price and not story.holds(reward.id) else []
    able = [who for who in story.present if can_learn(route, story, reward, who)]
    if isinstance(reward, Talent):
        sheet = route.company.sheet
        return [who for who in able if len(sheet(story, who).fighter.talents) < BUDGETS["talents"]]
    return able


def shuffled_deck(
    route: CampaignActivity, story: StoryState, kind: Kind, rng: Random
) -> list[Reward]:
    """Returns the rewards that a stop of this kind may offer, with the likelier ones earlier."""
    company = route.company
    kindred = {key for family in company.held_families(story) for key in family.rewards}
    ranked, withheld = [], route.scenario.withheld()
    for reward in route.rewards.values():
        draw, weight = rng.random(), _KINDRED_WEIGHT if reward.id in kindred else 1.0
        if reward.id in route.scenario.rare:
            weight *= _RARE_WEIGHTS.get(kind, 0)
        if weight and reward.id not in withheld:
            ranked.append((draw / weight, reward))
    return [reward for _, reward in sorted(ranked, key=lambda pair: pair[0])]


def deal_rewards(
    route: CampaignActivity, story: StoryState, prizes: Sequence[Prize], kind: Kind, rng: Random
) -> tuple[str, ...]:
    """The ID of a usable reward for each prize, of another kind if its own has run out."""
    deck = [one for one in shuffled_deck(route, story, kind, rng) if bearers(route, story, one)]
    dealt = []
    for prize in prizes[: len(deck)]:
        dealt.append(next((one for one in deck if prize_of(one) == prize), deck[0]))
        deck.remove(dealt[-1])
    return tuple(reward.id for reward in dealt)
