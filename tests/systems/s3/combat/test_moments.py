"""When effects happen, on what conditions, and at what cost."""

from typing import get_args

import pytest

from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.requirements import KEYS
from s3tui.systems.s3.effects import Moment, Requirement
from tests.systems.s3.combat.staging import (
    RAGE,
    YARD,
    acting,
    at,
    hurts,
    next_round,
    owning,
    staged,
    users,
)

ROUSE = "do = [{ adrenaline = 1 }]"


def hit(script):
    script.throw(3, 2).declare()
    return script


def hit_back(script):
    return hit(script.miss())


# The hero's effect, what is played, and how often it has then happened.
MOMENTS = {
    "start": (lambda s: next_round(s), 1),
    "round": (lambda s: next_round(s), 2),
    "turn": (lambda s: next_round(s).miss(), 2),
    "attack": (lambda s: hit(next_round(s)), 2),
    "defend": (lambda s: hit(next_round(s)), 1),
    "hit": (lambda s: hit(next_round(s)), 1),
    "miss": (lambda s: hit(s).miss().miss(), 1),
    "struck": (lambda s: hit_back(next_round(s)), 1),
    "missed": (lambda s: next_round(s).miss().throw(5, 2), 1),
}
ELSEWHERE = (
    "always move action enters approached bloodied alone falls ends "
    "fells throws foils arrives ally_falls chase parley"
)


@pytest.mark.parametrize("when", MOMENTS)
def test_a_moment_comes_as_often_as_it_should(when):
    play, times = MOMENTS[when]
    assert users(play(staged(owning(f'{{ when = "{when}", {ROUSE} }}')))) == [0] * times


def test_every_moment_and_key_is_covered():
    assert {*MOMENTS, *ELSEWHERE.split()} == {*get_args(Moment)}
    keys = {need.split()[0] for _, need, *_ in (*STATES, *THROWS)} | {"moved", "every"}
    keys |= {"stunt", "announced", "targeted", "guarding", "armor", "stacks", "ground", "either"}
    assert keys == {*KEYS} == {*Requirement.__struct_fields__}


def test_a_move_leaves_the_action_and_an_action_ends_the_turn():
    for when, actor in (("move", 0), ("action", 1)):
        script = staged(owning(f'{{ when = "{when}", breath = 2, {ROUSE} }}')).choose("talent")
        assert (script.state.actor, script.body(0).breath, script.body(0).adrenaline) == (
            actor,
            1,
            1,
        )


def test_entering_and_being_approached():
    hero = owning(f'{{ when = "enters", {ROUSE} }}')
    foe = owning('{ when = "approached", do = [{ damage = 2 }] }')
    script = staged(hero, foe, YARD).choose("go", "hall")
    assert (users(script), hurts(script), script.state.actor) == ([0, 1], [(0, 2)], 0)


def test_nobody_answers_a_hidden_approach():
    foe = owning('{ when = "approached", do = [{ damage = 2 }] }')
    script = staged("", foe, YARD, heroes='[{ fighter = "hero", hidden = true }]')
    assert hurts(script.choose("go", "hall")) == []


def test_bloodied_comes_once_at_half_fortitude():
    foe = owning('{ when = "bloodied", do = [{ heal = 1 }] }')
    script = staged("", foe, foes='[{ fighter = "foe", wounded = 4 }]')
    assert users(script) == []
    assert (users(hit(script)), script.body(1).fortitude) == ([1], 5)
    assert (users(next_round(script)), script.body(1).fortitude) == ([1], 5)


def test_falling_and_being_left_alone():
    foe = owning(
        '{ when = "falls", do = [{ damage = 2, who = "enemies" }] }',
        f'{{ when = "alone", {ROUSE} }}',
    )
    script = acting("{ damage = 11 }", foe=foe, foes='["foe", "foe"]')
    assert (hurts(script), script.body(2).adrenaline) == ([(1, 11), (0, 2)], 1)
    assert users(next_round(staged(foe=foe))) == []


WIND_UP = """[traits.swing]
name = "Swing"
threat = true
effects = [
    { when = "ends", do = [{ damage = 4, at = "here" }] },
    { when = "struck", do = [{ lose = "swing" }] },
]"""


def winding():
    foe = owning(
        '{ when = "action", uses = 1, target = "enemy", do = [{ gain = "swing", rounds = 2 }] }'
    )
    return staged("", foe, YARD, extra=WIND_UP, foes=f"[{at('yard')}]").miss().choose("talent")


