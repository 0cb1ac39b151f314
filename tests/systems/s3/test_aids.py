"""Effects in chases and parleys."""

import pytest
from msgspec.structs import replace

from s3tui.packs.reading import read_value
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.gear import Talent
from tests.packing import faults_in
from tests.scripting import Script, fight
from tests.systems.s3.combat.mechanics import story
from tests.systems.s3.scenes.visiting import Visit, inn

BOLD = '{ when = "chase", if = { max_coins = 2 }, do = [{ bonus = 2 }, { adrenaline = 1 }] }'


def chase(effect):
    hero = f'skills = {{ athletics = 6 }}\nitems = [{{ name = "Boots", effects = [{effect}] }}]'
    route = 'route = [{ name = "Halls", skills = ["athletics"] }]\nquarry = "heroes"'
    return Script(fight(hero, "", route, kind="chase"))


@pytest.mark.parametrize(("coins", "floor"), [(2, 3), (3, 0)])
def test_an_item_joins_a_throw_in_a_chase(coins, floor):
    script = chase(BOLD).choose("coins", count=coins)
    assert script.declare()[0].floor() == floor
    told = "Hero has Boots. (+2 to the roll, +1 Adrenaline)" in story(script)
    assert told == bool(floor)


def test_a_chase_counts_coins():
    effect = '{ when = "chase", do = [{ bonus = 1, each = { of = "coins", per = 2 } }] }'
    assert chase(effect).choose("coins", count=5).declare()[0].floor() == 2


def test_a_fight_ignores_effects_for_a_chase():
    script = Script(fight(f'items = [{{ name = "Boots", effects = [{BOLD}] }}]'))
    assert not script.game.position.activity.reactive


@pytest.mark.parametrize(("approach", "bonus"), [("Learn what they want", 3), ("Appeal", 0)])
def test_a_talent_joins_a_throw_in_a_parley(approach, bonus):
    effect = {"when": "parley", "if": {"skill": ["insight"]}, "do": [{"bonus": 3}]}
    talent = read_value({"name": "Good Ear", "effects": [effect]}, Talent)
    assert (
        source_text(talent) == "When you throw in a parley using Insight, you have +3 to the roll."
    )
    hero = replace(inn().heroes[0], talents=(talent,))
    visit = Visit(adventure=replace(inn(), heroes=(hero,))).pick("Talk", approach, "1 coin")
    assert visit.position.dice[0].throws[0].bonus == bonus
    assert any("has Good Ear" in line for line in visit.told) == bool(bonus)


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        ("do = [{ damage = 2 }]", "`damage` does nothing in a parley; the words there are bonus"),
        ("uses = 1, do = [{ bonus = 1 }]", "`uses` does nothing in a parley"),
        ("if = { cover = true }, do = [{ bonus = 1 }]", "`cover` is not known in a parley"),
        ('do = [{ breath = 1, who = "allies" }]', "`breath` reaches only the thrower"),
        ('do = [{ bonus = 1, each = "heads" }]', "this cannot be counted in a parley"),
    ],
)
def test_what_a_parley_has_no_use_for_is_refused(effect, fault):
    (found,) = faults_in(f'[items.x]\nname = "X"\neffects = [{{ when = "parley", {effect} }}]')
    assert fault in found
