"""Rebalancing talents: improving one in either of two ways, or swapping it for another.

At a rest one hero has a lesson. In downtime every hero has one, or else recovers.
"""

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.campaign import dealing
from s3tui.systems.s3.campaign.events import TalentImproved, TalentSwapped
from s3tui.systems.s3.campaign.growth import IMPROVEMENTS_OFFERED
from s3tui.systems.s3.campaign.maps import dealer
from s3tui.systems.s3.campaign.remarks import remark
from s3tui.systems.s3.campaign.rewards import LEAVE, give_reward
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.gear import Talent
from s3tui.systems.s3.scenes.downtime import convalesce
from s3tui.systems.s3.scenes.results import rest
from s3tui.systems.s3.scenes.travel import end_scene


def begin(route: CampaignActivity, state: RunState, downtime: bool) -> RunState:
    """Returns the state in which every hero may have a lesson. Downtime also restores Breath."""
    story = rest(route.company, state.story, []) if downtime else state.story
    return replace(state, story=story, pupils=story.present, downtime=downtime)


def lessons_for(
    route: CampaignActivity, state: RunState, who: int, talent: Talent
) -> tuple[str, ...]:
    """Returns the IDs of a talent's improvements, and then of the talent it can be swapped for."""
    fitting = [one.id for one in route.scenario.improvements if one.fits(talent)]
    return (*fitting[:IMPROVEMENTS_OFFERED], *_swap_for(route, state, who))


def _swap_for(route: CampaignActivity, state: RunState, who: int) -> list[str]:
    """Returns the ID of the one talent that this stop could teach the hero, if there is any."""
    rng = dealer(state.lots, "swap", len(state.seen), who)
    for reward in dealing.shuffled_deck(route, state.story, "rest", rng):
        if isinstance(reward, Talent) and dealing.can_learn(route, state.story, reward, who):
            return [reward.id]
    return []


def recovering(state: RunState) -> list[int]:
    """Returns the wounded heroes who will recover if the company moves on now."""
    party = state.story.party
    return [who for who in state.pupils if state.downtime and party[who].body.wounds]


def offer_talent(route: CampaignActivity, state: RunState) -> Ask:
    """Asks whose talent to work on. The default is never one that keeps a hero from recovering."""
    options = []
    for who in state.pupils:
        improved = dict(state.story.party[who].improved)
        for talent in route.company.sheet(state.story, who).fighter.talents:
            if talent.id not in improved and lessons_for(route, state, who, talent):
                options.append(Option("train", talent.id, who))
    hurt = recovering(state)
    free = [index for index, option in enumerate(options) if option.target not in hurt]
    return Ask("training", "heroes", 0, (*options, LEAVE), free[0] if free else len(options))


def take_talent(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Lays out the talent's lessons (`pick`), or lets the rest recover and moves on (`onward`)."""
    story = state.story
    if option.target is None:
        for who in recovering(state):
            story = convalesce(route.company, story, who, log)
        return "onward", replace(state, story=story, pupils=(), downtime=False)
    state = replace(state, story=replace(story, actor=option.target), picked=option.what)
    wares = lessons_for(route, state, option.target, picked_talent(route, state))
    return "pick", replace(state, wares=wares)


def picked_talent(route: CampaignActivity, state: RunState) -> Talent:
    """Returns the talent whose lessons are laid out."""
    return talent_of(route, state, state.story.actor, state.picked)


def talent_of(route: CampaignActivity, state: RunState, who: int, key: str) -> Talent:
    """Returns the hero's talent with this ID."""
    talents = route.company.sheet(state.story, who).fighter.talents
    return next(talent for talent in talents if talent.id == key)


def offer_lesson(route: CampaignActivity, state: RunState) -> Ask:
    """Asks how the picked talent is improved, or whether it is swapped."""
    who, improvements = state.story.actor, route.company.improvements
    options = (
        Option("improve" if key in improvements else "swap", key, who) for key in state.wares
    )
    return Ask("lesson", "heroes", who, tuple(options))


def take_lesson(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Changes the talent. Gives `train` while downtime goes on, and otherwise `onward`."""
    story, who = state.story, state.story.actor
    member, talent = story.party[who], picked_talent(route, state)
    if option.verb == "improve":
        log.append(TalentImproved(who, talent.name, option.what))
        story = story.with_member(who, improved=(*member.improved, (talent.id, option.what)))
        story = end_scene(route.company, story)
    else:
        log.append(TalentSwapped(who, talent.name, option.what))
        story = story.with_member(who, dropped=(*member.dropped, talent.id))
        story = give_reward(route, story, route.rewards[option.what], who)
    pupils = tuple(other for other in state.pupils if other != who and state.downtime)
    state = replace(state, story=replace(story, actor=0), wares=(), picked="", pupils=pupils)
    state = remark(route, state, "train", log, who)
    log.append(Turn(0))
    return "train" if state.downtime else "onward", state
