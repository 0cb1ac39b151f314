"""How often a fight's log says the same sentence twice, and under which keys.

`veteran` plays both sides of each core fight. The figures after a sentence are left out.
"""

from argparse import ArgumentParser
from collections import Counter

from msgspec.structs import replace

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.ui.narration import Narrator


def repeats(game: Game, narrator: Narrator) -> list[str]:
    heard, keys = set(), []
    for entry in game.history:
        for beat in entry.after.activity.tell(entry.events):
            if beat.keys:
                sentence = narrator.word(replace(beat, tail=""))
                keys += beat.keys[-1:] * (sentence in heard)
                heard.add(sentence)
    return keys


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each fight")
    args = parser.parse_args()
    library, veteran = Library(), load_policy("veteran")
    fights = []
    for scenario in library.scenarios:
        for seed in range(args.games * (scenario.pack == "core" and scenario.kind != "chase")):
            game = Game(scenario, seed)
            game.play({"heroes": veteran(), "foes": veteran()})
            fights.append(repeats(game, Narrator(library.narration(scenario), seed)))
    print(f"{sum(not keys for keys in fights)} of {len(fights)} fights repeat no sentence")
    print(dict(Counter(key for keys in fights for key in set(keys)).most_common()))


if __name__ == "__main__":
    main()
