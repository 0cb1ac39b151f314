"""Plays an adventure many times: every playthrough must end, and every scene must be reached.

python benchmarks/adventures.py [ID] [--games N] [--heroes POLICY] [--foes POLICY]
"""

import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict

from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Outcome
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.scenes.events import SceneOpened
from s3tui.systems.s3.scenes.spec import Adventure


def play(adventure: Scenario, seed: int, heroes: str, foes: str) -> tuple[Game, Outcome]:
    game = Game(adventure, seed)
    return game, game.play({"heroes": load_policy(heroes)(), "foes": load_policy(foes)()})


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("id", nargs="?", default="seventeenth-tael")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--heroes", default="random")
    parser.add_argument("--foes", default="random")
    arguments = parser.parse_args()
    adventure = Library().find(arguments.id)
    if not isinstance(adventure, Adventure):
        parser.error(f"`{arguments.id}` is not an adventure")

    endings: Counter[str] = Counter()
    visits: Counter[str] = Counter()
    clashes: dict[str, list[float]] = defaultdict(list)
    for seed in range(arguments.games):
        game, outcome = play(adventure, seed, arguments.heroes, arguments.foes)
        endings[outcome.ending] += 1
        events = [event for entry in game.history for event in entry.events]
        visits.update({event.scene for event in events if isinstance(event, SceneOpened)})
        for entry in game.history[:-1]:
            if entry.after.outcome:
                clashes[entry.after.activity.scenario.name].append(entry.after.outcome.score)

    for ending, count in endings.most_common():
        print(f"ending {ending}: {count}")
    for name, scores in sorted(clashes.items()):
        print(f"{name}: heroes score {sum(scores) / len(scores):.2f} in {len(scores)}")
    rarest = min(adventure.scenes, key=visits.__getitem__)
    print(f"ended: {arguments.games - endings['round_limit']} of {arguments.games}")
    print(f"scenes reached: {len(visits)} of {len(adventure.scenes)}")
    print(f"rarest scene: {rarest}, in {visits[rarest]}")
    return int(bool(endings["round_limit"]) or not visits[rarest])


if __name__ == "__main__":
    sys.exit(main())
