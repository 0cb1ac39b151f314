import pytest

from s3tui.systems.s3.combat.events import Hurt, Moved
from tests.scripting import Script, fight

AGILE = "skills = { melee = 10, acrobatics = 10, athletics = 10, stealth = 10, awareness = 10 }"
ROW = """zones = [
    { name = "A", links = ["b"] }, { name = "B", links = ["c"] }, { name = "C", links = ["d"] },
    { name = "D" },
]"""


def test_one_who_cannot_attack_must_close_in():
    script = Script(fight(scenario=ROW, heroes='[{ fighter = "hero", zone = "b" }]'))
    assert script.events(Moved) == [Moved(0, "c"), Moved(1, "c")]


@pytest.mark.parametrize(("heads", "zone"), [((5, 4), "c"), ((4, 5), "d")])
def test_breaking_away_is_opposed_athletics(heads, zone):
    script = Script(fight(AGILE, AGILE, ROW, heroes='[{ fighter = "hero", zone = "d" }]'))
    script.choose("go", "c")
    assert script.game.position.activity.defending(script.state)
    assert script.choose("block").throw(*heads).spot(0).zone == zone


@pytest.mark.parametrize(("heads", "zone"), [(5, "low"), (6, "high")])
def test_climbing_takes_three_successes_a_story(heads, zone):
    zones = 'zones = [{ name = "Low", links = ["high"] }, { name = "High", height = 2 }]'
    assert Script(fight(AGILE, scenario=zones)).throw(heads).spot(0).zone == zone


def test_stairs_need_no_climb():
    zones = """zones = [
        { name = "Low", links = [{ to = "high", stairs = true }] }, { name = "High", height = 2 },
    ]"""
    assert Script(fight(scenario=zones)).spot(0).zone == "high"


@pytest.mark.parametrize(("heads", "damage"), [(6, []), (5, [3]), (1, [9])])
def test_dropping_is_safe_for_a_story_every_two_successes(heads, damage):
    zones = 'zones = [{ name = "High", height = 3, links = ["low"] }, { name = "Low" }]'
    hero = AGILE + '\narmor = { name = "Coat", protection = 5 }'
    script = Script(fight(hero, scenario=zones)).throw(heads)
    assert ([hurt.damage for hurt in script.events(Hurt)], script.spot(0).zone) == (damage, "low")


@pytest.mark.parametrize(
    ("hero", "zone", "offered"),
    [
        ("", "", False),
        ("", ", distraction = true", True),
        ('items = [{ name = "Smoke", distracts = true }]', "", True),
        ('talents = [{ name = "Fleeting Shadow", hides = true }]', "", True),
    ],
)
def test_hiding_needs_a_distraction_or_the_talent(hero, zone, offered):
    script = Script(fight(f"{AGILE}\n{hero}", scenario=f'zones = [{{ name = "A"{zone} }}]'))
    assert ("hide" in script.verbs) == offered


def hidden():
    hero = AGILE + '\nitems = [{ name = "Smoke", distracts = true }]'
    return Script(fight(hero, AGILE)).choose("hide").throw(5, 4)


def test_the_hidden_must_be_found_before_they_are_attacked():
    script = hidden()
    assert script.verbs == ["search", "wait"]
    script.throw(5, 4)
    assert not script.spot(0).hidden
    assert "hide" not in script.verbs  # the smoke is spent


def test_an_attack_from_hiding_can_only_be_dodged_and_ends_the_hiding():
    script = hidden().throw(3, 4).choose("coins", count=10)
    assert set(script.verbs) == {"dodge"}
    assert not script.throw(4, 4).spot(0).hidden


def test_events_bring_foes_and_change_the_ground():
    scenario = """zones = [{ name = "Hall" }]
        [[scenarios.test.events]]
        round = 2\ntext = "Crash!"\nfoes = ["foe"]
        zone = "hall"\ncover = 2\nhazard = { name = "Roof", damage = 3 }"""
    script = Script(fight(scenario=scenario))
    assert script.spot(2).status == "waiting"
    script.miss().miss()
    assert [(hurt.who, hurt.damage) for hurt in script.events(Hurt)] == [(0, 3), (1, 3)]
    assert script.spot(2).status == "up"
    assert script.game.position.activity.zone(script.state, 0).cover == 2


@pytest.mark.parametrize(("aim", "plain"), [(4, "go"), (12, "stay")])
def test_the_plain_move_brings_the_best_weapon_to_bear(aim, plain):
    hero = f'skills = {{ melee = 10, sharpshooting = {aim} }}\nweapons = ["sword", "rifle"]'
    zones = 'zones = [{ name = "A", links = ["b"] }, { name = "B" }]'
    assert Script(fight(hero, scenario=zones)).decision.default.verb == plain
