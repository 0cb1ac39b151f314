"""Rebalancing skills in a campaign, where the defaults train the best weapon."""

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.heroes.build import POOLS
from s3tui.systems.s3.scenes import downtime
from s3tui.systems.s3.skills import DODGE_SKILLS, WEAPON_SKILLS


def room_to_train(sheet: Sheet) -> int:
    """The points that one spell of Rebalancing could add to the best weapon's skill."""
    skill = sheet.best_skill
    return max(0, min(downtime.MOST_MOVES, POOLS[-1] - sheet.pool(skill))) if skill else 0


def offer_pastime(route: CampaignActivity, state: RunState) -> Ask:
    """Asks how a hero spends an adventure's downtime. One who is unhurt trains by default."""
    story, rebalance = state.story, Option("rebalance")
    ask = downtime.offer_pastime(route.company, story)
    can_train = rebalance in ask.options and room_to_train(route.company.sheet(story, story.actor))
    if can_train and not story.party[story.actor].body.wounds:
        return replace(ask, default=ask.options.index(rebalance))
    return ask


def offer_giver(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which skill loses a point.

    While the best weapon can improve, the default is the lowest non-combat skill.
    """
    ask = downtime.offer_giver(route.company, state.story)
    sheet = route.company.sheet(state.story, state.story.actor)
    fighting = (*WEAPON_SKILLS, *DODGE_SKILLS)
    spare = [option for option in ask.options if option.what and option.what not in fighting]
    if not (spare and room_to_train(sheet)):
        return ask
    return replace(ask, default=ask.options.index(min(spare, key=lambda o: sheet.pool(o.what))))


def offer_taker(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which skill gains the point. The default is that of the best weapon."""
    ask = downtime.offer_taker(route.company, state.story)
    skills = [option.what for option in ask.options]
    best = route.company.sheet(state.story, state.story.actor).best_skill
    return replace(ask, default=skills.index(best)) if best in skills else ask
