"""The guides know effects only by running them."""

import pytest

from s3tui.play.policies import load_policy
from tests.scripting import Script, fight

pytestmark = pytest.mark.parametrize("policy", ["veteran", "tactician"])
ROOMS = 'zones = [{ id = "a", name = "A", links = ["b"] }, { id = "b", name = "B" }]\n'


def turn(script, policy):
    """What the heroes choose, up to the other side's say or a throw."""
    chosen = []
    while (decision := script.decision) and decision.side == "heroes":
        chosen.append(load_policy(policy)().choose(decision))
        script.game.choose(chosen[-1])
    return chosen


def talented(effect):
    return f'breath = 2\ntalents = [{{ name = "Knack", effects = [{{ {effect} }}] }}]'


def test_a_good_talent_is_used_with_the_coins_that_it_needs(policy):
    hero = talented('when = "attack", breath = 1, if = { min_coins = 4 }, do = [{ power = 12 }]')
    talent, coins = turn(Script(fight(hero)), policy)
    assert talent.what == "knack" and coins.count >= 4


def test_a_bad_talent_is_left_alone(policy):
    hero = talented('when = "attack", breath = 1, do = [{ bonus = -3 }]')
    assert "talent" not in [option.verb for option in turn(Script(fight(hero)), policy)]


def test_a_foe_who_punishes_no_heads_is_not_met_with_one_coin(policy):
    effect = '{ when = "missed", against = { blank = true }, do = [{ damage = 30 }] }'
    foe = f'fortitude = 6\ntraits = [{{ name = "Spite", effects = [{effect}] }}]'
    assert turn(Script(fight(foe=foe)), policy)[-1].count > 2


def test_a_wind_up_is_stepped_out_of(policy):
    blast = '{ when = "ends", do = [{ damage = 30, who = "enemies", at = "here" }] }'
    gain = f'{{ gain = {{ name = "Fuse", effects = [{blast}] }}, rounds = 1 }}'
    lit = f'{{ when = "start", do = [{gain}] }}'
    foe = f'fortitude = 40\ntraits = [{{ name = "Bomb", effects = [{lit}] }}]'
    text = fight(foe=foe, scenario=ROOMS, foes='[{ fighter = "foe", zone = "a" }]')
    assert turn(Script(text), policy)[0].verb == "go"


def test_a_knockout_that_loses_the_fight_is_not_taken(policy):
    effect = '{ when = "falls", do = [{ end = "defeat" }] }'
    foe = f'fortitude = 3\ntraits = [{{ name = "Keg", effects = [{effect}] }}]'
    script = Script(fight("skills = { hand_to_hand = 10 }\nweapons = []", foe)).throw(6, 4)
    assert turn(script, policy)[0].verb != "wound"
