"""The balance report: the facts that activities declare about recorded games, added up."""

from functools import cache

from s3tui.arena.results import FactCounts, points_of
from s3tui.engine.facts import (
    CHOICES,
    COMEBACKS,
    FALLS,
    FIRST_MOVE,
    Topic,
    Transcript,
    TranscriptEntry,
)
from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.systems import load_system, system_ids


@cache
def topics() -> dict[str, Topic]:
    """Every topic of the balance report by key, in the order in which they are shown."""
    kinds = [kind for name in system_ids() for kind in load_system(name).activities.values()]
    declared = [topic for kind in kinds for topic in kind.topics]
    return {topic.key: topic for topic in (FIRST_MOVE, COMEBACKS, FALLS, *declared, CHOICES)}


def facts_of(game: Game) -> FactCounts:
    """The balance facts of a recorded game, summed over every activity that it finished."""
    facts: FactCounts = {}
    steps: dict[Graph, list[TranscriptEntry]] = {}
    for entry in game.history:
        before, after = entry.before, entry.after
        state, ask, dice = (before.state, before.ask, before.dice) if before else (None, None, ())
        goes_on = bool(after.ask or after.dice)
        step = TranscriptEntry(state, ask, entry.option, dice, entry.events, after.state, goes_on)
        steps.setdefault(after.graph, []).append(step)
        if after.outcome:
            played = Transcript(steps.pop(after.graph), after.outcome, linked=bool(steps))
            for topic, label, score in after.activity.facts(played):
                hits, tries = facts.setdefault(topic.key, {}).get(label, (0, 0))
                facts[topic.key][label] = hits + points_of(score), tries + 2
    return facts
