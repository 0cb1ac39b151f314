"""Moving on: from act to act, from omen to road, and in and out of a stop's scenes."""

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.s3.body import fresh_body
from s3tui.systems.s3.campaign import lessons, rewards
from s3tui.systems.s3.campaign.acts import Ending
from s3tui.systems.s3.campaign.company import scene_key
from s3tui.systems.s3.campaign.events import (
    ActBegun,
    ConsequenceFelt,
    OmenCast,
    Recruited,
    RivalReturned,
    StopReached,
)
from s3tui.systems.s3.campaign.maps import Lots, dealer, shuffled
from s3tui.systems.s3.campaign.omens import Casting
from s3tui.systems.s3.campaign.remarks import remark
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.spec import MOST_COMPANY
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.campaign.stops import MOST_RETRIES, START, Stop
from s3tui.systems.s3.campaign.voices import Cue
from s3tui.systems.s3.scenes import travel
from s3tui.systems.s3.scenes.events import Recounted, SceneOpened
from s3tui.systems.s3.scenes.results import applies, change_breath
from s3tui.systems.s3.scenes.state import StoryState

RECAST = Option("recast")
_ARRIVAL_CUES: dict[str, Cue] = {"boss": "boss", "rest": "rest", "market": "market"}
_EXIT_TRIGGERS = {"road": "onward", "market": "browse", "fight": "muster", "downtime": "train"}


def declare_lots(route: CampaignActivity, state: RunState) -> tuple[tuple[Die, ...], RunState]:
    """The coins that decide the run's maps, rewards and markets."""
    return (Lots(),), state


def resolve_lots(
    route: CampaignActivity, state: RunState, results: tuple[Result, ...], log: Log
) -> Transition:
    """Records the lots and hands out what the start gives, and any gifts. Gives `begin`."""
    state = rewards.with_start(route, replace(state, lots=results[0]), log)
    return "begin", rewards.with_gifts(route, state, log)


def begin_act(route: CampaignActivity, state: RunState, log: Log) -> Transition:
    """Starts an act at its opening stop (`arrive`), or at its first leg (`cast` or `fork`)."""
    log += [Turn(0), ActBegun(state.act)]
    state = replace(state, path=(), omen=None, recasts=0, alarm=0)
    rng = dealer(state.lots, "opening", state.act)
    openings = shuffled(route.scenario.acts[state.act].openings, rng)
    return _arrive(state, openings[0], log) if openings else _next_leg(route, state)


def _next_leg(route: CampaignActivity, state: RunState) -> Transition:
    """Clears the omen. Gives `cast` if the campaign has omens, and otherwise `fork`."""
    return "cast" if route.scenario.omens else "fork", replace(state, omen=None)


def declare_omen(route: CampaignActivity, state: RunState) -> tuple[tuple[Die, ...], RunState]:
    """The coins that cast a hexagram."""
    return (Casting(),), state


def resolve_omen(
    route: CampaignActivity, state: RunState, results: tuple[Result, ...], log: Log
) -> Transition:
    """Records the hexagram as this leg's omen. Gives `fork`."""
    log += [OmenCast(results[0]), Turn(0)]
    return "fork", replace(state, omen=results[0])


def offer_road(route: CampaignActivity, state: RunState) -> Ask:
    """Asks which road to take, or whether to cast the omen again if that is allowed."""
    roads = [
        Option("travel", place.stop.id, count=lane) for lane, place in route.roads(state).items()
    ]
    if route.recasts_left(state):
        roads.append(RECAST)
    return Ask("road", "heroes", 0, tuple(roads))


