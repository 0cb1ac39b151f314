"""Matches with the luck of the throws taken out of the scores.

A throw's luck is the coach's value after it, less the mean over every way that it could have
landed. Its own mean is 0 however wrong those values are, so taking it out adds no bias. Each seed
is played from both seats, where each side's nth throw lands equally high.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, variance

from s3tui_ai.guides import guide_for
from s3tui_ai.study.studied import StudiedSearch

from benchmarks.shared.intervals import Z95
from s3tui import BadInput
from s3tui.analysis.judge import Judge
from s3tui.analysis.links import LinkCrosser
from s3tui.engine.dice import Result
from s3tui.engine.entries import Scenario
from s3tui.play.arguments import PolicyClass
from s3tui.play.decision import decision_at
from s3tui.play.policies import new_policy
from s3tui.play.position import Graph, Position, Results, kinds_of
from s3tui.systems import open_activity

Scores = tuple[float, float]
"""A score as played, and the same score with the luck taken out."""


def luck(judge: Judge, throw: Position, landed: Results) -> float:
    """Returns how much better for the heroes a throw landed than it does on average."""
    kind_of = kinds_of(throw) if len(landed) > 1 else lambda *results: results
    chances: dict[Hashable, float] = defaultdict(float)
    values: dict[Hashable, float] = {}
    for results, chance in throw.results():
        kind = kind_of(*results)
        chances[kind] += chance
        if kind not in values:
            values[kind] = judge.after(throw, throw.landed(results))
    return values[kind_of(*landed)] - sum(chances[kind] * values[kind] for kind in values)


def thrown(throw: Position, seed: str, counts: Counter[object]) -> Results:
    """Rolls a throw, so that each side's nth throw lands equally high in games of one seed."""
    sides = [throw.activity.cast[getattr(die, "actor", 0)][1] for die in throw.dice]
    results: list[Result] = []
    for index, die in enumerate(throw.dice):
        counts[key := (index, *sides)] += 1
        ways, chances = zip(*die.odds(), strict=True)
        results += Random(f"{seed} {key} {counts[key]}").choices(ways, chances)
    return tuple(results)


def game(
    graph: Graph, judge: Judge | None, heroes: str | PolicyClass, foes: str, seed: str
) -> Scores:
    """Plays one game, and returns the heroes' scores. Without a judge, no luck is taken out."""
    policies = {"heroes": new_policy(heroes), "foes": new_policy(foes)}
    links, counts, rng, lucky = LinkCrosser(), Counter[object](), Random(seed), 0.0
    position = graph.start()
    while not (position := links.cross(position)).outcome:
        if ask := position.ask:
            position = position.after(policies[ask.side].choose(decision_at(position, ask, rng)))
        else:
            results = thrown(position, seed, counts)
            lucky += luck(judge, position, results) if judge and position.graph is graph else 0
            position = position.landed(results)
    return position.outcome.score, position.outcome.score - lucky


def play_pairs(a: str, b: str, seeds: range, scenario: Scenario) -> list[Scores]:
    """Plays each seed from both seats, and returns the first policy's mean for each seed."""
    gc.set_threshold(50_000)
    activity = open_activity(scenario)
    guide = guide_for(activity)
    if guide is None:
        raise BadInput(f"the coach has no values for `{scenario.id}`, so its luck is unknown")
    graph, judge, found = Graph(activity), StudiedSearch(activity, guide, 3), []
    for seed in seeds:
        first, second = (
            game(graph, judge, *seats, f"{seed} {scenario.id}") for seats in ((a, b), (b, a))
        )
        found.append(((first[0] + 1 - second[0]) / 2, (first[1] + 1 - second[1]) / 2))
    return found


def score_cells(scenarios: Sequence[Sequence[Scores]]) -> list[str]:
    """Formats the mean score as played and less luck. Each scenario needs two pairs or more."""
    cells = []
    for column in 0, 1:
        scores = [[pair[column] for pair in played] for played in scenarios]
        error = sqrt(sum(variance(each) / len(each) for each in scores)) / len(scores)
        cells.append(f"{fmean(map(fmean, scores)):.1%} ± {Z95 * error:.1%}")
    return cells
