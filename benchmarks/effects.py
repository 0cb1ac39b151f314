"""Random games of scenarios generated from the whole vocabulary of effects.

python -m benchmarks.effects [SCENARIOS] [FIRST_SEED]
"""

import sys
from collections import Counter

from s3tui.systems.s3.combat.events import Used
from s3tui.systems.s3.effects import Word
from tests.playouts import playout
from tests.systems.s3.generated_effects import scenario
from tests.systems.s3.test_alike import check_game


def main(scenarios: int = 300, first: int = 1000) -> None:
    endings: Counter[str] = Counter()
    words: set[type] = set()
    used = 0
    for seed in range(first, first + scenarios):
        try:
            fight = scenario(seed)
            game = playout(fight, seed)
            check_game(fight, seed)
        except Exception as error:
            error.add_note(f"To see it again: python -m benchmarks.effects 1 {seed}")
            raise
        endings[game.outcome.ending] += 1
        words |= {type(part) for _, part in fight.parts() if isinstance(part, Word)}
        used += sum(type(event) is Used for entry in game.history for event in entry.events)
    print(dict(endings.most_common()))
    print(f"{scenarios} scenarios, with {len(words)} of {len(Word.members)} words, all ended")
    print(f"{used:,} effects ran, and no invariant broke")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
