from collections import Counter
from itertools import product
from math import sqrt
from random import Random

import pytest

from s3tui.engine.errors import BadInput
from s3tui.play.rolls import odds_of
from s3tui.systems.water_margin.dice import Margin, OpposedDice, Pair, SummedDice, TaskThrow
from s3tui.systems.water_margin.system import SYSTEM

PIPS = range(1, 7)


@pytest.mark.parametrize(
    ("chance", "mode", "faces", "result"),
    [
        (7, "roll", (2, 5), TaskThrow(5)),
        (6, "roll", (2, 5), TaskThrow(0)),
        (8, "roll", (4, 4), TaskThrow(8)),
        (2, "roll", (1, 1), TaskThrow(1, True)),
        (1, "roll", (1, 1), TaskThrow(0)),
        (15, "doubles", (5, 5), TaskThrow(10)),
        (15, "doubles", (6, 6), TaskThrow(0)),
        (13, "bonus", (5, 5), TaskThrow(8)),
        (13, "bonus", (1, 1), TaskThrow(4, True)),
        (30, "bonus", (6, 6), TaskThrow(0)),
    ],
)
def test_degrees(chance, mode, faces, result):
    assert Pair(chance, mode).read(faces) == result


def test_an_automatic_success_is_a_4_and_a_3():
    assert Pair(11, "automatic").cast(Random()) == (4, 3)
    assert Pair(11, "automatic").odds() == ((TaskThrow(4), 1.0),)


@pytest.mark.parametrize(
    ("faces", "margin"),
    [
        ((6, 2, 3, 1), (1, 3)),
        ((4, 3, 5, 1), (1, 0)),  # the higher total prevails over the higher degree
        ((6, 6, 2, 1), (-1, 2)),
        ((4, 3, 6, 1), (0, 0)),
        ((6, 6, 6, 5), (0, 0)),
    ],
)
def test_opposed_rolls(faces, margin):
    assert OpposedDice(Pair(8), Pair(8)).read(faces) == Margin(*margin, (False, False))


def test_a_bonus_roll_raises_the_total_too():
    assert OpposedDice(Pair(13, "bonus"), Pair(9)).read((3, 2, 4, 3))[:2] == (1, 2)


@pytest.mark.parametrize(
    ("die", "count"),
    [
        (OpposedDice(Pair(12, "bonus"), Pair(7)), 4),
        (SummedDice(4, enough=15), 4),
        (Pair(9, totals=True), 2),
    ],
)
def test_odds_match_brute_force_and_casting(die, count):
    ways = Counter(map(die.read, product(PIPS, repeat=count)))
    assert dict(die.odds()) == pytest.approx({r: n / 6**count for r, n in ways.items()}, abs=1e-15)
    rng, casts = Random(1), 4000
    seen = Counter(die.read(die.cast(rng)) for _ in range(casts))
    for result, chance in die.odds():
        assert abs(seen[result] / casts - chance) < 4 * sqrt(chance / casts) + 1e-3


@pytest.mark.parametrize(
    ("words", "ways"), [("1", 0), ("7", 21), ("11", 35), ("14,doubles", 35), ("11,automatic", 36)]
)
def test_lone_rolls(words, ways):
    assert odds_of(SYSTEM.roll([words])).success == pytest.approx(ways / 36)


def test_an_even_opposed_roll_is_symmetric():
    odds = odds_of(SYSTEM.roll(["8", "8"]))
    assert odds.success == pytest.approx(odds.grades["loses"])
    # Both fail, or both make the same total.
    assert odds.grades["stalls"] == pytest.approx((100 + 1 + 4 + 9 + 16 + 25 + 36 + 25) / 1296)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["easy"], "not a chance"),
        (["101"], "limit"),
        (["10,bonus"], "11 or more"),
        (["12,triples"], "bonus, doubles or automatic"),
        ([], "one chance"),
    ],
)
def test_bad_rolls_name_their_cause(words, cause):
    with pytest.raises(BadInput, match=cause):
        SYSTEM.roll(words)


def test_the_table_adds_up_a_character():
    def condition(**tallies):
        return SYSTEM.condition({tally.id: tally.start for tally in SYSTEM.tallies} | tallies)

    assert condition(fatigue=2, light=2, bad=3) == "energy 4, body 5"
    assert condition(poison=12) == "paralysed: energy 0, body 8"
    assert condition(serious=6) == "in a coma: energy 0, body 4"
