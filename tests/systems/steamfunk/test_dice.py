"""Steamfunkateers' dice, sheets and condition slots."""

from collections import Counter
from itertools import product
from typing import get_args

import pytest

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.rolls import odds_of
from s3tui.systems.steamfunk.characters import Archetype, Character, Skill, Weapon, free_slot
from s3tui.systems.steamfunk.dice import Sixes
from s3tui.systems.steamfunk.system import SYSTEM


@pytest.mark.parametrize(("own", "other"), [(1, 1), (3, 2), (2, 4)])
def test_opposed_odds_match_brute_force(own, other):
    ways = Counter()
    for faces in product(range(1, 7), repeat=own + other):
        a, b = faces[:own].count(6), faces[own:].count(6)
        ways["failure" if a == 0 or a < b else "tie" if a == b else "win"] += 6 ** -(own + other)
    odds = odds_of(SYSTEM.roll([str(own), str(other)]))
    assert odds.grades == pytest.approx({"win": 0, "tie": 0, **ways})
    assert odds.success == odds.grades["win"]


def test_a_reroll_keeps_its_sixes():
    die = Sixes(3, kept=2)
    ways = Counter(die.read(faces) for faces in product(range(1, 7), repeat=3))
    assert dict(die.odds()) == pytest.approx({sixes: n / 216 for sixes, n in ways.items()})
    assert min(ways) == 2


def test_a_lone_pool_has_at_least_one_die_and_a_limit():
    assert odds_of(SYSTEM.roll(["0"])).success == pytest.approx(1 / 6)
    with pytest.raises(BadInput, match="limit"):
        SYSTEM.roll(["101", "6"])


@pytest.mark.parametrize(
    ("archetype", "elective", "skills"),
    [
        ("air_pirate", None, "athletics contacts drive"),
        ("adventurer", None, "athletics scholarship spot"),
        ("aviator", None, "drive marksman rapport"),
        ("dandy", None, "converse deceive empathy"),
        ("hunter", "marksman", "marksman spot stealth"),
        ("hunter", "melee", "melee spot stealth"),
        ("inventor", None, "investigate scholarship spot"),
        ("magician", "will", "converse empathy will"),
        ("magician", "perform", "converse empathy perform"),
        ("tinkerer", None, "scholarship spot tinkering"),
    ],
)
def test_each_archetype_gives_three_skills(archetype, elective, skills):
    sheet = Character(name="A", archetype=archetype, elective=elective)
    ranks = {skill: rank for skill in get_args(Skill) if (rank := sheet.rank(skill))}
    assert ranks == dict.fromkeys(skills.split(), 1)
    assert not list(sheet.faults())


@pytest.mark.parametrize(("archetype", "elective"), [("hunter", None), ("dandy", "will")])
def test_an_elective_must_suit_the_archetype(archetype, elective):
    (fault,) = Character(name="A", archetype=archetype, elective=elective).faults()
    assert "elective" in fault.message


def test_the_shipped_scenarios_cast_every_archetype():
    roles = [role for scene in Library().pack("steamfunk").scenarios for role in scene.heroes]
    assert {role.character.archetype for role in roles} == set(get_args(Archetype))


def test_ranges_are_maximums():
    weapons = [Weapon(name="A", range=reach) for reach in ("close", "short", "long")]
    assert [[n for n in range(4) if w.reaches(n)] for w in weapons] == [[0], [0, 1], [0, 1, 2, 3]]


@pytest.mark.parametrize(
    ("filled", "margin", "slot"),
    [((), 1, 1), ((), 2, 2), ((), 5, 3), ((1,), 1, 2), ((1, 2), 1, 3), ((3,), 3, None)],
)
def test_conditions_bump_upward_and_overflow(filled, margin, slot):
    assert free_slot(filled, 3, margin) == slot