def take_road(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Travels to the chosen stop (`arrive`), or spends a recast (`cast`)."""
    if option == RECAST:
        log.append(Turn(0))
        return "cast", replace(state, recasts=state.recasts + 1, omen=None)
    return _arrive(replace(state, path=(*state.path, option.count)), route.stops[option.what], log)


def _arrive(state: RunState, stop: Stop, log: Log) -> Transition:
    """Enters a stop, heading for its first scene. Gives `arrive`."""
    log.append(StopReached(stop.id))
    story = replace(state.story, heading=START, steps=0, taken=frozenset(), actor=0)
    return "arrive", replace(state, story=story, seen=(*state.seen, stop.id), retries=0)


def turn_page(route: CampaignActivity, state: RunState, log: Log) -> Transition:
    """Opens the stop's next scene, or takes the exit that the story leads to.

    A scene gives `detour`, `offer` or `onward`. An exit gives `muster`, `reward`, `browse`,
    `recover`, `train` or `onward`.
    """
    state = replace(state, after_fight=False)
    story, stop = state.story, route.stop(state)
    way = story.heading
    if stop.is_exit(way):
        return _take_exit(route, state, way, log)
    story = replace(story, heading=way and scene_key(stop.id, way))
    trigger, story = travel.turn_page(route.company, story, log)
    state = replace(state, story=replace(story, actor=_subject(stop, story)))
    opens_act = any(stop is one for one in route.scenario.acts[state.act].openings)
    cue: Cue | None = "act" if opens_act else _ARRIVAL_CUES.get(stop.kind)
    if cue and way == START:
        state = remark(route, state, cue, log)
    return "onward" if trigger == "end" else trigger, state


def _subject(stop: Stop, story: StoryState) -> int:
    """Returns who pays and gains by a stop's choices: the hero it waits for, or else the first."""
    voices = {condition.hero for condition in stop.when if condition.hero}
    return next((who for who in story.present if story.party[who].voice in voices), 0)


def _take_exit(route: CampaignActivity, state: RunState, way: str, log: Log) -> Transition:
    """Leaves the stop's scenes by an exit, and readies whatever it leads to."""
    story, stop = state.story, route.stop(state)
    if way == "reward" and route.is_last_fight(stop):
        way = "road"
    if way == "fight" and state.retries > MOST_RETRIES:
        log.append(Recounted("The fight is called off, and the company moves on."))
        way = "road"
    story = replace(story, heading="", attempt=None)
    state = replace(state, story=travel.end_scene(route.company, story))
    log.append(Turn(0))
    if way == "join":
        state, joined = _recruit(route, state, log)
        way = "road" if joined else "reward"
    if way == "fight" and stop.kind == "boss":
        log += [RivalReturned(r.id, r.returns.index(back)) for r, back in route.comebacks(state)]
    if way in ("reward", "market"):
        state = rewards.lay_out_wares(route, state, shopping=way == "market")
    if way == "market" and rewards.offer_purchase(route, state).options == (rewards.LEAVE,):
        log.append(Recounted("Nothing here is within your means."))
    if way in ("train", "downtime"):
        state = lessons.begin(route, state, way == "downtime")
    return _EXIT_TRIGGERS.get(way, way), state


def take_choice(route: CampaignActivity, state: RunState, option: Option, log: Log) -> Transition:
    """Takes a choice as an adventure does, with the same triggers.

    A parley starts with the influences' `parley` taken off the other party's throws.
    """
    trigger, story = travel.take_choice(route.company, state.story, option, log)
    if trigger == "talk":
        story = replace(story, guard=-route.figure(state, "parley"))
    return trigger, replace(state, story=story)


def _recruit(route: CampaignActivity, state: RunState, log: Log) -> tuple[RunState, bool]:
    """Adds the stop's recruit if there is room. Returns the state, and whether they joined."""
    story, company = state.story, route.company
    who = company.place_of(company.recruits[state.seen[-1]])
    joined = story.party[who].away and len(story.present) < MOST_COMPANY
    log.append(Recruited(who, joined))
    if joined:
        body = fresh_body(company.sheet(story, who), lasting=True)
        state = replace(state, story=story.with_member(who, body=body, away=False))
    return state, joined


def move_on(route: CampaignActivity, state: RunState, log: Log) -> Transition:
    """Leaves a stop, restoring Breath and announcing new consequences.

    Gives `cast` or `fork` for the next leg, `begin` for the next act, `arrive` for the finale, or
    `end`.
    """
    campaign, story = route.scenario, state.story
    if wind := max(0, route.figure(state, "second_wind")):
        for who in story.present:
            story = change_breath(route.company, story, who, wind, [])
    state = replace(state, story=story, wares=(), shopping=False)
    holding = [one.id for one in route.consequences(state)]
    felt = [key for key in holding if key not in state.noted]
    state = replace(state, noted=frozenset(holding))
    log += [*map(ConsequenceFelt, felt), Turn(0)]
    if route.roads(state):
        return _next_leg(route, state)
    if state.act + 1 < len(campaign.acts):
        return "begin", replace(state, act=state.act + 1)
    if campaign.finale and route.stop(state).id != campaign.finale.id:
        return _arrive(replace(state, omen=None), campaign.finale, log)
    return "end", state


def ending_of(route: CampaignActivity, state: RunState) -> Ending:
    """The first of the campaign's endings that fits a finished run."""
    return next(
        ending
        for ending in route.scenario.endings
        if ending.won != state.fallen
        and ending.act in (0, state.act + 1)
        and (route.is_caught(state) or not ending.caught)
        and applies(state.story, ending)
    )


def close(route: CampaignActivity, state: RunState, log: Log) -> Transition:
    """Tells the run's ending, and after a win what became of each hero. Gives `end`."""
    ending = ending_of(route, state)
    log += [Turn(0), SceneOpened(ending.id, ending.name), Recounted(ending.text)]
    story, asides = state.story, list(ending.asides)
    for who in story.present:
        voice = route.voices.get(story.party[who].voice)
        if voice and ending.won:
            asides += voice.asides
    log += [Recounted(aside.text) for aside in asides if applies(story, aside)]
    return "end", state


def outcome(route: CampaignActivity, state: RunState) -> Outcome:
    """The result of a finished run. Its `rounds` is the number of stops visited."""
    carried = travel.survivors(route.company, state.story)
    return Outcome(float(not state.fallen), ending_of(route, state).id, len(state.seen), carried)
