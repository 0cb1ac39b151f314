"""The core pack's sentences must fit whatever can reach their keys."""

import re

import pytest

from s3tui.packs.library import Library
from s3tui.systems.s3.skills import WEAPON_SKILLS

LIBRARY = Library()
SENTENCES = LIBRARY.narration(LIBRARY.find("teahouse"))
BLOWS = ("scratch", "light", "heavy", "knockout")
ANY_RANGE = ("attack", "foiled", "foiled.dodge", "countered", "countered.dodge", "counter")
ANY_RANGE += ("press", "disengage", "shield", *BLOWS)
AFOOT = "steps?|walks?|paces|strides?|stumbles|feet|foot|heel|floor"


def under(*keys):
    return [sentence for key in keys for sentence in SENTENCES[key]]


@pytest.mark.parametrize(
    ("keys", "misfits"),
    [
        (ANY_RANGE, f"{AFOOT}|door|blade|stroke|shot|blood|armor"),
        (("attack.melee", "heavy.melee", "knockout.melee"), f"{AFOOT}|blade|bite|edge"),
        (("attack.sharpshooting", "knockout.sharpshooting"), "smoke|sights|bullet|bolt"),
        ([key for key in SENTENCES if key.startswith("chase.")], f"{AFOOT}|two|collar|road"),
    ],
    ids=["any range", "any melee weapon", "any shot", "any chase"],
)
def test_a_sentence_assumes_no_more_than_its_key(keys, misfits):
    assert [s for s in under(*keys) if re.search(rf"\b({misfits})\b", s)] == []


def test_a_trick_stands_apart_since_its_name_may_be_a_verb_or_a_noun():
    assert all(sentence.endswith(": {trick}.") for sentence in SENTENCES["stunt"])


@pytest.mark.parametrize("skill", WEAPON_SKILLS)
def test_the_keys_that_most_fights_reach_have_several_sentences(skill):
    assert min(len(SENTENCES[f"{key}.{skill}"]) for key in ("attack", "heavy", "knockout")) >= 5
