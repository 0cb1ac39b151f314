import msgspec
import pytest

from s3tui.packs.reading import read_scenario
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
