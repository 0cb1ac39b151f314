"""Rules text calls zones, fighters and traits by their author's names, and never by their IDs."""

import pytest

from s3tui.ui.s3.description.terms import fight_terms
from s3tui.ui.statblocks import stat_block
from tests.packing import pack_from
from tests.scripting import Script, fight

TALENT = """talents = [{ name = "Knack", effects = [
    { when = "action", uses = 1, do = [
        { link = ["id-gate", "id-lock"] }, { lose = "id-rage", who = "id-ox" },
    ] },
    { when = "attack", do = [{ bonus = 1 }], if = { any = [
        { zone = "id-gate" }, { has = "id-rage" },
    ] } },
    { when = "defend", if = { lacks = "id-rage" }, do = [{ armor = 1 }] },
] }]"""
SCENARIO = """zones = [
    { id = "id-gate", name = "St. Mary's Gate", links = ["id-lock"] },
    { id = "id-lock", name = "Lock", effects = [{ when = "round", do = [{ grow = "id-rage" }] }] },
]
events = [{ round = 2, text = "A bell.", foes = ["id-ox"], do = [
    { change = "id-lock", water = true, hazard = { name = "Cold water", damage = 3 } },
    { gain = "id-rage", who = "id-ox" },
] }]"""
ENTRIES = """[traits.id-rage]
name = "McGee's Fury"
most = 3
effects = [{ when = "attack", if = { zone = "id-gate" }, do = [{ bonus = 1 }] }]
[fighters.id-ox]
name = "Old O'Neil"
fortitude = 5
skills = { melee = 4 }
traits = ["id-rage"]
"""
PACK = fight(TALENT, "", SCENARIO, ENTRIES, foes='[{ fighter = "foe", zone = "id-gate" }]')


@pytest.fixture(scope="module")
def pack():
    return pack_from(PACK)


def has_no_id(text):
    return "id-" not in text.lower() and " id " not in text.lower()


def test_a_stat_block_has_names_and_whole_sentences(pack):
    text = " ".join(stat_block(pack.scenarios[0]).lines())
    assert has_no_id(text) and "the way from St. Mary's Gate to the lock opens" in text
    assert "Old O'Neil joins the fight at the lock; the lock will flood and have a hazard" in text


def test_play_has_names():
    script = Script(PACK).choose("stay")
    field = script.game.position.activity
    terms = " ".join(term.text for term in fight_terms(field, script.state))
    assert has_no_id(terms) and "Old O'Neil loses McGee's Fury" in terms
    script.choose("talent")
    beats = [beat for entry in script.game.history for beat in field.presenter.tell(entry.events)]
    log = " ".join(line for beat in beats for line in (beat.text, *beat.detail))
    assert has_no_id(log) and "St. Mary's Gate" in log


def test_a_fighter_outside_any_fight_is_not_called_a_foe(pack):
    ox = next(fighter for fighter in pack.entries("fighters") if fighter.id == "id-ox")
    text = " ".join(stat_block(ox).lines())
    assert "this fighter" in text.lower() and "this foe" not in text.lower()
