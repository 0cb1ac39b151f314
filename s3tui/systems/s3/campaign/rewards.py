"""Growth: what is offered after a win or at a market, and who takes it."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.campaign.events import RewardTaken
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.maps import dealer, shuffled
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.campaign.stops import Prize
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Armor, Talent, Weapon
from s3tui.systems.s3.heroes.build import BUDGETS
from s3tui.systems.s3.scenes.downtime import convalesce
from s3tui.systems.s3.scenes.results import apply_result
from s3tui.systems.s3.scenes.script import Result
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.travel import end_scene

OFFERED = 3
CONSOLATION = 1
"""The Fortune that is taken in place of a reward."""
TALENT_PRICE, GEAR_MARKUP, PHYSICIAN_PRICE = 4, 2, 3
PRIZES: tuple[Prize, ...] = ("talent", "gear", "keepsake")
_STALLS: tuple[Prize, ...] = ("talent", "gear", "gear", "keepsake", "keepsake")
_MOST_POOL_GAP = 2
"""A weapon is not offered to a hero whose pool for it is further than this below their best."""
LEAVE = Option("leave")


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
    if isinstance(reward, Talent) and (
        len(fighter.talents) >= BUDGETS["talents"] or not reward.suits(fighter.skills)
    ):
        return False
    practised = [weapon for weapon in sheet.weapons if _practised(weapon.skill, sheet)]
    ranges = {None, *(weapon.range != "close" for weapon in practised)}
    if any(e.when == "attack" and e.own.ranged not in ranges for e in reward.effects):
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


def bearers(route: CampaignActivity, story: StoryState, reward: Reward) -> list[int]:
    """The heroes who could take a reward. A keepsake is shared, so the first hero carries it."""
    if isinstance(reward, Keepsake):
        return [0] if reward.price and not story.holds(reward.id) else []
    return [who for who in story.present if suits(reward, route.company.sheet(story, who))]


def _deal_rewards(
    route: CampaignActivity, story: StoryState, prizes: Sequence[Prize], rng: Random
) -> tuple[str, ...]:
    """The ID of a usable reward for each prize, of another kind if its own has run out."""
    deck = [r for r in shuffled([*route.rewards.values()], rng) if bearers(route, story, r)]
    dealt = []
    for prize in prizes[: len(deck)]:
        dealt.append(next((r for r in deck if prize_of(r) == prize), deck[0]))
        deck.remove(dealt[-1])
    return tuple(reward.id for reward in dealt)


def lay_out_wares(route: CampaignActivity, state: RunState, shopping: bool) -> RunState:
    """Deals the goods of a market, or the rewards on offer, into `wares`.

    The last reward is of another kind than the road's, so that there is always a surprise.
    """
    rng = dealer(state.lots, "wares", state.act, len(state.path), state.seen[-1])
    count, place = max(1, OFFERED + route.figure(state, "choices")), route.place(state)
    main = route.stop(state).reward or (place.prize if place else "any")
    others = shuffled([prize for prize in PRIZES if prize != main], rng)
    prizes = (others * count if main == "any" else [main] * max(1, count - 1) + others)[:count]
    wares = _deal_rewards(route, state.story, _STALLS if shopping else prizes, rng)
    return replace(state, wares=wares, shopping=shopping)


def with_gifts(route: CampaignActivity, state: RunState, log: Log) -> RunState:
    """The state after the campaign's `gifts` are handed to random heroes."""
    story, rng = state.story, dealer(state.lots, "gifts")
    for key in _deal_rewards(route, story, ["any"] * route.scenario.gifts, rng):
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
    reward = route.rewards.get(key)
    if reward is None or isinstance(reward, Talent):
        usual = TALENT_PRICE if reward else PHYSICIAN_PRICE
    else:
        usual = reward.price if isinstance(reward, Keepsake) else reward.cost + GEAR_MARKUP
    return max(1, usual + route.figure(state, "prices"))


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
