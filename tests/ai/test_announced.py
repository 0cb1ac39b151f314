"""The built-in policies announce turns, and answer them, under the `telegraph` rule."""

import pytest

from s3tui import Option
from s3tui.play.policies import load_policy
from tests.scripting import Script, fight

RULE = "rules = { telegraph = true }"
STICK = 'skills = { melee = 10 }\nweapons = ["stick"]'


def announced_by(who):
    """Returns a hero's decision against two foes alike, once `who` has announced an attack."""
    twin = f'[fighters.twin]\nname = "Twin"\nfortitude = 10\n{STICK}'
    script = Script(fight(scenario=RULE, extra=twin, foes='["foe", "twin"]'))
    return script.choose("act", target=who).decision


@pytest.mark.parametrize("policy", ["veteran", "tactician", "adept"])
@pytest.mark.parametrize("who", [1, 2])
def test_of_two_foes_alike_a_hero_attacks_the_one_who_is_next(policy, who):
    assert load_policy(policy)().choose(announced_by(who)) == Option("attack", target=who)


@pytest.mark.parametrize("policy", ["veteran", "tactician"])
def test_the_foes_announce_their_dangerous_fighter(policy):
    ogre = f'[fighters.ogre]\nname = "Ogre"\nfortitude = 14\n{STICK}'
    text = fight(foe="skills = { melee = 3 }", scenario=RULE, extra=ogre, foes='["foe", "ogre"]')
    assert load_policy(policy)().choose(Script(text).decision) == Option("act", target=2)


def test_holding_back_does_not_stall_a_fight_between_veterans():
    game = Script(fight("skills = { melee = 6 }", scenario=RULE)).game
    veteran = load_policy("veteran")()
    assert game.play({"heroes": veteran, "foes": veteran}).ending != "round_limit"


@pytest.mark.parametrize("policy", ["veteran", "tactician"])
def test_a_hero_makes_for_a_distant_goal_rather_than_hold_back(policy):
    road = """objective = { kind = "reach", zone = "d", rounds = 4 }
        zones = [
            { name = "A", links = ["b"] }, { name = "B", links = ["c"] },
            { name = "C", links = ["d"] }, { name = "D" },
        ]"""
    decision = Script(fight(scenario=f"{RULE}\n{road}")).decision
    assert Option("wait") in decision.options
    assert load_policy(policy)().choose(decision) == Option("go", "b")
