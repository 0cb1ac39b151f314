import pytest

from s3tui.packs.book_rule import by_the_book, is_by_the_book
from s3tui.packs.library import Library
from s3tui.packs.shapes import tables_within
from s3tui.systems.s3.combat.spec import Skirmish

LIBRARY = Library()
SEQUEL = """
format = 1
id = "sequel"
name = "Sequel"
depends = ["core"]
scenarios.silent = { extends = "teahouse", rules = { grapples = false } }
scenarios.named = { extends = "teahouse", rules = { telegraph = true } }
scenarios.heir = { extends = "named" }
"""


def fights_in(pack_id):
    pack = LIBRARY.pack(pack_id)
    parts = tables_within([*pack.scenarios, *pack.adventures, *pack.campaigns])
    return [part for part in parts if isinstance(part, Skirmish) and part.rules.fast != "only"]


@pytest.mark.parametrize("pack", ["core", "late-governor", "tutorial"])
def test_every_shipped_fight_announces_its_turns(pack):
    assert {fight.rules.telegraph for fight in fights_in(pack)} == {True}


def test_no_puzzle_announces_its_turns():
    assert {fight.rules.telegraph for fight in fights_in("puzzles")} == {False}


def test_a_pack_does_not_inherit_the_rule_from_another(tmp_path):
    path = tmp_path / "sequel.toml"
    path.write_text(SEQUEL)
    library = Library([path])
    found = [library.find(name).rules.telegraph for name in ("silent", "named", "heir")]
    assert found == [False, True, True]


@pytest.mark.parametrize("name", ["teahouse", "wolf-road", "inspectors-dawn", "late-governor"])
def test_the_book_rule_reaches_every_fight_that_a_game_leads_to(name):
    scenario = LIBRARY.find(name)
    assert not is_by_the_book(scenario) and is_by_the_book(by_the_book(scenario))


def test_a_game_without_fights_is_not_said_to_be_by_the_book():
    race = next(each for each in LIBRARY.scenarios if each.system == "shock")
    assert by_the_book(race) == race and not is_by_the_book(race)
