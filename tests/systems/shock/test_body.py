"""Shock's arithmetic, against the examples in its text."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.play.rolls import odds_of
from s3tui.systems.shock.body import MISHAP_SHOCK, SPELL_SHOCK, Body, push, standing
from s3tui.systems.shock.characters import Armor, Character
from s3tui.systems.shock.dice import Challenge, Total, rating
from s3tui.systems.shock.system import SYSTEM

STAGES = [(), ("Impaired",), ("Incapacitated",), ("Incapacitated", "Dying")]


@pytest.mark.parametrize(("endurance", "shocks"), [(5, (5, 6, 11, 16)), (10, (10, 11, 21, 31))])
def test_shock_thresholds(endurance, shocks):
    assert [Body(endurance, shock=shock).conditions for shock in shocks] == STAGES


def test_wound_thresholds():
    found = [Body(10, wounds=wounds).conditions for wounds in (1, 2, 3, 4)]
    assert found == [(), ("Impaired",), ("Incapacitated", "Dying"), ("dead",)]


def test_shock_adds_up():
    assert Body(10, shock=3).with_shock(1).shock == 4


def test_the_encumbered_take_one_more_each_time():
    body = Body(10, encumbered=True)
    after = (
        body.after_damage(0),
        body.after_knockout(0),
        body.with_shock(MISHAP_SHOCK),
        body.with_shock(SPELL_SHOCK),
    )
    assert [each.shock for each in after] == [2, 2, 3, 2]
    assert replace(body, wounds=3, bleeding=True).round_later().shock == 4


def test_carrying():
    assert [Character(name="A", strength=n).max_carry for n in (5, 10, 15)] == [2, 16, 110]
    assert [Character(name="A", load=kg).body().encumbered for kg in (8, 9)] == [False, True]
    plate = Armor(name="plate", protection=4, cumbersome=True)
    both = Character(name="A", load=9, armor=plate)
    assert (both.body().with_shock(1).shock, both.toughness) == (2, 14)
    assert "16 kg" in next(Character(name="A", load=17).faults()).message


def test_the_push_table():
    found = [(push(level).of(50), push(level).shock) for level in range(-1, 6)]
    assert found == [(50, 1), (75, 2), (75, 1), (100, 2), (100, 1), (100, 1), (100, 1)]


def test_the_competition_chart():
    assert [rating(total) for total in range(0, 37, 6)] == [0, 2, 4, 6, 8, 10, 12]
    assert len({standing(level) for level in range(0, 13, 2)}) == 7
    assert standing(9) == standing(8) == "an Olympic medallist"


def test_skill_ten_always_hits_a_target_of_nothing():
    die = Challenge(10, stymied=True)
    assert die.total((1, 10)) == 0
    assert die.odds() == (((0, False), 1.0),)
    assert dict(Challenge(9, stymied=True).odds())[-1, False] == 0.1


def test_impaired_applies_once():
    assert Body(5, shock=6, wounds=2, dazed=True).penalty == 3


def test_three_identical_knockout_rolls_only_impair():
    assert Body(10).after_knockout(1).after_knockout(1).after_knockout(1).conditions == (
        "Impaired",
    )


def test_knockouts_and_second_incapacitations():
    fresh = Body(10)
    assert [fresh.after_knockout(n).conditions for n in range(4)] == [*STAGES[:3], ("Unconscious",)]
    assert fresh.after_knockout(2).after_knockout(2).senseless
    assert Body(10, shock=21).after_knockout(2).senseless
    assert Body(10, shock=21, wounds=3).senseless
    assert not Body(10, shock=21).with_shock(5).senseless
    assert [
        body.pace(50) for body in (fresh, fresh.after_knockout(2), fresh.after_knockout(3))
    ] == [50, 25, 0]


def test_dying_takes_shock_and_then_wounds():
    body = Body(5, shock=15, wounds=3).round_later()
    assert (body.shock, body.wounds) == (16, 3)
    assert body.round_later().dead
    assert Body(5, shock=16).round_later() == Body(5, shock=16, wounds=1)


def test_a_bleeder_replaces_only_the_first_wound():
    assert not Body(10).after_damage(0, bleeder=True).bleeding
    cut = Body(10).after_damage(2, bleeder=True)
    assert (cut.wounds, cut.bleeding, cut.round_later().shock) == (1, True, 2)
    assert cut.after_damage(1, bleeder=True).wounds == 2


def test_the_bonus_has_the_odds_of_one_d10_less_another():
    ways = Counter(a - b for a, b in product(range(10), repeat=2))
    assert dict(Total(0).odds()) == {total: count / 100 for total, count in ways.items()}
    assert [Total(0).read(faces) for faces in ((3, 7), (7, 3), (5, 5))] == [3, -3, 0]


def test_a_cold_ten_is_a_mishap():
    die = Challenge(5, wild=True)
    assert die.read((4, 10)) == (0, True)
    assert sum(p for (_, mishap), p in die.odds() if mishap) == pytest.approx(0.1)


@pytest.mark.parametrize(("skill", "target"), [(8, 6), (-3, 0), (0, -4), (20, 3), (0, 10)])
def test_lone_odds_match_brute_force(skill, target):
    odds = odds_of(SYSTEM.roll([str(skill), str(target)]))
    margins = [skill + a - b - target for a, b in product(range(10), repeat=2)]
    assert odds.success == pytest.approx(sum(m >= 0 for m in margins) / 100)
    assert odds.grades["rating_1"] == pytest.approx(sum(3 <= m < 6 for m in margins) / 100)
    assert odds.grades["rating_4_or_more"] == pytest.approx(sum(m >= 12 for m in margins) / 100)


def test_stymied_notation_and_limits():
    assert odds_of(SYSTEM.roll(["8s"])).mean == pytest.approx(2.5)
    with pytest.raises(BadInput, match="limit is 100"):
        SYSTEM.roll(["101", "0"])


def test_the_condition_at_a_table():
    tallies = {"endurance": 5, "shock": 16, "wounds": 0, "dazed": 0, "stuns": 1}
    assert SYSTEM.condition(tallies) == "Unconscious and Dying"
