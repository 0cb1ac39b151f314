"""Growth: what is offered after a win or at a market, and who takes it."""

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.campaign.dealing import bearers, deal_rewards
from s3tui.systems.s3.campaign.events import RewardTaken
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.maps import dealer, shuffled
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.campaign.stops import Prize
from s3tui.systems.s3.gear import Talent
from s3tui.systems.s3.scenes.downtime import convalesce
from s3tui.systems.s3.scenes.events import Recounted
from s3tui.systems.s3.scenes.results import apply_result
from s3tui.systems.s3.scenes.script import Result
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.travel import end_scene

OFFERED = 3
CONSOLATION = 1
"""The Fortune that is taken in place of a reward."""
PRIZES: tuple[Prize, ...] = ("talent", "gear", "keepsake")
_STALLS: tuple[Prize, ...] = ("talent", "gear", "gear", "keepsake", "keepsake")
LEAVE = Option("leave")


def lay_out_wares(route: CampaignActivity, state: RunState, shopping: bool) -> RunState:
    """Deals the goods of a market, or the rewards on offer, into `wares`.

    The last reward is of another kind than the road's, so that there is always a surprise.
    """
    rng = dealer(state.lots, "wares", state.act, len(state.path), state.seen[-1])
    count, place = max(1, OFFERED + route.figure(state, "choices")), route.place(state)
    main = route.stop(state).reward or (place.prize if place else "any")
    others = shuffled([prize for prize in PRIZES if prize != main], rng)
    prizes = (others * count if main == "any" else [main] * max(1, count - 1) + others)[:count]
    if shopping:
        wares = deal_rewards(route, state.story, _STALLS, "market", rng)
    else:
        wares = deal_rewards(route, state.story, prizes, route.stop(state).kind, rng)
    return replace(state, wares=wares, shopping=shopping)


def with_start(route: CampaignActivity, state: RunState, log: Log) -> RunState:
    """The state with the Fortune and the rewards of the campaign's start, if it has one."""
    start = route.scenario.chosen_start
    if start is None:
        return state
    story = apply_result(route.company, state.story, Result(fortune=start.fortune), log)
    for key in start.rewards:
        reward = route.rewards[key]
        if able := [0] if isinstance(reward, Keepsake) else bearers(route, story, reward):
            log.append(RewardTaken(key, able[0]))
            story = give_reward(route, story, reward, able[0])
        else:
            log.append(Recounted(f"Nobody in the company can use {reward.name}."))
    return replace(state, story=story)


def with_gifts(route: CampaignActivity, state: RunState, log: Log) -> RunState:
    """The state after the campaign's `gifts` are handed to random heroes."""
    story, rng = state.story, dealer(state.lots, "gifts")
    for key in deal_rewards(route, story, ["any"] * route.scenario.gifts, "market", rng):
        for who in shuffled(bearers(route, story, route.rewards[key]), rng)[:1]:
            log.append(RewardTaken(key, who, gift=True))
            story = give_reward(route, story, route.rewards[key], who)
    return replace(state, story=story)


def give_reward(route: CampaignActivity, story: StoryState, reward: Reward, who: int) -> StoryState:
    """Returns the story with the reward given to hero `who`, and the scene ended."""
    key = "items" if isinstance(reward, Keepsake) else "kit"
    story = story.with_member(who, **{key: (*getattr(story.party[who], key), reward.id)})
    return end_scene(route.company, story)


def price(route: CampaignActivity, state: RunState, key: str = "") -> int:
    """The price of the ware with this key, or with no key the price of the physician."""
    reward, base = route.rewards.get(key), route.scenario.base
    if reward is None:
        usual = base.physician
    elif isinstance(reward, Keepsake):
        usual = reward.price
    elif isinstance(reward, Talent):
        usual = base.talent_price
    else:
        usual = reward.cost + base.gear_markup
    return max(base.least_price, usual + route.figure(state, "prices"))


def offer_reward(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which reward to take, if any."""
    return Ask("reward", "heroes", 0, (*(Option("take", key) for key in state.wares), LEAVE))


def take_reward(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Picks a reward (`pick`), or takes Fortune in its place (`onward`)."""
    if option == LEAVE:
        story = apply_result(route.company, state.story, Result(fortune=CONSOLATION), log)
        return "onward", replace(state, story=story)
    return "pick", replace(state, picked=option.what)


def patients(state: RunState) -> list[int]:
    """The wounded heroes, the worst hurt first."""
    party = state.story.party
    hurt = [who for who in state.story.present if party[who].body.wounds]
    return sorted(hurt, key=lambda who: -sum(w.toll or 2 for w in party[who].body.wounds or ()))


def offer_purchase(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which affordable ware or treatment to buy. The default is to leave."""
    story = state.story
    options = [
        Option("buy", key)
        for key in state.wares
        if price(route, state, key) <= story.fortune and bearers(route, story, route.rewards[key])
    ]
    if price(route, state) <= story.fortune:
        options += [Option("recover", target=who) for who in patients(state)]
    return Ask("market", "heroes", 0, (*options, LEAVE), len(options))


def take_purchase(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Buys a ware (`pick`), pays the physician (`browse`) or leaves (`onward`)."""
    if option == LEAVE:
        return "onward", state
    story = apply_result(
        route.company, state.story, Result(fortune=-price(route, state, option.what)), log
    )
    if option.target is None:
        return "pick", replace(state, story=story, picked=option.what)
    story = convalesce(route.company, story, option.target, log)
    log.append(Turn(0))
    return "browse", replace(state, story=story)


def offer_bearer(route: CampaignActivity, state: RunState) -> Ask:
    """Asks who takes the picked reward. Heroes with the fewest rewards come first."""
    able = bearers(route, state.story, route.rewards[state.picked])
    able.sort(key=lambda who: len(state.story.party[who].kit))
    return Ask("bearer", "heroes", 0, tuple(Option("give", state.picked, who) for who in able))


def take_bearer(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Hands the picked reward to a hero. Gives `browse` at a market, or else `onward`."""
    assert option.target is not None
    log += [RewardTaken(state.picked, option.target), Turn(0)]
    story = give_reward(route, state.story, route.rewards[state.picked], option.target)
    wares = tuple(key for key in state.wares if key != state.picked)
    state = replace(state, story=story, wares=wares, picked="")
    return "browse" if state.shopping else "onward", state


def offer_patient(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which wounded hero recovers."""
    options = tuple(Option("recover", target=who) for who in patients(state))
    return Ask("patient", "heroes", 0, options or (LEAVE,))


def take_patient(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Heals the chosen hero fully, if there is one. Gives `onward`."""
    if option.target is None:
        return "onward", state
    story = convalesce(route.company, state.story, option.target, log)
    return "onward", replace(state, story=story)
