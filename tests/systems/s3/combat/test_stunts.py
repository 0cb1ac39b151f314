import pytest

from s3tui.systems.s3.combat.events import Attacked, Hurt
from tests.scripting import Script, fight

SKILLS = "skills = { melee = 10, stealth = 10, acrobatics = 10, sharpshooting = 10 }"
TRICKS = """tricks = [
    { name = "Sneak", skill = "stealth" },
    { name = "Creep", skill = "stealth", use = "attack" },
    { name = "Drop", skill = "acrobatics", use = "attack" },
    { name = "Shoot", skill = "sharpshooting", use = "attack" },
]"""
DEVIL = f'breath = 3\n{SKILLS}\nweapons = ["sword"]\n{TRICKS}'
TOUGH = "fortitude = 50"


def tricks(script):
    return [option.what for option in script.decision.options if option.verb == "trick"]


def test_stealth_seven_and_melee_three_with_a_sword():
    script = Script(fight(DEVIL, TOUGH)).choose("trick", "sneak").throw((3, 7), 5)
    assert script.body(0).breath == 2
    assert (script.events(Attacked)[0].total, script.events(Hurt)[0].damage) == (8, 9)


def test_four_skills_cost_three_breath_and_a_defender_can_stunt_too():
    guard = """breath = 2\nweapons = []
        skills = { reflex = 10, awareness = 10, hand_to_hand = 10 }
        tricks = [
            { name = "Notice", skill = "awareness" }, { name = "Grab", skill = "hand_to_hand" },
        ]"""
    script = Script(fight(DEVIL, guard))
    script.choose("trick", "sneak").choose("trick", "drop").choose("trick", "shoot")
    script.choose("dodge").choose("trick", "notice").choose("trick", "grab")
    script.throw((3, 5, 7, 9), (4, 6, 10))
    (attack,) = script.events(Attacked)
    assert (attack.total, attack.against, attack.grade) == (10, 10, "partial_failure")
    assert (script.body(0).breath, script.body(1).breath) == (0, 0)


def test_bayonet_eight_and_rifle_seven_deal_ten():
    bayonet = '{ name = "Bayonet", skill = "melee", damage = 1 }'
    hero = f'breath = 1\n{SKILLS}\nweapons = [{bayonet}, "rifle"]\n{TRICKS}'
    script = Script(fight(hero, TOUGH)).choose("weapon", "bayonet").choose("trick", "shoot")
    script.throw((8, 7), 5)
    assert (script.events(Attacked)[0].total, script.events(Hurt)[0].damage) == (8, 10)


def test_armor_hampers_only_its_own_throw_and_a_small_pool_is_thrown_whole():
    hero = f"""breath = 1\nskills = {{ sharpshooting = 8, acrobatics = 3 }}\nweapons = ["rifle"]
        armor = {{ name = "Plate", penalty = 2 }}\n{TRICKS}"""
    attack, _ = Script(fight(hero)).choose("trick", "drop").choose("coins", count=4).declare()
    assert [(throw.coins, throw.penalty) for throw in attack.throws] == [(4, 0), (3, 2)]


def test_tricks_need_different_skills():
    assert tricks(Script(fight(DEVIL)).choose("trick", "sneak")) == ["drop", "shoot"]


def test_a_stunt_is_not_repeated_except_with_another_weapon():
    hero = DEVIL.replace('["sword"]', '["sword", "chain"]').replace("breath = 3", "breath = 2")
    for weapon, offered in [("sword", False), ("chain", True)]:
        script = Script(fight(hero, TOUGH)).choose("trick", "sneak").throw((0, 0), 1)
        script.choose("disengage").throw(1, 0).choose("disengage").choose("weapon", weapon)
        assert ("sneak" in tricks(script)) == offered


def test_a_used_trick_may_begin_a_new_stunt_but_not_end_there():
    script = Script(fight(DEVIL, TOUGH)).choose("trick", "sneak").throw((0, 0), 1)
    script.choose("disengage").throw(1, 0).choose("disengage").choose("trick", "sneak")
    assert script.verbs == ["trick", "trick"]


def test_stunts_can_cost_fortune():
    script = Script(fight(DEVIL + "\nfortune = 1", scenario='rules = { stunt_cost = "fortune" }'))
    script.choose("trick", "sneak").declare()
    assert (script.body(0).breath, script.body(0).fortune) == (3, 0)


def test_the_screen_is_told_why_there_is_no_stunt():
    position = Script(fight(DEVIL.replace("breath = 3", ""))).game.position
    reasons = position.activity.presenter.unavailable(position.state, position.ask)
    assert reasons == ["No Breath left for a stunt."]


FENCER = """breath = 1
skills = { melee = 10, hand_to_hand = 10, acrobatics = 10, sharpshooting = 10 }
weapons = ["sword", { name = "Claws", skill = "hand_to_hand", defense = 3, damage = 1 }]
tricks = [
    { name = "Cut", skill = "melee" }, { name = "Rake", skill = "hand_to_hand" },
    { name = "Tumble", skill = "acrobatics" }, { name = "Duck", skill = "sharpshooting" },
]"""
ARCHER = 'weapons = ["rifle"]\nskills = { sharpshooting = 10 }'


@pytest.mark.parametrize(
    ("attacker", "defence", "trick", "figures"),
    [
        ("", ("parry", "sword"), "rake", [(1, 2), (3, 1)]),
        ("", ("parry", "claws"), "tumble", [(3, 1), (3, 1)]),
        ("", ("dodge", "acrobatics"), "cut", [(0, 2), (1, 2)]),
        (ARCHER, ("dodge", "acrobatics"), "rake", [(0, 2), (0, 1)]),
        (ARCHER, ("dodge", "acrobatics"), "duck", [(0, 2), (4, 2)]),
    ],
)
def test_each_throw_of_a_defence_takes_its_own_weapon(attacker, defence, trick, figures):
    script = Script(fight(attacker, FENCER, 'zones = [{ name = "Yard", cover = 4 }]'))
    throws = script.choose(*defence).choose("trick", trick).declare()[1].throws
    assert [(throw.bonus, throw.damage) for throw in throws] == figures
