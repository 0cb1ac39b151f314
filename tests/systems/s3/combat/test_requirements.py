"""What counts as "no heads" and as having moved, and hiding on the road."""

from collections import Counter
from itertools import product

import pytest

from s3tui.systems.s3.body import Body, Survivor
from s3tui.systems.s3.throws import Throw, WatchedEffort
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import YARD, at, owning, staged, users

BLANK = '{ when = "miss", if.blank = true, do = [{ adrenaline = 1 }] }'
CHARGE = 'traits = [{ name = "Charge", effects = [{ when = "attack", if.moved = true, do = [{ bonus = 2 }] }] }]\n'  # noqa: E501
RIDE = {
    "kind": "mounted",
    "heroes": '[{ fighter = "hero", mount = "cycle" }]',
    "foes": '[{ fighter = "foe", mount = "cycle" }]',
}


@pytest.mark.parametrize(("heads", "fired"), [(0, True), (1, False), (3, False)])
def test_a_penalty_does_not_make_heads_into_no_heads(heads, fired):
    hero = owning(BLANK, '{ when = "always", do = [{ bonus = -3 }] }')
    assert bool(users(staged(hero).throw(heads, 1))) == fired


@pytest.mark.parametrize(("heads", "fired"), [((0, 0), True), ((0, 1), False)])
def test_a_head_in_any_throw_of_a_stunt_counts(heads, fired):
    hero = owning(BLANK) + (
        'skills = { melee = 10, stealth = 10 }\narmor = { name = "Plate", penalty = 2 }\n'
        'tricks = [{ name = "Sneak", skill = "stealth" }]'
    )
    assert bool(users(staged(hero).choose("trick").throw(heads, 1))) == fired


@pytest.mark.parametrize(
    "throws", [(Throw(5, 3),), (Throw(4, 4, penalty=3),), (Throw(3, 2, gear=2), Throw(2, 2))]
)
def test_the_odds_of_no_heads_are_those_of_the_coins(throws):
    die = WatchedEffort(throws)
    falls = list(product(*(range(1 << throw.coins) for throw in throws)))
    counts = Counter(die.read(faces) for faces in falls)
    assert dict(die.odds()) == {score: count / len(falls) for score, count in counts.items()}
    assert all(type(staked) is WatchedEffort for staked in die.stakings())


def charges(script):
    """Whether the hero's attack has the bonus for having moved."""
    attack = script.declare()[0]
    assert attack.actor == 0
    return attack.throws[0].bonus == 2


@pytest.mark.parametrize(("do", "moved"), [("adrenaline = 1", False), ('leap = "hall"', True)])
def test_a_talent_used_as_a_move_counts_only_if_it_changes_zone(do, moved):
    hero = CHARGE + owning(f'{{ when = "move", uses = 1, do = [{{ {do} }}] }}')
    foes = f"[{at('yard')}, {at('hall')}]"
    assert charges(staged(hero, "", YARD, foes=foes).choose("talent")) == moved


def test_a_talent_used_as_a_move_is_no_crawl():
    hero = owning('{ when = "move", uses = 1, do = [{ adrenaline = 1 }] }')
    script = Script(fight(hero), carried=(Survivor("heroes", "hero", Body(10, legs=2)),))
    assert script.choose("talent").declare()[0].actor == 0


@pytest.mark.parametrize(("heads", "moved"), [((0, 2), False), ((2, 0), True)])
def test_a_blocked_move_does_not_count(heads, moved):
    script = staged(CHARGE, "", YARD, foes=f"[{at('yard')}, {at('hall')}]")
    assert charges(script.choose("go", "hall").choose("block").throw(*heads)) == moved


@pytest.mark.parametrize(("heads", "moved"), [((0, 2), False), ((2, 0), True)])
@pytest.mark.parametrize("verb", ["ride", "board"])
def test_a_failed_move_on_the_road_does_not_count(verb, heads, moved):
    hero = CHARGE + 'weapons = ["rifle"]\nskills = { sharpshooting = 10 }'
    assert charges(staged(hero, **RIDE).choose(verb).throw(*heads)) == moved


VEIL = owning('{ when = "start", do = [{ hide = "self" }] }')


def test_an_effect_hides_a_rider_until_they_attack():
    script = staged(VEIL, **RIDE)
    assert script.spot(0).hidden
    assert script.declare()[1].throws[0].skill != "melee"  # it can only be dodged
    assert not script.miss().spot(0).hidden


def test_a_hidden_rider_cannot_be_attacked_or_boarded_and_rides_unopposed():
    script = staged(VEIL, "", 'first = "foes"', **RIDE)
    assert (script.state.actor, script.state.pending.purpose) == (1, "search")
    script = staged(VEIL, **RIDE).choose("ride", "ahead")
    assert script.spot(0).place - script.spot(1).place == 1
