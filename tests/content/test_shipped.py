from collections import Counter

import pytest

from s3tui.packs.library import Library
from s3tui.rules.chase.chase import LINES as CHASE_LINES
from s3tui.rules.combat.lines import LINES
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
    for seed in range(2):
        for passage in playout(scenario, seed).history:
            for beat in passage.after.activity.tell(passage.events):
                for key in beat.keys:
                    for sentence in narration.get(key, ()):
                        assert sentence.format(**beat.words)  # no blank is left unfilled


def test_narration_keys_are_ones_that_are_told():
    told = {key.partition(".")[0] for key in (*LINES, *CHASE_LINES, "stunt")}
    keys = LIBRARY.narration(LIBRARY.find("teahouse"))
    assert {key.partition(".")[0] for key in keys} <= told


@pytest.mark.parametrize("page", manual.PAGES)
def test_generated_pages_are_current(page):
    written = (manual.DOCS / page).read_text(encoding="utf-8")
    assert written == manual.PAGES[page](), "run `make docs`"
