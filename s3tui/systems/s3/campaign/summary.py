"""The summary of a finished run: its road, its build, what ended it and what it found."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from s3tui.engine.events import Event
from s3tui.engine.summary import (
    ActVisit,
    Finds,
    Holding,
    RunStep,
    RunSummary,
    StopResult,
    StopVisit,
)
from s3tui.engine.text import counted, paragraphs
from s3tui.systems.s3.campaign import events as ev
from s3tui.systems.s3.campaign.roads import ending_of
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.tally import Tally
from s3tui.systems.s3.combat.events import Hurt, Left
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.scenes.events import Recounted

_MOST_FALLS, _MOST_FAMILIES = 4, 3


def summary(route: CampaignActivity, steps: Sequence[RunStep]) -> RunSummary:
    """Returns the summary of a finished run from all its steps, those of its fights included."""
    campaign, state = route.scenario, steps[-1].state
    events = [event for step in steps if step.activity is route for event in step.events]
    tally, road = Tally(route, state, events), _road(route, events)
    told = [event.text for event in steps[-1].events if isinstance(event, Recounted)]
    start, foes = campaign.chosen_start, _foes(route, steps)
    return RunSummary(
        ending=ending_of(route, state).name,
        closing=tuple(paragraph for text in told for paragraph in paragraphs(text)),
        cause=(*_cause(route, state, road[-1]), *_last_fight(route, steps, tally.won)),
        road=road,
        build=tuple(holding for holding in _build(route, state, tally) if holding.text),
        score=tally.score(),
        founders=tuple(hero.name for hero in campaign.founders),
        start=start.name if start else "",
        widened=len({key for deed in campaign.deeds for key in deed.rewards} - campaign.withheld()),
        finds=Finds(
            foes=foes,
            rewards=_rewards(route, steps, events),
            rivals=_rivals(route, state, foes),
            deeds=tuple(deed.id for deed in campaign.deeds if tally.fulfils(deed)),
        ),
    )


def _road(route: CampaignActivity, events: Sequence[Event]) -> tuple[ActVisit, ...]:
    """Returns each act's stops, with the result of the last encounter at each."""
    acts: list[tuple[str, list[StopVisit]]] = []
    for event in events:
        if isinstance(event, ev.ActBegun):
            acts.append((route.scenario.acts[event.act].name, []))
        elif isinstance(event, ev.StopReached):
            stop = route.stops[event.stop]
            acts[-1][1].append(StopVisit(stop.name, stop.kind, "passed"))
        elif isinstance(event, ev.EncounterEnded):
            failure: StopResult = "retreated" if event.retreated else "lost"
            visits = acts[-1][1]
            visits[-1] = replace(visits[-1], result="won" if event.won else failure)
    return tuple(ActVisit(name, tuple(visits)) for name, visits in acts)


def _build(route: CampaignActivity, state: RunState, tally: Tally) -> Iterator[Holding]:
    """Yields what each hero ended with, and then what the company shared."""
    company, story = route.company, state.story
    for who in story.present:
        fighter, member = company.sheet(story, who).fighter, story.party[who]
        # An improved talent has a comma in its name.
        talents = " · ".join(talent.name for talent in fighter.talents)
        found = [item for item in fighter.items if item.id in member.kit]
        gear = ", ".join(one.name for one in (*fighter.weapons, fighter.armor, *found) if one)
        scars = ", ".join(company.scars[key].name for key in member.scars)
        parts = (talents, gear, scars and f"Scarred: {scars}")
        yield Holding(route.cast[who][0], " ".join(f"{part}." for part in parts if part))
    yield Holding("Keepsakes", ", ".join(one.name for one in company.keepsakes(story)))
    leaned_on = (+tally.families).most_common(_MOST_FAMILIES)
    yield Holding("Families", ", ".join(f"{name} ({count})" for name, count in leaned_on))
    yield Holding("Settled", ", ".join(voice.name for voice in tally.settled))


