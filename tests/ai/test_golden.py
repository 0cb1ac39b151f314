"""A seed gives the same game on every Python. CI runs this on two versions."""

import json
from pathlib import Path
from zlib import crc32

import msgspec
import pytest

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from tests.systems.s3.campaign.travelling import ROAD

DATA = Path(__file__).parents[1] / "data"
GOLDEN = json.loads((DATA / "golden-games.json").read_bytes())
LIBRARY = Library([DATA / "proving-ground.toml", DATA / "golden.toml", ROAD])


def fingerprint(name):
    policy, scenario, seed = name.split()
    game = Game(LIBRARY.find(scenario), int(seed))
    game.play({side: load_policy(policy)() for side in ("heroes", "foes")})
    return crc32(msgspec.json.encode([(entry.option, entry.events) for entry in game.history]))


@pytest.mark.parametrize("name", GOLDEN)
def test_a_seeded_game_stays_the_same(name):
    assert fingerprint(name) == GOLDEN[name]
