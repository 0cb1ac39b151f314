import pytest

from s3tui.systems.s3.body import Body, Survivor
from s3tui.systems.s3.combat.events import Attacked, Hurt, Passed
from tests.scripting import Script, fight

SWORD = 'weapons = ["sword"]'
POND = 'zones = [{ name = "Pond", water = true, links = ["bank"] }, { name = "Bank" }]'
ON_BANK = '[{ fighter = "hero", zone = "bank" }]'


def armed(keys, skill="melee"):
    return f"""skills = {{ {skill} = 10, evasion = 10 }}
        weapons = [{{ name = "It", skill = "{skill}", {keys} }}]"""


def test_an_injury_needs_a_heavy_blow_and_costs_no_fortitude():
    assert Script(fight()).throw(4, 3).body(1).fortitude == 9
    body = Script(fight()).throw(5, 3).choose("injure", "leg").body(1)
    assert (body.fortitude, body.legs, body.adrenaline) == (10, 1, 1)


def test_one_arm_loses_the_bonuses_and_two_the_weapon():
    attack, _ = Script(fight(foe=SWORD)).throw(5, 3).choose("injure", "arm").declare()
    assert (attack.throws[0].bonus, attack.throws[0].damage) == (0, 0)
    script = Script(fight(foe=SWORD)).throw(5, 0).choose("injure", "arm").choose("injure", "arm")
    attack, _ = script.declare()
    assert (attack.throws[0].skill, attack.throws[0].pool) == ("hand_to_hand", 2)


@pytest.mark.parametrize(("legs", "roll"), [(1, 3), (2, 2)])
def test_legs_halve_and_quarter_movement(legs, roll):
    foe = "skills = { melee = 10, athletics = 10 }"
    script = Script(fight(foe=foe, scenario=POND, heroes=ON_BANK)).throw(5, 0 if legs == 2 else 3)
    for _ in range(legs):
        script.choose("injure", "leg")
    running, _ = script.choose("go").declare()
    assert running.throws[0].roll(6) == roll


def test_fire_passes_armor_and_burns_each_turn_until_water():
    foe = 'skills = { melee = 10, athletics = 10 }\narmor = { name = "Coat", protection = 5 }'
    script = Script(fight(armed('element = "fire"'), foe, POND, heroes=ON_BANK)).throw(3, 2)
    assert [(hurt.cause, hurt.damage) for hurt in script.events(Hurt)] == [("blow", 3), ("burn", 2)]
    assert (script.body(1).fortitude, script.body(1).adrenaline) == (8, 2)
    assert not script.choose("go", "pond").choose("allow").body(1).burning


def test_warded_armor_stops_fire():
    foe = 'armor = { name = "Apron", protection = 5, wards = ["fire"] }'
    body = Script(fight(armed('element = "fire"'), foe)).throw(3, 2).body(1)
    assert (body.fortitude, body.burning) == (10, "")


@pytest.mark.parametrize(("element", "skill"), [("fire", "acrobatics"), ("acid", "alchemistry")])
@pytest.mark.parametrize(("heads", "burns"), [(1, True), (2, False)])
def test_putting_it_out_takes_a_roll_above_three(element, skill, heads, burns):
    script = Script(fight(armed(f'element = "{element}"'))).throw(3, 2).choose("douse")
    assert script.declare()[0].throws[0].skill == skill
    assert bool(script.throw(heads).body(1).burning) == burns  # with 2 Adrenaline


def test_a_foe_without_a_turn_burns_as_the_round_ends():
    script = Script(fight(armed('element = "fire"'), foes='["foe", "foe"]')).throw(3, 2)
    script.choose("act", target=2).miss()
    assert [(hurt.who, hurt.cause) for hurt in script.events(Hurt)] == [(1, "blow"), (1, "burn")]


def test_electricity_costs_breath():
    script = Script(fight(armed('element = "electric"'), "breath = 2")).throw(3, 2)
    assert script.body(1).breath == 1


def test_stun_loses_the_next_turn():
    script = Script(fight(armed('injuries = ["stun"]'))).throw(5, 3).choose("injure", "stun")
    assert script.events(Passed) == [Passed(1, "stunned")]
    assert (script.decision.actor, script.body(1).stunned) == (0, False)


