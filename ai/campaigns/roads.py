"""What the options between scenes are worth: roads, rewards, markets and downtime."""

from msgspec.structs import replace

from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.systems.s3.campaign import dealing, lessons, rewards, wounds
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.base import DEFEAT_ALARM
from s3tui.systems.s3.campaign.influences import total
from s3tui.systems.s3.campaign.maps import Place
from s3tui.systems.s3.campaign.omens import TRIGRAMS
from s3tui.systems.s3.campaign.roads import RECAST
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.stops import ENCOUNTERS
from s3tui.systems.s3.campaign.synergy import synergy
from s3tui.systems.s3.campaign.training import room_to_train
from s3tui.systems.s3.effects import Source

from .prices import (
    DANGER_COSTS,
    FORTUNE,
    LESSON,
    SCAR,
    SKILL,
    rest_worth,
    reward_worth,
    threat,
    wound_cost,
    wound_costs,
)

_PRIZES = {None: 0.0, "talent": 1.2, "gear": 1.1, "keepsake": 1.6, "any": 1.6}
_IDLE, _PARTNER, _KIN, _MOST_SYNERGY = 0.3, 0.15, 0.05, 0.5
"""The share of its worth that a piece has if nothing sets it up, and what other pieces add."""
_DISCOUNT = 0.6
"""How much each further leg counts, beside the one before."""


def road(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a road, or of casting the omen again."""
    places, omen = journey.roads(state), _omen_threat(journey, state)

    def travel(place: Place) -> float:
        ahead = _place_worth(journey, state, place, len(state.path))
        return ahead - omen * DANGER_COSTS[place.stop.danger]

    if option != RECAST:
        return travel(places[option.count])
    # The last recast is kept for the boss, where most hangs on it.
    boss = any(place.stop.kind == "boss" for place in places.values())
    spare = boss or journey.recasts_left(state) > 1
    return max(map(travel, places.values())) + (omen - 0.01 if spare else -1)


def reward(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a reward to its best bearer, or of the Fortune for taking none."""
    if option == rewards.LEAVE:
        return FORTUNE * rewards.CONSOLATION
    story, ware = state.story, journey.rewards[option.what]
    able = dealing.bearers(journey, story, ware)
    alone = max(reward_worth(ware, journey.company.sheet(story, who)) for who in able)
    return alone * _fit(journey, state, ware)


def _fit(journey: Journey, state: RunState, piece: Source) -> float:
    """Returns how many times its own worth a piece has, given what else the company holds."""
    fit = synergy(journey.company, state.story, piece)
    if fit.missing:
        return _IDLE
    return 1 + min(_MOST_SYNERGY, _PARTNER * len(fit.partners) + _KIN * len(fit.kin))


def talent(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a talent's best lesson, less any healing that its hero gives up."""
    if option.target is None:
        return 0.0
    _, picked = lessons.take_talent(journey, state, option, [])
    best = max(
        lesson(journey, picked, one) for one in lessons.offer_lesson(journey, picked).options
    )
    return best - (wound_costs(state.story)[option.target] if state.downtime else 0.0)


def lesson(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of improving the picked talent, or of swapping it."""
    sheet, old = (
        journey.company.sheet(state.story, state.story.actor),
        lessons.picked_talent(journey, state),
    )
    if option.verb == "improve":
        improvement = journey.company.improvements[option.what]
        return LESSON * _fit(journey, state, old) * _fit(journey, state, improvement)
    new = journey.rewards[option.what]
    gained = reward_worth(new, sheet) * _fit(journey, state, new)
    return gained - reward_worth(old, sheet) * _fit(journey, state, old)


def care(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a scar, and a little for the default among the other options."""
    if option.verb == "scar":
        scar = journey.company.scars[option.what]
        closed = wounds.closed_by(scar, state.story, option.target or 0)
        return add_up(map(wound_cost, closed)) - SCAR
    ask = wounds.offer_care(journey, state)
    return 0.01 if option == ask.options[ask.default] else 0.0


def purchase(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a ware or a cure, less its price."""
    if option == rewards.LEAVE:
        return 0.0
    gain = reward(journey, state, option) if option.what else patient(journey, state, option)
    price = FORTUNE * rewards.price(journey, state, option.what)
    last_act = state.act + 1 == len(journey.scenario.acts)
    # In the last act there is little left to save for.
    return gain - (price / 4 if last_act else price)


def bearer(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of giving a reward to a hero, and a little more if they have few."""
    story, who = state.story, option.target or 0
    worth = reward_worth(journey.rewards[option.what], journey.company.sheet(story, who))
    return worth - len(story.party[who].kit) / 20


def patient(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of curing a hero."""
    return wound_costs(state.story)[option.target or 0]


def downtime(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a hero's downtime. Training comes only after all healing."""
    if option.verb == "recover":
        return wound_costs(state.story)[state.story.actor]
    return 0.01 if option.verb == "rebalance" and training(journey, state) else 0.0


def training(journey: Journey, state: RunState) -> float:
    """Returns what Rebalancing would be worth in the hero's later fights."""
    return SKILL * room_to_train(journey.company.sheet(state.story, state.story.actor))


def _omen_threat(journey: Journey, state: RunState) -> float:
    """Returns how much worse the omen in force is than the mean omen."""
    omens = journey.scenario.omens
    if not omens or state.omen is None:
        return 0.0
    mean = add_up(map(threat, (*omens.ground.values(), *omens.foes.values()))) / len(TRIGRAMS)
    return add_up(map(threat, omens.influences(state.omen))) - mean


def _place_worth(journey: Journey, state: RunState, place: Place, leg: int) -> float:
    """Returns the worth of a place and of the best road beyond it."""
    story, stop = state.story, place.stop
    costs, exits = wound_costs(story), journey.exits[stop.id]
    prize = _PRIZES[journey.prize_at(place)]
    if stop.kind in ENCOUNTERS:
        gain = 0.9 * prize + FORTUNE * total(journey.influences(state, stop), "spoils")
    else:
        gain = 0.6 * prize
    gain -= DANGER_COSTS[stop.danger] * (1 + add_up(costs) / len(story.present) / 1.5)
    if stop.kind in ENCOUNTERS and journey.is_caught(
        replace(state, alarm=state.alarm + DEFEAT_ALARM)
    ):
        gain -= 2 * DANGER_COSTS[stop.danger]  # one more loss would end the run
    if "market" in exits:
        gain += min(story.fortune, 12) / 6 - 0.3
    if "train" in exits:
        gain = max(gain, LESSON)
    if "recover" in exits:
        gain = max(gain, *costs) + rest_worth(journey, story)
    recruit = 1.2 if "join" in exits else 0.0
    talk = 0.3 if stop.kind in ("scene", "parley") else 0.0
    gain += recruit + talk
    onward = [journey.map(state)[leg + 1][lane] for lane in place.onward]
    beyond = max((_place_worth(journey, state, later, leg + 1) for later in onward), default=0)
    return gain + _DISCOUNT * beyond
