from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s3tui.engine.errors import BadInput
from s3tui.play.rolls import bands, make, odds_of, roll_from
from s3tui.systems import load_system, system_ids

SYSTEMS = [load_system(name) for name in system_ids()]
every_system = pytest.mark.parametrize("system", SYSTEMS, ids=system_ids())
EDITS = st.lists(
    st.tuples(
        st.integers(0, 9),
        st.integers(0, 9),
        st.integers(0, 2),
        st.text("0123456789,/+- _.sd²٣\x00\x1b\n[", max_size=2) | st.sampled_from(["9" * 5000]),
    ),
    min_size=1,
    max_size=3,
)


def example(system):
    return [argument.example for argument in system.arguments if argument.example]


@every_system
def test_rolls_follow_the_exact_odds(system):
    roll, rng, tries = roll_from(system, example(system)), Random(1), 2000
    odds = odds_of(roll)
    verdicts = [make(roll, rng)[1] for _ in range(tries)]
    for exact, seen in (
        (odds.distribution, Counter(verdict.total for verdict in verdicts)),
        (odds.grades, Counter(verdict.grade for verdict in verdicts if verdict.grade)),
    ):
        assert set(seen) <= set(exact)
        for key, chance in exact.items():
            assert abs(seen[key] - tries * chance) <= 4 * (tries * chance) ** 0.5 + 2


@every_system
@settings(max_examples=100)
@given(edits=EDITS)
def test_mutated_notation_is_refused_or_gives_whole_odds(system, edits):
    words = example(system)
    for which, at, cut, text in edits:
        word = words[which % len(words)]
        at %= len(word) + 1
        words[which % len(words)] = word[:at] + text + word[at + cut :]
    try:
        roll = roll_from(system, words)
    except BadInput:
        return
    odds = odds_of(roll)
    assert sum(odds.distribution.values()) == pytest.approx(1, abs=1e-11)
    assert sum(odds.grades.values()) == pytest.approx(1 if roll.grades else 0, abs=1e-11)
    assert make(roll, Random(0))[1].total in odds.distribution


@every_system
@given(data=st.data())
def test_any_tracks_amount_to_a_condition(system, data):
    value = st.integers(-3, 12) | st.integers(-999, 999)
    assert system.condition({tally.id: data.draw(value) for tally in system.tallies})


@given(st.lists(st.sampled_from([1e-9, 0.01, 1.0]), min_size=1, max_size=60), st.integers(1, 30))
def test_bands_fit_and_lose_nothing(weights, most):
    lines = bands({n - 5: weight / sum(weights) for n, weight in enumerate(weights)}, most)
    assert len(lines) <= most
    assert sum(chance for _, chance in lines) == pytest.approx(1)
    assert (lines[0][0].split()[0], lines[-1][0].split()[-1]) == ("-5", str(len(weights) - 6))