def test_poison_on_a_blade_waits_a_round_and_toxicology_does_not():
    poison = 'poison = { name = "Gall", effects = ["deaf", "breath"] }'
    slow = Script(fight(armed(poison), "breath = 1")).throw(3, 2).miss()
    assert not slow.body(1).deaf
    assert (slow.miss().body(1).deaf, slow.body(1).breath) == (True, 0)
    assert Script(fight(armed(poison, "toxicology"))).throw(3, 2).body(1).deaf


def blinded(deaf=False):
    body = Body(10, adrenaline=1, blind=True, deaf=deaf)
    foe = 'skills = { melee = 10, sharpshooting = 12, awareness = 8 }\nweapons = ["stick", "rifle"]'
    return Script(fight("", foe, 'first = "foes"'), carried=(Survivor("foes", "foe", body),))


@pytest.mark.parametrize(("heads", "attacks"), [(2, False), (3, True)])
def test_the_blind_may_find_a_target_by_ear(heads, attacks):
    script = blinded().choose("listen").throw(heads)
    assert (script.decision.actor == 1) == attacks


def test_the_blind_and_deaf_strike_only_back_and_only_up_close():
    script = blinded(deaf=True)
    assert script.events(Passed) == [Passed(1, "waiting")]
    attack = script.miss().throw(5, 5).events(Attacked)[-1]
    assert (attack.who, attack.weapon) == (1, "stick")


def test_a_trick_can_add_an_injury():
    hero = """breath = 1\nskills = { melee = 10, alchemistry = 5 }
        tricks = [{ name = "Flash", skill = "alchemistry", injuries = ["blind"] }]"""
    script = Script(fight(hero)).choose("trick").throw((5, 0), 3).choose("injure", "blind")
    assert script.body(1).blind


def test_the_blinded_can_strike_back_at_who_blinded_them():
    script = Script(fight(armed('injuries = ["blind"]'))).throw(5, 3).choose("injure", "blind")
    assert script.throw(4, 5).events(Attacked)[-1].who == 1


def test_poison_from_the_last_turn_of_a_round_still_allows_a_turn():
    poison = 'poison = { name = "Gall", effects = ["deaf"] }'
    script = Script(fight(foe=armed(poison))).miss().throw(3, 2)
    assert (script.state.round, script.body(0).deaf) == (2, False)
    assert script.miss().miss().body(0).deaf


def test_an_injured_arm_leaves_a_weapons_penalties():
    script = Script(fight(foe=armed("offense = -1, damage = 3"))).throw(5, 3)
    throw = script.choose("injure", "arm").declare()[0].throws[0]
    assert (throw.bonus, throw.damage) == (-1, 0)


@pytest.mark.parametrize(
    ("source", "skill"),
    [
        ("weapons = [{}]", "hand_to_hand"),
        ('talents = [{{ name = "T", weapons = [{}] }}]', "sorcery"),
    ],
)
def test_two_injured_arms_drop_a_flask_but_not_a_talent(source, skill):
    foe = "skills = { sorcery = 10, evasion = 10 }\n"
    foe += source.format('{ name = "It", skill = "sorcery" }')
    script = Script(fight(foe=foe)).throw(5, 0).choose("injure", "arm").choose("injure", "arm")
    assert script.declare()[0].throws[0].skill == skill


@pytest.mark.parametrize(("perks", "bonus"), [("items", 0), ("talents", 1)])
def test_gear_adds_nothing_to_a_dodge_or_a_non_weapon_attack(perks, bonus):
    both = armed('range = "close"', "sorcery")
    both += f'\n{perks} = [{{ name = "Charm", bonus = {{ sorcery = 1, evasion = 1 }} }}]'
    assert [die.throws[0].roll(0) for die in Script(fight(both, both)).declare()] == [bonus] * 2


@pytest.mark.parametrize(("heads", "burning"), [(3, "acid"), (4, "")])
def test_an_ally_can_treat_an_acid_burn(heads, burning):
    foe = "skills = { melee = 10, toxicology = 8 }"
    script = Script(fight(armed('element = "acid"'), foe, foes='["foe", "foe"]')).throw(3, 2)
    script.choose("act", target=2).choose("treat", target=1).throw(heads)
    assert script.body(1).burning == burning


def test_fire_does_not_replace_an_acid_burn():
    hero = """weapons = [
        { name = "Acid", skill = "melee", element = "acid" },
        { name = "Torch", skill = "melee", element = "fire" },
    ]"""
    script = Script(fight(hero)).throw(3, 2).miss().choose("weapon", "torch").throw(3, 0)
    assert (script.events(Hurt)[2].source, script.body(1).burning) == ("torch", "acid")
