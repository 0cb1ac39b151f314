"""Random playouts of every shipped scenario of d10 skills and the Water Margin."""

import pytest
from msgspec import to_builtins

from s3tui.packs.library import Library
from s3tui.packs.reading import read_scenario
from tests.systems.rehearsal import play_out


@pytest.mark.parametrize("pack", ["d10", "water-margin"])
def test_random_playouts_end_and_can_be_shown_and_stored(pack):
    scenarios = Library().pack(pack).scenarios
    assert len(scenarios) >= 2
    for scenario in scenarios:
        assert read_scenario(to_builtins(scenario)) == scenario
        for seed in range(12):
            game = play_out(scenario, seed, daring=seed / 11)
            assert game.outcome.ending != "round_limit"
            for entry in game.history[1:]:
                beats = game.position.activity.presenter.tell(entry.events)
                assert not entry.before.dice or any(beat.detail for beat in beats)