def test_a_wind_up_lands_on_whom_it_was_aimed_at_unless_it_is_answered():
    assert hurts(next_round(winding())) == [(0, 4)]
    assert hurts(next_round(hit(winding()))) == [(1, 3)]


def test_a_wind_up_that_finds_nobody_says_that_it_is_over():
    script = acting(
        '{ gain = "swing", rounds = 1 }, { leap = "pit" }',
        extra=WIND_UP,
        scenario=YARD + "rules.round_limit = 1",
        more=', range = "long"',
    )
    next_round(script)
    assert ([e.how for e in script.events(Affected)], hurts(script)) == (["warned", "lost"], [])


def test_then_follows_only_a_hit_or_a_foiled_attack():
    hero = owning('{ when = "attack", then = [{ damage = 1 }] }')
    foe = owning('{ when = "defend", then = [{ damage = 2 }] }')
    assert hurts(hit(staged(hero, foe))) == [(1, 3), (1, 1)]
    assert hurts(staged(hero, foe).miss()) == [(0, 2)]


def test_a_chosen_hit_takes_the_place_of_the_blow():
    script = staged(owning('{ when = "hit", breath = 1, do = [{ afflict = "deaf" }] }'))
    script.throw(3, 2).choose("talent")
    assert (hurts(script), script.body(1).deaf, script.body(0).breath) == ([], True, 2)


@pytest.mark.parametrize(("per", "times"), [("fight", 1), ("round", 2)])
def test_uses_run_out(per, times):
    foe = owning(f'{{ when = "missed", uses = 1, per = "{per}", {ROUSE} }}')
    script = next_round(next_round(staged("", foe, heroes='["hero", "hero"]')))
    assert users(script) == [2] * times


def test_a_zones_uses_are_shared():
    zone = f'zones = [{{ name = "Yard", effects = [{{ when = "turn", uses = 1, {ROUSE} }}] }}]'
    assert users(next_round(staged(scenario=zone))) == [0]


def test_a_weapons_effect_needs_that_weapon():
    hook = '{ name = "Hook", skill = "melee", effects = [{ when = "hit", do = [{ damage = 1 }] }] }'
    used = [
        users(hit(staged(f'weapons = ["stick", {hook}]').choose("weapon", w)))
        for w in ("hook", "stick")
    ]
    assert used == [[0], []]


def test_what_cannot_be_paid_for_is_not_offered():
    script = staged(owning(f'{{ when = "action", breath = 4, {ROUSE} }}'))
    with pytest.raises(AssertionError, match="not offered"):
        script.choose("talent")


def test_a_talent_is_not_paid_for_with_coins_that_it_cannot_use():
    knack = owning('{ when = "attack", breath = 1, if.min_coins = 3, do = [{ bonus = 2 }] }')
    for coins, breath, bonus in ((2, 3, 0), (3, 2, 2)):
        script = staged(knack).choose("talent").choose("coins", count=coins)
        assert (script.declare()[0].throws[0].bonus, script.body(0).breath) == (bonus, breath)


LUNGE = """[talents.lunge]
name = "Lunge"
needs = { melee = 10 }
effects = [{ when = "attack", breath = 1, do = [{ bonus = 2 }] }]"""


@pytest.mark.parametrize(("hero", "left"), [("", 1), ('talents = ["lunge"]', 2)])
def test_untrained_use_costs_one_breath_more(hero, left):
    script = staged(f"breath = 3\n{hero}", "", 'untrained = ["lunge"]', extra=LUNGE).choose(
        "talent"
    )
    assert (script.declare()[0].throws[0].bonus, script.body(0).breath) == (2, left)


@pytest.mark.parametrize(
    ("hero", "scenario"),
    [
        ("skills = { melee = 9 }", 'untrained = ["lunge"]'),
        ('skills = { melee = 9 }\ntalents = ["lunge"]', ""),
        ("", 'untrained = ["lunge"]\nfirst = "foes"'),
    ],
    ids=["untrained and unfit", "trained and unfit", "a foe"],
)
def test_who_cannot_use_a_talent(hero, scenario):
    script = staged(f"breath = 3\n{hero}", "breath = 3", scenario, extra=LUNGE)
    with pytest.raises(AssertionError, match="not offered"):
        script.choose("talent")


def zoned(keys):
    return {"scenario": f'zones = [{{ name = "Yard", {keys} }}]'}


def cast(keys):
    return {"heroes": f'[{{ fighter = "hero", {keys} }}]'}


