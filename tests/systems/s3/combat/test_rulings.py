"""Where the text is easily misread."""

import pytest
from msgspec.structs import replace

from s3tui.systems.s3.body import Body, Survivor
from s3tui.systems.s3.combat.events import Attacked, Hurt
from tests.scripting import Script, fight

ROOMS = 'zones = [{ id = "a", name = "A", links = ["b"] }, { id = "b", name = "B" }]'
TOGETHER = '[{ fighter = "foe", zone = "a" }]'
BOXER = "skills = { hand_to_hand = 10 }\nweapons = []"


def hero_with(**injuries):
    return (Survivor("heroes", "hero", replace(Body(10), **injuries)),)


def test_dragging_deals_the_catching_blow_each_turn():
    riders = [f'[{{ fighter = "{who}", mount = "cycle", count = {n} }}]' for who, n in RIDERS]
    hero = 'weapons = [{ name = "Chain", skill = "melee", damage = 1, flexible = true }]'
    foe = 'armor = { name = "Coat", protection = 2 }'
    script = Script(fight(hero, foe, kind="mounted", heroes=riders[0], foes=riders[1]))
    script.throw(7, 5).choose("drag").miss()
    assert [e.damage for e in script.events(Hurt) if e.cause == "drag"] == [6]


RIDERS = (("hero", 1), ("foe", 2))


def test_a_stunt_with_bare_hands_keeps_the_sword():
    hero = """breath = 1
skills = { melee = 8, hand_to_hand = 8 }
weapons = ["sword"]
tricks = [{ name = "Kick", skill = "hand_to_hand" }]"""
    script = Script(fight(hero)).choose("trick").throw((3, 7), 5)
    assert (script.events(Attacked)[0].total, script.state.opening.blow) == (8, 9)


def test_a_non_weapon_attack_takes_the_bonuses_of_the_weapon_it_is_linked_with():
    hero = """breath = 1
skills = { melee = 8, acrobatics = 8 }
weapons = ["sword", { name = "Flip", skill = "acrobatics" }]
tricks = [{ name = "Cut", skill = "melee" }]"""
    script = Script(fight(hero)).choose("weapon", "flip").choose("trick").throw((7, 3), 5)
    assert (script.events(Attacked)[0].total, script.state.opening.blow) == (8, 9)


@pytest.mark.parametrize("pressed", [False, True])
@pytest.mark.parametrize(
    ("carries", "changes", "damage"),
    [
        ('element = "fire"', {"burning": "fire"}, 4),
        ('element = "electric"', {"breath": 1}, 3),
        ('poison = { name = "Bane", effects = ["blind"] }', {}, 3),
    ],
)
def test_a_counter_carries_what_its_weapon_does(carries, changes, damage, pressed):
    hero = 'breath = 2\narmor = { name = "Coat", protection = 1 }'
    script = Script(fight(hero, f'weapons = [{{ name = "Rod", skill = "melee", {carries} }}]'))
    script.throw(3, 4).choose("press") if pressed else script.throw(1, 4)
    assert [hurt.damage for hurt in script.events(Hurt) if hurt.cause == "counter"] == [damage]
    assert {key: getattr(script.body(0), key) for key in changes} == changes
    assert bool(script.body(0).doses) == ("poison" in carries)


def test_two_injured_arms_can_throw_but_neither_pin_nor_strangle():
    text = fight(BOXER, scenario=ROOMS, foes=TOGETHER)
    assert Script(text, carried=hero_with(arms=1)).throw(4, 3).verbs[-2:] == ["pin", "strangle"]
    assert Script(text, carried=hero_with(arms=2)).throw(4, 3).verbs == ["wound", "throw"]


@pytest.mark.parametrize(("legs", "attacker"), [(1, 0), (2, 1)])
def test_two_injured_legs_spend_the_action_on_a_crawl(legs, attacker):
    script = Script(fight(scenario=ROOMS), carried=hero_with(legs=legs)).throw(5, 5)
    assert (script.spot(0).zone, script.events(Attacked)[0].who) == ("b", attacker)


@pytest.mark.parametrize(("roll", "falls"), [(0, [6]), (3, [3]), (4, [])])
def test_the_thrown_break_their_fall_with_acrobatics(roll, falls):
    foe = "skills = { melee = 10, acrobatics = 6 }"
    tower = ROOMS.replace('"A",', '"A", height = 2,')
    script = Script(fight(BOXER, foe, tower, foes=TOGETHER)).throw(3, 1).choose("throw")
    assert (script.decision.side, script.decision.kind) == ("foes", "coins")
    script.throw(roll)
    hurts = [(hurt.cause, hurt.damage) for hurt in script.events(Hurt)]
    assert hurts == [*(("fall", damage) for damage in falls), ("blow", 3)]  # the second effect
    assert script.spot(1).zone == "b"


@pytest.mark.parametrize("mode", ["exchange", "fight"])
@pytest.mark.parametrize(("weapons", "hurt"), [('["sword"]', []), ('["sword", "pistol"]', [0])])
def test_in_fast_combat_only_a_weapon_that_reaches_deals_its_blow(mode, weapons, hurt):
    hero = 'skills = { sharpshooting = 10 }\nweapons = ["rifle"]'
    foe = f"skills = {{ melee = 10, sharpshooting = 8 }}\nweapons = {weapons}"
    script = Script(fight(hero, foe, f'{ROOMS}\nrules.fast = "{mode}"')).choose("fast").throw(1, 5)
    assert [event.who for event in script.events(Hurt)] == hurt


@pytest.mark.parametrize(("element", "lethal"), [("plain", True), ("electric", False)])
@pytest.mark.parametrize("source", ["hazard", "effect", "weapon"])
def test_electrical_damage_is_never_lethal(source, element, lethal):
    harm = f'damage = 2, element = "{element}"'
    event = {
        "hazard": f'zone = "a", hazard = {{ name = "Wire", {harm} }}',
        "effect": f'do = [{{ {harm}, who = "foes" }}]',
        "weapon": "do = []",
    }[source]
    hero = f'weapons = [{{ name = "Rod", skill = "melee", {harm} }}]'
    scenario = f'{ROOMS}\nevents = [{{ round = 1, text = "Now.", {event} }}]'
    recorded = (Survivor("foes", "foe", Body(10, wounds=())),)
    script = Script(fight(hero, "", scenario, foes=TOGETHER), carried=recorded)
    if source == "weapon":
        script.throw(2, 1).declare()
    assert [wound.lethal for wound in script.body(1).wounds] == [lethal]
