"""A campaign's rewards, goods and lessons, as they are offered to the company."""

from collections.abc import Sequence
from typing import NamedTuple

from s3tui.systems.s3.campaign import dealing, lessons, rewards
from s3tui.systems.s3.campaign.influence_text import describe_improvement, describe_piece
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.synergy import synergy
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.gear import Armor, Weapon
from s3tui.systems.s3.gear_text import weapon_in_brief
from s3tui.systems.s3.grammar import join_phrases

_MOST_NAMED = 2
"""The most pieces that a card names as combining with it."""


class Ware(NamedTuple):
    """A reward on offer, one of a market's goods, or a lesson."""

    name: str
    prize: str
    """What it is: `talent`, `gear`, `keepsake`, `improve` or `swap`."""
    price: int | None
    """The price in Fortune, or None outside a market."""
    rule: str
    notes: list[str]
    """Who can use the ware, and what it should be compared with."""
    description: str
    families: list[str]
    rare: bool
    combines: str
    """What the company has that the ware works with, or else of its family, or empty."""
    lacks: str
    """What the ware needs and the company cannot bring about, or empty."""

    @property
    def kind(self) -> str:
        """The `prize`, and whether it is rare."""
        return f"rare {self.prize}" if self.rare else self.prize

    @property
    def remarks(self) -> list[str]:
        """All that a card says of this company, as lines of plain text."""
        return [note for note in (*self.notes, self.combines, self.lacks) if note]

    @property
    def all_notes(self) -> list[str]:
        """All that a card says besides its rule, as lines of plain text."""
        families = [f"{join_phrases(self.families)} family"] if self.families else []
        return [*self.remarks, *families]


def describe_ware(route: CampaignActivity, state: RunState, key: str) -> Ware:
    """The reward or lesson with this ID, as it is offered to the company now."""
    piece: Source
    notes: list[str] = []
    if improvement := route.company.improvements.get(key):
        piece, prize = improvement, "improve"
        rule = describe_improvement(improvement, lessons.picked_talent(route, state))
    elif state.pupils:
        piece, prize = route.rewards[key], "swap"
        rule = describe_piece(route.rewards[key])
    else:
        piece, prize = route.rewards[key], dealing.prize_of(route.rewards[key])
        offered, notes = _for_this_company(route, state, route.rewards[key])
        rule = describe_piece(offered)
    fit = synergy(route.company, state.story, piece, _users(route, state, key))
    partners = (fit.partners or fit.kin)[-_MOST_NAMED:]
    relation = "With" if fit.partners else "Same family as"
    return Ware(
        name=piece.name,
        prize=prize,
        price=rewards.price(route, state, key) if state.shopping else None,
        rule=rule,
        notes=notes,
        description=piece.description,
        families=[family.name for family in route.scenario.families if key in family.rewards],
        rare=key in route.scenario.rare,
        combines=f"{relation} {join_phrases(partners)}" if partners else "",
        lacks=f"Needs {' or '.join(fit.missing)}, and you have no source" if fit.missing else "",
    )


def _users(route: CampaignActivity, state: RunState, key: str) -> Sequence[int]:
    """The heroes whom a ware could go to. A keepsake is for them all."""
    if state.pupils:
        return [state.story.actor]
    reward = route.rewards[key]
    if isinstance(reward, Keepsake):
        return state.story.present
    return dealing.bearers(route, state.story, reward)


def _for_this_company(
    route: CampaignActivity, state: RunState, reward: Reward
) -> tuple[Reward, list[str]]:
    """The reward as it is shown, and notes on who can use it and what they have now.

    Gear with one taker goes to them unasked, so this is the place to compare it with their own.
    A weapon then has the bonuses that the taker would give it.
    """
    story, sheet = state.story, route.company.sheet
    if isinstance(reward, Keepsake):
        able = [who for who in story.present if dealing.fights_that_way(reward, sheet(story, who))]
        if len(able) == len(story.present):
            return reward, []
    else:
        able = dealing.bearers(route, story, reward)
    everyone = len(able) == len(story.present) > 1
    names = "anyone" if everyone else ", ".join(route.cast[who][0] for who in able)
    notes = [f"For {names or 'nobody now'}"]
    if len(able) != 1:
        return reward, notes
    (taker,) = able
    now = sheet(story, taker)
    if isinstance(reward, Armor) and (worn := now.fighter.armor):
        notes.append(f"Has {worn.name} (+{worn.protection} Protection)")
    if isinstance(reward, Weapon):
        if held := [weapon for weapon in now.weapons if weapon.skill == reward.skill]:
            notes.append(f"Has {weapon_in_brief(max(held, key=lambda weapon: weapon.damage))}")
        armed = sheet(rewards.give_reward(route, story, reward, taker), taker)
        return next(weapon for weapon in armed.weapons if weapon.id == reward.id), notes
    return reward, notes