def opening(do, when="start"):
    return {
        "hero": f'traits = [{{ name = "First", effects = [{{ when = "{when}", do = [{do}] }}] }}]\n'
    }


SLOPE = 'zones = [{ name = "Top", height = 1, links = ["foot"] }, { name = "Foot" }]'
# Whose requirement, one that a plain duel does not meet, and a fight that does.
STATES = [
    ("if", "hurt = true", cast("wounded = 1")),
    ("if", "bloodied = true", cast("wounded = 5")),
    ("if", "hidden = true", cast("hidden = true")),
    ("if", "burning = true", opening('{ afflict = "fire", who = "self" }')),
    ("if", 'has = "rage"', cast('traits = ["rage"]')),
    ("if", "alone = false", {"heroes": '["hero", "foe"]'}),
    ("if", "allies = 1", {"heroes": '["hero", "foe"]'}),
    ("if", "enemies = 2", {"foes": '["foe", "foe"]'}),
    ("if", "water = true", zoned("water = true")),
    ("if", "cover = true", zoned("cover = 1")),
    ("if", "edge = true", zoned('edge = "the rail"')),
    ("if", "higher = true", {"scenario": SLOPE}),
    ("if", 'zone = "top"', {"heroes": '["hero"]'}),
    (
        "if",
        'side = "foes"',
        {"heroes": '["foe"]', "foes": '["hero"]', "scenario": 'first = "foes"'},
    ),
    ("if", "holding = true", opening('{ grapple = "pin" }', "attack")),
    ("against", "held = true", opening('{ grapple = "pin" }', "attack")),
    ("against", 'lacks = "rage"', {"foe": ""}),
    ("against", "down = true", opening("{ damage = 11 }", "attack")),
]


@pytest.mark.parametrize(("whose", "need", "keys"), STATES, ids=[need for _, need, _ in STATES])
def test_a_requirement_on_a_fighter(whose, need, keys):
    when = "attack" if "hidden" in need else "miss"
    hero = owning(f'{{ when = "{when}", {whose}.{need}, {ROUSE} }}')
    hero += 'weapons = ["rifle"]\nskills = { sharpshooting = 10 }\n'
    plain = {"foe": 'traits = ["rage"]'}
    if "zone" in need:
        plain |= {"scenario": SLOPE, "heroes": f"[{at('foot', 'hero')}]"}

    def happens(**keys):
        script = (
            staged(hero + keys.pop("hero", ""), extra=RAGE, **keys).throw(1, 2).choose("disengage")
        )
        return "roused" in [event.how for event in script.events(Affected)]

    assert (happens(**plain), happens(**plain | keys)) == (False, True)


PISTOL = 'weapons = ["pistol"]\nskills = { sharpshooting = 10 }'
CLUB = 'weapons = [{ name = "Club", skill = "melee", lethal = false }]'
# The hero's keys, coins and the heads of an attack that meets it. Ten coins, 3 to 2, do not.
THROWS = [
    ("if", "max_coins = 2", "", 2, (1, 3)),
    ("if", "min_coins = 10, if.grade = ['critical_success']", "", 10, (5, 2)),
    ("if", "grade = ['critical_success']", "", 10, (5, 2)),
    ("against", "blank = true", "", 10, (3, 0)),
    ("if", "skill = ['sharpshooting']", PISTOL, 10, (3, 1)),
    ("if", "ranged = true", PISTOL, 10, (3, 1)),
    ("if", "lethal = false", CLUB, 10, (3, 2)),
]


@pytest.mark.parametrize(("whose", "need", "hero", "coins", "heads"), THROWS)
def test_a_requirement_on_the_throw(whose, need, hero, coins, heads):
    knack = owning(f'{{ when = "hit", {whose}.{need}, {ROUSE} }}')
    script = staged(knack + hero).choose("coins", count=coins).throw(*heads)
    script.declare()
    assert (users(hit(staged(knack))), users(script)) == ([], [0])


def test_moved_and_every():
    charge = owning('{ when = "attack", if.moved = true, do = [{ bonus = 2 }] }')
    assert staged(charge, "", YARD).choose("go", "hall").declare()[0].throws[0].bonus == 2
    assert staged(charge).declare()[0].throws[0].bonus == 0
    script = staged(owning(f'{{ when = "round", if.every = 2, {ROUSE} }}'))
    assert [len(users(next_round(script))) for _ in range(3)] == [1, 1, 2]
