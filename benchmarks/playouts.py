"""Random games across every shipped scenario, with the invariants checked at each step.

python -m benchmarks.playouts [GAMES]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from s3tui.packs.library import Library
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.playouts import playout


def play(name: str, games: int) -> Counter[str]:
    scenario = Library().find(name)
    graph = Graph(open_activity(scenario))
    # One game in a hundred also has its words, previews and stored state checked.
    played = (playout(scenario, seed, graph if seed % 100 else None) for seed in range(games))
    return Counter(game.outcome.ending for game in played)


def main(games: int = 100_000) -> None:
    names = [f"{scenario.pack}/{scenario.id}" for scenario in Library().scenarios]
    each = -(-games // len(names))
    with ProcessPoolExecutor() as pool:
        for name, endings in zip(names, pool.map(play, names, [each] * len(names)), strict=True):
            print(f"{name:36}{dict(endings.most_common(4))}", flush=True)
    print(f"{each * len(names):,} games of {len(names)} scenarios ended, and broke no invariant")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
