import pytest

from s3tui.systems.s3.combat.events import Attacked, Contested, Hurt
from tests.scripting import Script, fight

SWORD = 'weapons = ["sword"]'
ARMOR = 'armor = { name = "Coat", protection = 2, penalty = 1 }'
GUNNER = 'skills = { sharpshooting = 10 }\nweapons = ["pistol"]'


def damages(script):
    return [(hurt.who, hurt.damage) for hurt in script.events(Hurt)]


def test_offense_counts_for_the_attack_and_damage_for_the_blow():
    script = Script(fight(SWORD, ARMOR)).throw(4, 4)
    assert script.events(Attacked)[0].total == 5
    assert damages(script) == [(1, 4)]


def test_five_to_shoot_beats_four_to_evade():
    script = Script(fight(GUNNER, "skills = { evasion = 8 }")).throw(5, 4)
    assert script.events(Attacked)[0].grade == "success"


def test_a_critical_has_two_effects_judged_one_after_the_other():
    script = Script(fight(foe="fortitude = 9")).throw(4, 1)
    assert [hurt.severity for hurt in script.events(Hurt)] == ["light"]
    script.choose("injure", "arm")
    assert (script.body(1).fortitude, script.body(1).arms, script.body(1).adrenaline) == (8, 1, 2)


def test_a_partial_failure_may_be_dropped():
    script = Script(fight()).throw(4, 4)
    assert script.verbs == ["disengage", "press"]
    assert damages(script.choose("disengage")) == []


def test_pressing_trades_blows_and_both_can_fall():
    script = Script(fight("fortitude = 3", "fortitude = 3\n" + SWORD)).throw(4, 4).choose("press")
    assert damages(script) == [(1, 4), (0, 6)]
    assert (script.ending, script.game.outcome.score) == ("both_down", 0.5)


def test_a_critical_failure_is_the_counter_alone():
    assert damages(Script(fight(ARMOR, SWORD)).throw(2, 4)) == [(0, 4)]


@pytest.mark.parametrize(
    ("foe", "damage"),
    [
        ('skills = { evasion = 8, melee = 2 }\nweapons = ["stick", "chain"]', 7),
        ("skills = { evasion = 8 }\nweapons = []", 5),
    ],
)
def test_a_dodger_counters_with_the_best_weapon_in_reach(foe, damage):
    assert damages(Script(fight(foe=foe)).throw(0, 5)) == [(0, damage)]


def test_a_grenade_is_kicked_back_by_someone_with_nothing_in_reach():
    hero = """skills = { explosives = 8 }
        weapons = [{ name = "Grenade", skill = "explosives", range = "medium", damage = 4 }]"""
    zones = 'zones = [{ name = "A", links = ["b"] }, { name = "B" }]'
    script = Script(fight(hero, "skills = { melee = 8, evasion = 8 }", zones)).throw(0, 3)
    assert damages(script) == [(0, 7)]


def test_a_botched_shot_hits_an_ally_beside_the_target():
    script = Script(fight(GUNNER, "skills = { evasion = 8 }", heroes='["hero", "hero"]')).throw(
        0, 3
    )
    assert [(hurt.who, hurt.cause) for hurt in script.events(Hurt)] == [(1, "shield")]


def test_the_three_defences_and_their_bonuses():
    foe = f"skills = {{ melee = 8, sharpshooting = 8, acrobatics = 8 }}\n{SWORD}\n{ARMOR}"
    zones = 'zones = [{ name = "Wall", cover = 2 }]'
    for hero, verb, against in [("", "parry", 5), (GUNNER, "cover", 6), ("", "dodge", 3)]:
        script = Script(fight(hero, foe, zones)).choose("coins", count=10)
        assert script.verbs == ["cover" if hero else "parry", "dodge"]
        assert script.choose(verb).throw(0, 4).events(Attacked)[0].against == against


def test_someone_with_no_defence_throws_two_coins():
    _, defence = Script(fight(GUNNER)).declare()
    assert defence.throws[0].pool == 2


@pytest.mark.parametrize(("rule", "total"), [("bonus", 4), ("off", 3), ("penalty", 2)])
def test_adrenaline_options(rule, total):
    script = Script(fight(scenario=f'rules = {{ adrenaline = "{rule}" }}')).throw(3, 2).throw(3, 3)
    assert script.events(Attacked)[1].total == total


@pytest.mark.parametrize(
    ("weapon", "far", "reaches"),
    [
        ("stick", "", False),
        ("pistol", "", True),
        ("pistol", ', area = "x"', False),
        ("rifle", ', area = "x"', True),
        ("rifle", ', area = "x", enclosed = true', False),
    ],
)
def test_range(weapon, far, reaches):
    hero = f'skills = {{ melee = 8, sharpshooting = 8 }}\nweapons = ["{weapon}"]'
    zones = f'zones = [{{ name = "A", links = ["b"] }}, {{ name = "B"{far} }}]'
    script = Script(fight(hero, scenario=zones))
    script.declare()
    assert script.spot(0).zone == ("a" if reaches else "b")


def test_a_zone_lends_an_attack_to_anyone_with_the_skill():
    zones = 'zones = [{ name = "Shed", weapons = [{ name = "Valve", skill = "engineering" }] }]'
    script = Script(fight("skills = { melee = 4, engineering = 9 }", scenario=zones))
    assert [option.what for option in script.decision.options] == ["valve", "stick"]
    assert damages(script.throw(4, 2)) == [(1, 4)]


def test_fast_combat_seven_against_six_wins_the_fight():
    script = Script(fight(scenario='rules = { fast = "only" }')).throw(7, 6)
    assert (script.ending, script.body(1).down) == ("won", True)


def test_fast_combat_for_one_exchange_and_a_coin_for_the_tie():
    script = Script(fight(SWORD, scenario='rules = { fast = "exchange" }'))
    script.choose("fast").throw(3, 4).throw(0)
    assert not script.events(Contested)[0].won
    assert (damages(script), script.ending) == ([(0, 4)], None)
