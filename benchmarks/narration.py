"""How often a fight's log says a sentence twice, or says what the fight before it said.

`veteran` plays both sides of each core fight. Sentences are compared with their blanks unfilled.
"""

from argparse import ArgumentParser
from collections import Counter
from itertools import pairwise

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.ui.narration import LATELY, Narrator


def heard(game: Game, narrator: Narrator) -> Counter[str]:
    for entry in game.history:
        narrator.tell(entry)
    return Counter(narrator.used)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each fight")
    args = parser.parse_args()
    library, veteran = Library(), load_policy("veteran")
    fights: list[Counter[str]] = []
    again = told = 0
    for scenario in library.scenarios:
        logs: list[Counter[str]] = []
        for seed in range(args.games * (scenario.pack == "core" and scenario.kind != "chase")):
            game = Game(scenario, seed)
            game.play({"heroes": veteran(), "foes": veteran()})
            lately = {LATELY: tuple(logs[-1] if logs else ())}
            logs.append(heard(game, Narrator(library.narration(scenario) | lately, seed)))
        fights += logs
        again += sum(len(first.keys() & second.keys()) for first, second in pairwise(logs))
        told += sum(map(len, logs[1:]))
    clean = sum(log.total() == len(log) for log in fights)
    print(f"{clean} of {len(fights)} fights repeat no sentence")
    print(f"{again} of {told} sentences of a rematch were in the fight before it")


if __name__ == "__main__":
    main()
