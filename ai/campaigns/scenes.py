"""What the options in a campaign's scenes are worth: choices, parleys, prices and wagers."""

from functools import partial

from msgspec.structs import replace

from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.company import scene_key
from s3tui.systems.s3.campaign.influences import Consequence
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.scenes import attempts, recovery
from s3tui.systems.s3.scenes.results import applies, lacking
from s3tui.systems.s3.scenes.script import Branch, Result
from s3tui.systems.s3.scenes.state import Attempt, StoryState

from .parleys import ParleyPricer
from .prices import (
    BREATH,
    DANGER_COSTS,
    FORTITUDE,
    FORTUNE,
    LESSON,
    rest_worth,
    reward_worth,
    threat,
    wound_costs,
)

_RELATIONS = {"friend": 0.9, "spared": 0.3, "cowed": 0.4, "enemy": -0.6, "dead": 0.0}
_EXITS = {"reward": 1.2, "join": 2.0, "market": 1.0, "train": LESSON, "downtime": 3 * LESSON}
_LEAST_ITEM = 0.4
"""The worth of an item that does nothing in a fight, since the story may ask for it."""
_DEPTH = 3
"""How many further scenes are read."""
_NEAR_MISS = 0.4
"""The share of a success that a near miss counts for, since a price may still buy it."""


def choice(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a scene's choice and of the scenes that it leads to."""
    return _branch_worth(journey, state, replace(state.story, choice=option.count), _DEPTH)


def parley_move(journey: Journey, state: RunState, option: Option) -> float:
    """Returns the worth of a move in a parley."""
    return _parley_pricer(journey, state, state.story, _DEPTH).move(option)


def price(journey: Journey, state: RunState, option: Option) -> float:
    """Returns how much better it is to pay a price for a success than to refuse."""
    if option == attempts.REFUSE:
        return 0.0
    story, company = state.story, journey.company
    branch = company.branch(story)
    if branch.parley:
        pricer = _parley_pricer(journey, state, story, _DEPTH)
        return pricer.price(option) - pricer.price(attempts.REFUSE)
    payment = _changes_worth(journey, state, attempts.prices_of(company, story)[option.count])
    if not branch.check:
        return payment + FORTITUDE
    results = branch.check.success, branch.check.failure
    paid, refused = (_result_worth(journey, state, branch, result, _DEPTH) for result in results)
    return payment + paid - refused


def wager(journey: Journey, throw: Position) -> float:
    """Returns a throw's chance to succeed, with a share for a total that gets halfway."""
    story = throw.state.story
    against = attempts.setup_of(journey.company, story).against
    succeeds = attempts.ATTEMPT_RULES[story.pending.purpose].succeeds
    worth = 0.0
    for results, chance in throw.results():
        total = results[0][0]
        target = against if isinstance(against, int) else results[1][0]
        if succeeds(total, target):
            worth += chance
        elif succeeds(2 * total, target):
            worth += chance * _NEAR_MISS
    return worth


def _branch_worth(journey: Journey, state: RunState, story: StoryState, depth: int) -> float:
    """Returns the worth of the choice that `story` has picked, reading `depth` scenes further."""
    branch = journey.company.branch(story)
    gain = _changes_worth(journey, state, branch)

    def then(result: Result) -> float:
        return _result_worth(journey, state, branch, result, depth)

    if check := branch.check:
        attempt = replace(story, attempt=Attempt("check"))
        _, chance = attempts.default_chance(journey.company, attempt)
        return gain + chance * then(check.success) + (1 - chance) * then(check.failure)
    if branch.parley:
        opening = replace(story, guard=-journey.figure(state, "parley"))
        return gain + _parley_pricer(journey, state, opening, depth).best()
    if branch.care:
        gain += 0.5 * FORTITUDE * sum(len(recovery.untreated(hero.body)) for hero in story.party)
    if branch.downtime:
        gain += add_up(wound_costs(story))
    return gain + _destination_worth(journey, state, branch.to, depth)


def _parley_pricer(
    journey: Journey, state: RunState, story: StoryState, depth: int
) -> ParleyPricer:
    """Returns a pricer of the parley that `story` has picked."""
    worth = partial(_result_worth, journey, state, journey.company.branch(story), depth=depth)
    return ParleyPricer(journey.company, story, worth)


def _result_worth(
    journey: Journey, state: RunState, branch: Branch, result: Result, depth: int
) -> float:
    """Returns the worth of one of a branch's results and of where it leads."""
    onward = _destination_worth(journey, state, result.to or branch.to, depth)
    return _changes_worth(journey, state, result) + onward


def _changes_worth(journey: Journey, state: RunState, result: Result) -> float:
    """Returns the worth of what a result gives and takes at once."""
    story = state.story

    def item_worth(key: str) -> float:
        item = journey.rewards.get(key) or journey.company.items[key]
        return max(_LEAST_ITEM, reward_worth(item, journey.company.sheet(story, story.actor)))

    gain = FORTUNE * result.fortune + BREATH * result.breath - FORTITUDE * result.damage / 3
    gain += add_up(map(item_worth, result.gain)) - add_up(map(item_worth, result.lose))
    gain += add_up(_RELATIONS[relation] for relation in result.relations.values())
    if result.rest:
        gain += rest_worth(journey, story)
    return gain + add_up(_flag_worth(journey, flag) for flag in result.set)


def _flag_worth(journey: Journey, flag: str) -> float:
    """Returns the worth of the consequences that a flag brings, or a little if it has none."""
    brought = [
        consequence
        for consequence in journey.scenario.consequences()
        if any(condition.flag == flag for condition in consequence.when)
    ]
    return add_up(map(_consequence_worth, brought)) if brought else 0.2


def _consequence_worth(consequence: Consequence) -> float:
    """Returns the worth of living under a consequence for the rest of a run."""
    on_the_road = consequence.parley + consequence.recasts + consequence.spoils - consequence.prices
    return 0.3 * on_the_road - 2 * threat(consequence)


def _destination_worth(journey: Journey, state: RunState, to: str, depth: int) -> float:
    """Returns the worth of going to an exit of the stop, or to another of its scenes."""
    story, stop = state.story, journey.stop(state)
    if to == "fight":
        return 1 - DANGER_COSTS[max(2, stop.danger)]
    if to == "recover":
        return max(wound_costs(story))
    if stop.is_exit(to):
        return _EXITS.get(to, 0.0)
    if not to:
        return 2.0  # the choice leaves all the others open
    if not depth:
        return 0.0
    story = replace(story, scene=scene_key(stop.id, to))
    return max(
        _branch_worth(journey, state, replace(story, choice=index), depth - 1)
        for index, branch in enumerate(journey.company.scenario.scenes[story.scene].choices)
        if applies(story, branch) and not lacking(journey.company, story, branch)
    )
