from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from s3tui.engine.errors import BadInput
from s3tui.systems.s3.body import Body, Wound, severity, take_burn, take_damage
from s3tui.systems.s3.throws import Effort, Throw, coin_worths, grade


@pytest.mark.parametrize(
    ("pool", "coins", "worths"),
    [(10, 5, (2,) * 5), (10, 1, (10,)), (7, 2, (3, 4)), (11, 4, (2, 2, 2, 5))],
)
def test_risk_shares_the_pool_among_the_coins(pool, coins, worths):
    assert coin_worths(pool, coins) == worths
    assert [Throw(pool, coins).successes(1 << coin) for coin in range(coins)] == list(worths)


@pytest.mark.parametrize(
    ("total", "against", "expected"),
    [
        (7, 3, "critical_success"),
        (1, 0, "critical_success"),
        (6, 3, "success"),
        (5, 4, "success"),
        (0, 0, "partial_failure"),
        (4, 4, "partial_failure"),
        (3, 6, "partial_failure"),
        (3, 7, "critical_failure"),
    ],
)
def test_grades(total, against, expected):
    assert grade(total, against) == expected


def test_a_sword_with_four_successes():
    assert Throw(8, 8, bonus=1, damage=2).score(4) == (5, 6)


def test_nothing_goes_below_zero():
    assert Throw(8, 8, penalty=3, bonus=-1).score(1) == (0, 0)


throws = st.builds(
    lambda pool, coins, **rest: Throw(pool, min(pool, coins), **rest),
    pool=st.integers(1, 12),
    coins=st.integers(1, 4),
    adrenaline=st.integers(-2, 2),
    bonus=st.integers(-2, 2),
    damage=st.integers(0, 3),
    doubled=st.booleans(),
    divisor=st.sampled_from([1, 2, 4]),
)


@given(st.lists(throws, min_size=1, max_size=3))
def test_odds_match_every_way_that_the_coins_can_land(throws):
    effort = Effort(tuple(throws))
    ways = Counter(map(effort.read, product(*[range(1 << throw.coins) for throw in throws])))
    assert dict(effort.odds()) == {score: n / ways.total() for score, n in ways.items()}


def test_real_coins_are_typed_as_letters_or_a_count():
    effort = Effort((Throw(7, 2), Throw(8, 8)))
    assert effort.read(effort.typed("tH 3")) == (4, 4)
    assert effort.read(effort.typed("HT, 5")) == (5, 5)
    for text, cause in [("1 3", "worth more"), ("HT", "2 throws"), ("HT 9", "0 to 8")]:
        with pytest.raises(BadInput, match=cause):
            effort.typed(text)


def test_wounds_against_fortitude_eight():
    results = [severity(damage, 8) for damage in (0, 3, 4, 5, 8, 9)]
    assert results == ["scratch", "light", "heavy", "heavy", "heavy", "knockout"]


def test_wounds_cost_fortitude_and_give_adrenaline():
    assert take_damage(Body(8), 0)[0] == Body(8)
    assert take_damage(Body(8), 3)[0] == Body(7, adrenaline=1)
    assert take_damage(Body(8), 4)[0] == Body(6, adrenaline=1)
    assert take_damage(Body(1), 1)[0] == Body(0, adrenaline=1)


def test_a_burn_is_always_light_until_there_is_no_fortitude():
    assert take_burn(Body(1)) == (Body(0, adrenaline=1), "light")
    assert take_burn(Body(0))[0].down


def test_a_new_wound_reopens_the_oldest_patch():
    old = (Wound("heavy", 6, patched=True), Wound("arm", 5, patched=True))
    body, _ = take_damage(Body(10, wounds=old), 1)
    assert (body.fortitude, body.arms, body.adrenaline) == (7, 0, 1)
    assert [wound.patched for wound in body.wounds] == [False, True, False]