def _cause(route: CampaignActivity, state: RunState, act: ActVisit) -> Iterator[str]:
    """Yields a sentence on what ended the run and, if that was the alarm, what raised it."""
    if route.is_caught(state):
        yield f"The alarm reached {state.alarm} in act {state.act + 1}."
        setbacks = {"lost": "a defeat at", "retreated": "a retreat from"}
        raised = [f"{setbacks[s.result]} {s.name}" for s in act.stops if s.result in setbacks]
        yield f"It was raised by {join_phrases(raised)}."
        return
    boss = [stop.name for stop in act.stops if stop.kind == "boss"][-1]
    if state.fallen:
        yield f"Lost at {boss}, the boss of act {state.act + 1}."
    else:
        yield f"Won at {boss}, after {counted(len(state.seen), 'stop')}."


def _last_fight(route: CampaignActivity, steps: Sequence[RunStep], won: bool) -> list[str]:
    """Says who on the losing side fell to whom in the last encounter, or else how it ended."""
    runs = groupby(steps, lambda step: step.activity is route)
    encounter = [list(run) for on_road, run in runs if not on_road][-1:]
    if not encounter:
        return []
    victims: dict[tuple[str, str], list[str]] = {}
    for step in encounter[0]:
        if isinstance(step.activity, Field):
            for victim, by, means in _falls(
                step.activity, step.events, "foes" if won else "heroes"
            ):
                victims.setdefault((by, means), []).append(victim)
    falls = [
        f"{by} felled {join_phrases(names)} ({means})."
        if by
        else f"{join_phrases(names)} went down ({means})."
        for (by, means), names in victims.items()
    ]
    last = encounter[0][-1]
    if falls or not last.outcome:
        return falls[-_MOST_FALLS:]
    return paragraphs(last.activity.presenter.epilogue(last.outcome))[:1]


def _falls(field: Field, events: Sequence[Event], side: str) -> Iterator[tuple[str, str, str]]:
    """Yields each fighter of a side who is put out of the fight, by whom if anyone, and how."""
    for event in events:
        if not isinstance(event, Hurt | Left) or field.cast[event.who][1] != side:
            continue
        victim = field.name(event.who)
        if isinstance(event, Left):
            if event.by is not None:
                yield victim, field.name(event.by), event.edge or event.how
        elif event.severity == "knockout" and event.by is None:
            yield victim, "", event.source or event.cause
        elif event.severity == "knockout" and event.by is not None:
            yield victim, field.name(event.by), field.weapon(event.by, event.source).name


def _foes(route: CampaignActivity, steps: Sequence[RunStep]) -> dict[str, bool]:
    """Returns each foe that was met, and whether the company won an encounter with them."""
    foes: dict[str, bool] = {}
    for step in steps:
        if step.outcome and step.activity is not route:
            for met in step.outcome.carried:
                if met.side == "foes":
                    foes[met.fighter] = foes.get(met.fighter, False) or step.outcome.score > 0.5
    return foes


def _rewards(
    route: CampaignActivity, steps: Sequence[RunStep], events: Sequence[Event]
) -> dict[str, bool]:
    """Returns each reward that was offered or given, and whether the company took it."""
    states = [step.state for step in steps if step.activity is route]
    taken = {e.reward for e in events if isinstance(e, ev.RewardTaken | ev.TalentSwapped)}
    taken.update(one.id for state in states for one in route.company.keepsakes(state.story))
    offered = {key for state in states for key in state.wares}
    return {key: key in taken for key in route.company.pool if key in offered or key in taken}


def _rivals(route: CampaignActivity, state: RunState, fought: Container[str]) -> dict[str, str]:
    """Returns each rival that was fought or dealt with, and how they were left."""
    relations = dict(state.story.relations)
    return {
        rival.id: relations.get(rival.id, "")
        for rival in route.scenario.rivals
        if rival.id in relations or rival.fighter.id in fought
    }
