from time import process_time

import msgspec
import pytest

from s3tui.packs.reading import read_scenario
from s3tui.play.game import Game
from s3tui.systems.s3.effects import Word
from tests.playouts import playout
from tests.systems.s3.generated_effects import scenario
from tests.systems.s3.test_alike import check_game


@pytest.mark.parametrize("block", range(2))
def test_any_effects_keep_the_invariants_and_come_to_an_end(block):
    used = set()
    for seed in range(8 * block, 8 * block + 8):
        fight = scenario(seed)
        assert read_scenario(msgspec.json.decode(msgspec.json.encode(fight))) == fight
        playout(fight, seed)
        check_game(fight, seed)
        used |= {type(part) for _, part in fight.parts()}
    assert len(used & {*Word.members}) > 0.8 * len(Word.members)


def test_the_odds_of_any_effects_add_up_within_their_bound():
    shown = 0
    for seed in range(16, 22):
        game = Game(scenario(seed), seed)
        for _ in range(40):
            if game.outcome:
                break
            if not (decision := game.decision):
                game.throw()
                continue
            option = decision.rng.choice(decision.options)
            if decision.kind == "coins" and shown < 4 * (seed - 15):
                began = process_time()
                grades = decision.odds(option).grades
                assert process_time() - began < 2
                assert sum(grades.values()) <= 1 + 1e-9
                shown += bool(grades)
            game.choose(option)
    assert shown > 10
