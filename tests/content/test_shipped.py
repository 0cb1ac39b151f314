from collections import Counter

import pytest

from s3tui.packs.library import Library
from s3tui.systems import load_system
from tests.playouts import playout
from tools import manual

LIBRARY = Library()
SHIPPED = [*LIBRARY.scenarios, *LIBRARY.adventures]


def test_every_shipped_pack_loads():
    assert LIBRARY.broken == []
    assert {"core", "tutorial", "example"} <= {pack.id for pack in LIBRARY.packs}


def test_the_core_pack_is_well_stocked():
    kinds = Counter(scenario.kind for scenario in LIBRARY.scenarios if scenario.pack == "core")
    assert kinds["combat"] >= 15 and kinds["chase"] >= 4 and kinds["mounted"] >= 3
    heroes = Counter(fighter.hero for fighter in LIBRARY.entries("fighters"))
    assert heroes[True] >= 8 and heroes[False] >= 20
    assert len(LIBRARY.entries("weapons")) >= 20


@pytest.mark.parametrize("scenario", SHIPPED, ids=lambda scenario: scenario.id)
def test_random_play_keeps_the_invariants(scenario):
    narration = LIBRARY.narration(scenario)
    offered = load_system(scenario.system).narration(())
    for seed in range(2):
        for entry in playout(scenario, seed).history:
            for beat in entry.after.activity.presenter.tell(entry.events):
                general = "".join(beat.keys[-1:]) if beat.text else "triggered"
                if general and scenario.system == "s3":
                    assert set(offered[general]) <= beat.words.keys()
                assert not general or general in offered
                for key in beat.keys:
                    for sentence in narration.get(key, ()):
                        assert sentence.format(**beat.words)  # no blank is left unfilled


@pytest.mark.parametrize("page", manual.PAGES)
def test_generated_pages_are_current(page):
    written = (manual.DOCS / page).read_text(encoding="utf-8")
    assert written == manual.PAGES[page](), "run `make docs`"
