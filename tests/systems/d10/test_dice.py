from collections import Counter, defaultdict
from fractions import Fraction
from math import fsum, sqrt
from random import Random

import pytest

from s3tui.engine.errors import BadInput
from s3tui.play.rolls import odds_of
from s3tui.systems.d10.dice import DicePool, OpposedPools, SuccessCount
from s3tui.systems.d10.system import SYSTEM


def brute_force(handful, longest=70):
    """Rolls one face at a time, in exact fractions, with no formula for the chains."""
    chance_die = handful.dice <= 0
    hits_on, again = (10, 10) if chance_die else (8, handful.again)
    rolling, ended = {(max(1, handful.dice), 0, 0, False): Fraction(1)}, defaultdict(Fraction)
    for step in range(longest):
        earlier, rolling = rolling, defaultdict(Fraction)
        for (due, hits, ones, botch), chance in earlier.items():
            for face, ways in ((1, 1), (2, 6), (8, 1), (9, 1), (10, 1)):
                left = due - 1 + (face >= again)
                botched = botch or (chance_die and step == 0 and face == 1)
                tally = (hits + (face >= hits_on), ones + (face == 1), botched)
                if left:
                    rolling[left, *tally] += chance * ways / 10
                else:
                    ended[handful.count(*tally)] += chance * ways / 10
    return ended


@pytest.mark.parametrize(
    "handful",
    [
        DicePool(0),
        DicePool(-3, again=8, extra=1),
        DicePool(1),
        DicePool(3, again=9, lost=2, extra=1),
        DicePool(4, again=8, enough=5, fatal_ones=3),
    ],
)
def test_odds_are_within_1e_12_of_brute_force(handful):
    exact, ours = brute_force(handful), dict(handful.odds())
    assert fsum(abs(float(exact.get(r, 0)) - ours.get(r, 0)) for r in {*exact, *ours}) < 1e-12


@pytest.mark.parametrize("again", [8, 9, 10])
def test_the_cut_off_holds_for_the_largest_pool(again):
    odds = DicePool(100, again).odds()
    assert abs(1 - fsum(chance for _, chance in odds)) < 1e-13
    mean = fsum(count.successes * chance for count, chance in odds)
    assert mean == pytest.approx(100 * 0.3 / (1 - (11 - again) / 10), abs=1e-10)


@pytest.mark.parametrize(
    "die", [DicePool(5, 9, enough=4, fatal_ones=2), OpposedPools(DicePool(0), DicePool(2, again=8))]
)
def test_casting_agrees_with_the_odds(die):
    rng, casts = Random(1), 6000
    seen, odds = Counter(die.read(die.cast(rng)) for _ in range(casts)), dict(die.odds())
    assert set(seen) <= set(odds)
    for result, chance in odds.items():
        assert abs(seen[result] / casts - chance) < 4 * sqrt(chance / casts) + 1e-3


def test_untrained_losses_come_before_extra_successes():
    handful = DicePool(3, lost=1, extra=2)
    assert [handful.net(hits) for hits in range(4)] == [0, 0, 3, 4]


def test_a_chance_die_succeeds_on_tens_and_botches_only_on_an_opening_one():
    read = DicePool(0).read
    assert [read((9,)), read((10, 10, 8)), read((1,)), read((10, 1))] == [
        SuccessCount(0),
        SuccessCount(2),
        SuccessCount(0, botch=True),
        SuccessCount(1),
    ]


def test_a_report_splits_the_two_sides_faces():
    thrown = OpposedPools(DicePool(2, extra=1), DicePool(1)).report((10, 3, 8, 10, 2))
    assert [row.faces for row in thrown.rows] == [(10, 3, 8), (10, 2)]
    assert thrown.rows[0].arithmetic == "2 successes + 1 extra = 3"


def test_lone_rolls():
    assert odds_of(SYSTEM.roll(["2", "1"])).success == pytest.approx(1 - 0.7**2)
    assert odds_of(SYSTEM.roll(["0", "1"])).grades["botch"] == pytest.approx(0.1)
    assert odds_of(SYSTEM.roll(["1, again=9, extra=1", "3"])).success == pytest.approx(0.2 * 0.3)
    opposed = odds_of(SYSTEM.roll(["1", "vs1"]))
    assert opposed.grades["blank"] == pytest.approx(0.49)
    assert opposed.success == pytest.approx(1 - 0.49 - opposed.grades["ahead"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["x", "1"], "not a pool"),
        (["101", "1"], "limit"),
        (["3,again=7", "1"], "from 8 to 10"),
        (["3,rote", "1"], "again=N"),
        (["3", "0"], "not a DC"),
        (["3", "vs"], "not a pool"),
        (["3"], "a pool and a DC"),
    ],
)
def test_bad_rolls_name_their_cause(words, cause):
    with pytest.raises(BadInput, match=cause):
        SYSTEM.roll(words)


def test_the_table_prices_levels_and_follows_an_extended_roll():
    def condition(**tallies):
        return SYSTEM.condition({tally.id: tally.start for tally in SYSTEM.tallies} | tallies)

    assert condition() == "level 1 costs 3 XP"
    assert condition(level=15, dc=10, successes=7) == "3 to go; top level"
    assert condition(dc=10, successes=12, ones=11).startswith("too many 1s")
