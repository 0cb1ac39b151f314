"""Odds against somebody's own policy are exact only if it chooses by the position alone."""

import random
from functools import cache

import pytest

import s3tui
from tests.scripting import Script, fight

SEEN = []


class Fixed:
    coins = 2

    def choose(self, decision):
        return decision.options[self.index()] if decision.kind == "coins" else decision.default

    def index(self):
        return self.coins - 1


@cache
def second():
    return 1


class Helped(Fixed):
    def __init__(self):
        self.search = s3tui.Lookahead()

    def choose(self, decision):
        self.search.value(decision.position)
        return super().choose(decision)

    def index(self):
        return second()


class Counting(Fixed):
    def index(self):
        self.coins += 1
        return 1


class SharingAClassList(Fixed):
    seen = []

    def index(self):
        self.seen.append(1)
        return 1


class SharingAGlobal(Fixed):
    def index(self):
        SEEN.append(1)
        return 1


class Drawing(Fixed):
    def index(self):
        return random.choice([1, 1])


class DrawingOnce(Fixed):
    def __init__(self):
        self.coins = random.choice([2, 2])


class DrawingPrivately(Fixed):
    def __init__(self):
        self.rng = random.Random(1)

    def index(self):
        return self.rng.choice([1, 1])


@pytest.fixture
def decision():
    return Script(fight()).decision


@pytest.mark.parametrize("policy", [Fixed, Helped])
def test_a_policy_without_memory_gives_exact_odds(decision, policy):
    odds = decision.odds(decision.default, against=policy)
    assert odds.exact and odds.reply == ("2 coins of 5",)


@pytest.mark.parametrize(
    "policy", [Counting, SharingAClassList, SharingAGlobal, Drawing, DrawingOnce, DrawingPrivately]
)
def test_memory_or_chance_gives_the_range_and_leaves_the_generator_alone(decision, policy):
    before = random.getstate()
    odds = decision.odds(decision.default, against=policy)
    assert not odds.exact and odds == decision.odds(decision.default, against="random")
    assert random.getstate() == before


def test_each_call_asks_a_fresh_copy(decision, monkeypatch):
    decision.odds(decision.default, against=Fixed)
    monkeypatch.setattr(Fixed, "coins", 1)
    assert decision.odds(decision.default, against=Fixed).reply == ("1 coin of 10",)
