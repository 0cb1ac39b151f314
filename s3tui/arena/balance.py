"""The balance report: the facts that activities declare about recorded games, added up."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

from s3tui.arena.results import Circumstance, FactCounts, points_of
from s3tui.engine.facts import (
    CHOICES,
    COMEBACKS,
    FALLS,
    FIRST_MOVE,
    Fact,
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


def topics_among(keys: Collection[str]) -> dict[str, Topic]:
    """The topics with these keys, in order. With none, it spares loading every rule system."""
    return {key: topic for key, topic in topics().items() if key in keys} if keys else {}


def facts_in(game: Game) -> Iterator[Fact]:
    """Yields the balance facts of every activity that a recorded game finished."""
    steps: dict[Graph, list[TranscriptEntry]] = {}
    for entry in game.history:
        before, after = entry.before, entry.after
        state, ask, dice = (before.state, before.ask, before.dice) if before else (None, None, ())
        goes_on = bool(after.ask or after.dice)
        step = TranscriptEntry(state, ask, entry.option, dice, entry.events, after.state, goes_on)
        steps.setdefault(after.graph, []).append(step)
        if after.outcome:
            played = Transcript(steps.pop(after.graph), after.outcome, linked=bool(steps))
            yield from after.activity.facts(played)


def count_facts(facts: Iterable[Fact]) -> FactCounts:
    """Sums one game's facts by topic and label."""
    counts: FactCounts = {}
    for fact in facts:
        labels = counts.setdefault(fact.topic.key, {})
        hits, tries = labels.get(fact.label, (0, 0))
        labels[fact.label] = hits + points_of(fact.score), tries + 2
    return counts


def circumstances(facts: Iterable[Fact]) -> list[Circumstance]:
    """Returns the rounds and the reasons that one game's facts give."""
    return [
        Circumstance(fact.topic.key, fact.label, fact.round, fact.reason)
        for fact in facts
        if fact.round or fact.reason
    ]
