"""How often a fight's log repeats a sentence, or one from the fight before it.

`veteran` plays both sides of each core fight. Sentences are compared with their blanks unfilled.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import pairwise

from benchmarks.shared.matches import played_game
from benchmarks.shared.scenarios import (
    pack_scenarios,
)
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.ui.narration import LATELY, Narrator


def heard(game: Game, narrator: Narrator) -> Counter[str]:
    """Narrates a finished game, and counts the uses of each sentence."""
    for entry in game.history:
        narrator.tell(entry)
    return Counter(narrator.used)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=10, help="for each fight")


def run(args: Namespace) -> None:
    library = Library()
    fights: list[Counter[str]] = []
    again = told = 0
    for scenario in pack_scenarios("core"):
        if scenario.kind == "chase":
            continue
        logs: list[Counter[str]] = []
        for seed in range(args.games):
            game = played_game(scenario, seed, "veteran", "veteran")
            lately = {LATELY: tuple(logs[-1] if logs else ())}
            logs.append(heard(game, Narrator(library.narration(scenario) | lately, seed)))
        fights += logs
        again += sum(len(first.keys() & second.keys()) for first, second in pairwise(logs))
        told += sum(map(len, logs[1:]))
    clean = sum(log.total() == len(log) for log in fights)
    print(f"{clean} of {len(fights)} fights repeat no sentence")
    print(f"{again} of {told} sentences of a rematch were in the fight before it")
