"""A scenario of each companion system, on the screen that draws any board."""

from pathlib import Path

import pytest

from tests.ui.driving import SIZES, OnlyGiven, drive, playing, press, pressing, until

TESTS = Path(__file__).parents[1]
SCENARIOS = {
    "shock": ("systems/shock/drill.toml", "duel"),
    "steamfunk": ("systems/steamfunk/drill.toml", "brawl"),
    "d10": ("ui/companions/d10.toml", "safe"),
    "water-margin": ("ui/companions/water-margin.toml", "lane"),
}


@pytest.mark.parametrize("size", SIZES, ids=["small", "large"])
@pytest.mark.parametrize("system", SCENARIOS)
def test_scenario_snapshot(snap_compare, system, size):
    path, name = SCENARIOS[system]
    app = playing(OnlyGiven([TESTS / path]).find(name))
    assert snap_compare(app, terminal_size=size, run_before=pressing("enter", "enter"))


def test_the_rules_key_opens_the_rules_of_the_system_in_play():
    async def script(pilot):
        await press(pilot, "question_mark")
        await until(pilot, "Infinity Gaming")

    path, name = SCENARIOS["shock"]
    drive(playing(OnlyGiven([TESTS / path]).find(name)), script)
