"""Two policies over a pack's skirmishes, with the luck of the throws taken out of the scores.

A throw's luck is the coach's value after it, less the mean over every way that it could have
landed. Its own mean is 0 however wrong those values are, so taking it out adds no bias. Each seed
is played from both seats, where each side's nth throw lands equally high.
"""

import gc
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance

from s3tui_ai.guides import guide_for
from s3tui_ai.study.studied import StudiedSearch

from s3tui.analysis.judge import Judge
from s3tui.analysis.links import Links
from s3tui.engine.dice import Result
from s3tui.packs.library import Library
from s3tui.play.decision import decision_at
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph, Position, Results, kinds_of
from s3tui.systems import open_activity

Scores = tuple[float, float]
"""As played, and less the luck."""


def luck(judge: Judge, throw: Position, landed: Results) -> float:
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
    sides = [throw.activity.cast[getattr(die, "actor", 0)][1] for die in throw.dice]
    results: list[Result] = []
    for index, die in enumerate(throw.dice):
        counts[key := (index, *sides)] += 1
        ways, chances = zip(*die.odds(), strict=True)
        results += Random(f"{seed} {key} {counts[key]}").choices(ways, chances)
    return tuple(results)


def game(graph: Graph, judge: Judge, heroes: str, foes: str, seed: str) -> Scores:
    policies = {"heroes": load_policy(heroes)(), "foes": load_policy(foes)()}
    links, counts, rng, lucky = Links(), Counter[object](), Random(seed), 0.0
    position = graph.start()
    while not (position := links.cross(position)).outcome:
        if ask := position.ask:
            position = position.after(policies[ask.side].choose(decision_at(position, ask, rng)))
        else:
            results = thrown(position, seed, counts)
            lucky += luck(judge, position, results) if position.graph is graph else 0
            position = position.landed(results)
    return position.outcome.score, position.outcome.score - lucky


def pairs(pack: Path, a: str, b: str, seeds: range, name: str) -> list[Scores]:
    """The first policy's mean over both seats, for each seed."""
    gc.set_threshold(50_000)
    activity = open_activity(Library([pack]).find(name))
    guide = guide_for(activity)
    assert guide is not None
    graph, judge, found = Graph(activity), StudiedSearch(activity, guide, 3), []
    for seed in seeds:
        first, second = (game(graph, judge, *seats, f"{seed} {name}") for seats in ((a, b), (b, a)))
        found.append(((first[0] + 1 - second[0]) / 2, (first[1] + 1 - second[1]) / 2))
    return found


def line(title: str, skirmishes: Sequence[Sequence[Scores]]) -> str:
    cells = []
    for column in 0, 1:
        scores = [[pair[column] for pair in played] for played in skirmishes]
        error = sqrt(sum(variance(each) / len(each) for each in scores)) / len(scores)
        cells.append(f"{fmean(map(fmean, scores)):.3f} ±{1.96 * error:.3f}")
    return f"{title:24} {cells[0]} as played, {cells[1]} less luck"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path)
    parser.add_argument("policies", nargs=2)
    parser.add_argument("--pairs", type=int, default=10, help="of games, in each skirmish")
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    library = Library([args.pack])
    (pack,) = (pack for pack in library.packs if pack.path in library.extra)
    names = [scenario.id for scenario in pack.scenarios if scenario.kind == "combat"]
    play = partial(pairs, args.pack, *args.policies, range(args.seed, args.seed + args.pairs))
    skirmishes = []
    with ProcessPoolExecutor(args.jobs) as pool:
        for name, played in zip(names, pool.map(play, names), strict=True):
            print(line(name, [played]), flush=True)
            skirmishes.append(played)
    print(line(f"{2 * args.pairs * len(names)} games", skirmishes))


if __name__ == "__main__":
    main()
