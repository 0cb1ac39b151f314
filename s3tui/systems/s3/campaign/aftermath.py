"""What a stop's fight or chase does to the run once it is over."""

from msgspec.structs import replace

from s3tui.engine.stages import Log, Outcome
from s3tui.systems.s3.campaign.base import DEFEAT_ALARM, RETREAT_ALARM
from s3tui.systems.s3.campaign.encounters import without_benched
from s3tui.systems.s3.campaign.events import AlarmRaised, EncounterEnded, GoalMet, WoundClosed
from s3tui.systems.s3.campaign.influences import Influence, total
from s3tui.systems.s3.campaign.remarks import remark
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState, Transition
from s3tui.systems.s3.combat.goals import goals_met
from s3tui.systems.s3.scenes import recovery
from s3tui.systems.s3.scenes.events import Recounted
from s3tui.systems.s3.scenes.results import apply_result, open_menu, relate
from s3tui.systems.s3.scenes.script import Result
from s3tui.systems.s3.scenes.state import StoryState
from s3tui.systems.s3.scenes.travel import after_clash


def leave(route: CampaignActivity, state: RunState, outcome: Outcome, log: Log) -> Transition:
    """Applies an encounter's outcome to the run.

    Gives `fall` if the run is lost, `move_on` after its last fight, and otherwise `tend`.
    """
    stop, influences = route.stop(state), route.influences(state)
    won, retreated = outcome.score > 0.5, outcome.ending == "retreated"
    log.append(EncounterEnded(stop.id, won, outcome.rounds, retreated))
    if stop.kind == "boss":
        came = {rival.id for rival, _ in route.comebacks(state)}
        state = replace(state, returned=state.returned | came, fallen=not won)
    state = replace(state, story=_take_back(route, state, outcome, log), benched=())
    if won:
        state = _after_win(route, state, outcome, influences, log)
    elif retreated:
        state = _after_retreat(route, state, log)
    else:
        state = _after_loss(route, state, influences, log)
    if state.fallen or route.is_caught(state):
        return "fall", replace(state, fallen=True)
    if "fight" in stop.scenes_after(won):
        state = replace(state, retries=state.retries + 1)
    if route.is_last_fight(stop):
        return "move_on", state
    trigger, story = open_menu("tend", replace(state.story, tended=frozenset()), log)
    return trigger, replace(state, story=story, after_fight=True)


def _take_back(route: CampaignActivity, state: RunState, outcome: Outcome, log: Log) -> StoryState:
    """Returns the story with the heroes' wounds, and with what became of the foes."""
    story = after_clash(route.company, without_benched(state), outcome, log)
    for who in state.benched:
        story = story.with_member(who, away=False)
    loose = {s.fighter for s in outcome.carried if s.side == "foes" and s.fate in ("fled", "out")}
    for rival in route.scenario.rivals:
        if rival.fighter.id in loose:
            log.append(Recounted(f"{rival.name} gets away, and will not forget this."))
            story = relate(story, rival.id, "enemy", log)
    return story


def _after_win(
    route: CampaignActivity,
    state: RunState,
    outcome: Outcome,
    influences: list[Influence],
    log: Log,
) -> RunState:
    """Tells the win, and pays its spoils and those of the optional goals that were met."""
    stop, company = route.stop(state), route.company
    assert stop.scenario is not None
    state = replace(state, story=apply_result(company, state.story, stop.sequel(True), log))
    state = remark(route, state, "won", log) if stop.kind in ("elite", "boss") else state
    goals = goals_met(stop.scenario, outcome)
    log += [GoalMet(goal.text, goal.fortune) for goal in goals]
    if route.is_last_fight(stop):
        return state
    spoils = max(0, total(influences, "spoils")) + sum(goal.fortune for goal in goals)
    story = apply_result(company, state.story, Result(fortune=spoils), log)
    for _ in range(total(influences, "mending")):
        story = _close_worst_wound(route, story, log)
    return replace(state, story=story)


def _after_loss(
    route: CampaignActivity, state: RunState, influences: list[Influence], log: Log
) -> RunState:
    """Tells the loss and, unless it was to a boss, takes the forfeit and raises the alarm."""
    story = apply_result(route.company, state.story, route.stop(state).sequel(False), log)
    if state.fallen:
        return replace(state, story=story)
    state = remark(route, replace(state, story=story), "lost", log)
    return _pay(route, state, max(0, total(influences, "forfeit")), DEFEAT_ALARM, log)


def _after_retreat(route: CampaignActivity, state: RunState, log: Log) -> RunState:
    """Takes the price of a retreat. Of the stop's `lost`, only its flags and relations follow."""
    lost = route.stop(state).lost
    result = Result(to="road", set=lost.set, clear=lost.clear, relations=lost.relations)
    state = replace(state, story=apply_result(route.company, state.story, result, log))
    state = remark(route, state, "retreat", log)
    return _pay(route, state, route.scenario.base.retreat or 0, RETREAT_ALARM, log)


def _pay(route: CampaignActivity, state: RunState, fortune: int, alarm: int, log: Log) -> RunState:
    """Takes Fortune from the company, and raises the alarm if the campaign has one."""
    story = apply_result(route.company, state.story, Result(fortune=-fortune), log)
    if route.scenario.base.alarm:
        state = replace(state, alarm=min(route.scenario.base.alarm, state.alarm + alarm))
        log.append(AlarmRaised(state.alarm))
    return replace(state, story=story)


def _close_worst_wound(route: CampaignActivity, story: StoryState, log: Log) -> StoryState:
    """Heals the worst open wound of the wounded hero with the least Fortitude."""
    hurt = [who for who in story.present if recovery.untreated(story.party[who].body)]
    if not hurt:
        return story
    who = min(hurt, key=lambda who: story.party[who].body.fortitude)
    body = story.party[who].body
    wounds = body.wounds or ()
    worst = max(recovery.untreated(body), key=lambda index: wounds[index].toll or 3)
    log.append(WoundClosed(who))
    healed = recovery.apply_treatment(route.company.sheet(story, who), body, worst, "healed")
    return story.with_member(who, body=healed)
