"""The guides' use of counters, marks and the words that bring or turn people."""

import pytest

from tests.ai.test_effects import turn
from tests.systems.s3.combat.mechanics import ROW, band, with_recipes

pytestmark = pytest.mark.parametrize("policy", ["veteran", "tactician"])
RIFLE = 'weapons = ["rifle"]\nskills = { sharpshooting = 10, acrobatics = 10 }\nfortitude = 8'
OGRE = '{ name = "Ogre", fortitude = 16, skills = { hand_to_hand = 14 } }'


def verbs(script, policy):
    return [option.verb for option in turn(script, policy)]


def knack(effect):
    return f';items = [{{ name = "Knack", effects = [{{ breath = 1, {effect} }}] }}]'


def shelled(zone, rules=""):
    lay = f'{{ lay = "shellfall", at = "{zone}", rounds = 1 }}'
    return f'{ROW}{rules}\nevents = [{{ round = 1, text = "Incoming.", do = [{lay}] }}]'


def test_a_marked_zone_is_stepped_out_of(policy):
    script = with_recipes(f";{RIFLE}", f";{RIFLE}", shelled("a"), foes=band("foe", "c"))
    assert verbs(script, policy)[0] == "go"


def test_a_marked_zone_is_not_stepped_into(policy):
    ground = shelled("b", "rules = { telegraph = true }")
    script = with_recipes(";fortitude = 8", "", ground, foes=band("foe", "c"))
    assert verbs(script, policy)[0] == "wait"


@pytest.mark.parametrize(
    "effect",
    [
        'when = "action", target = "enemy", do = [{ gain = "venom", who = "other", stacks = 9 }]',
        'when = "attack", then = [{ gain = "venom", who = "other", stacks = 9 }]',
        'when = "attack", do = [{ power = 3, each = "heads" }]',
        'when = "move", do = [{ gain = "block", stacks = 8 }]',
        'when = "move", target = "ally", do = [{ grant = "other" }]',
        'when = "action", target = "enemy", do = [{ convert = "other" }]',
        f'when = "move", do = [{{ summon = {OGRE} }}]',
    ],
)
def test_a_plainly_good_word_is_chosen(policy, effect):
    pair = {"heroes": '["hero", "hero"]', "foes": '["foe", "foe"]'}
    assert "talent" in verbs(
        with_recipes(f"{knack(effect)}\nfortitude = 10", ";fortitude = 8", **pair), policy
    )


def test_a_count_of_nothing_is_not_paid_for(policy):
    hero = knack('when = "attack", do = [{ bonus = 2, each = "allies" }]')
    assert "talent" not in verbs(with_recipes(hero), policy)


def test_a_talent_for_a_hit_may_ask_about_the_throw(policy):
    hero = knack('when = "hit", if = { stunt = false }, do = [{ damage = 30 }]')
    assert verbs(with_recipes(hero), policy) == ["coins"]
    assert verbs(with_recipes(hero).throw(5, 4), policy)[0] == "talent"
