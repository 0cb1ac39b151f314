from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s3tui.analysis.giveaway import giveaway
from s3tui.analysis.links import LinkCrosser
from s3tui.analysis.solver import Solver, TooLarge
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.analysis.duels import scenario, staged, start
from tests.packing import PROVING_GROUND, library_of

LIMIT = 100_000


def solved(scenario, habit=None):
    position = start(scenario)
    return Solver(position.activity, LIMIT, habit).value(position)


def brute_force(scenario, sweeps=150):
    """Value iteration over every option and every result, with no short cut of any kind."""
    links = LinkCrosser()
    root = links.cross(Graph(open_activity(scenario), 10**9, timeless=True).start())
    following, waiting = {}, [root]
    while waiting:
        position = waiting.pop()
        if position not in following:
            steps = [(position.after(o), 0) for o in position.ask.options] if position.ask else []
            steps += (
                [(position.landed(r), p) for r, p in position.results()] if position.dice else []
            )
            following[position] = [(links.cross(after), chance) for after, chance in steps]
            waiting += [after for after, _ in following[position]]
    values = {p: p.outcome.score if p.outcome else 0.5 for p in following}
    for _ in range(sweeps):
        before = dict(values)
        for position, steps in reversed(following.items()):
            if position.ask:
                pick = max if position.ask.side == "heroes" else min
                values[position] = pick(values[after] for after, _ in steps)
            elif steps:
                values[position] = sum(values[after] * chance for after, chance in steps)
        if max(abs(values[p] - before[p]) for p in values) < 1e-12:
            break
    return values[root]


@pytest.mark.parametrize(("name", "score"), [("mirror", 0.493530), ("uneven", 0.286383)])
def test_the_proving_ground_to_six_places(name, score):
    assert round(solved(library_of(PROVING_GROUND).find(name)), 6) == score


@pytest.mark.parametrize("name", ["duel", "announced", "dash", "cornered"])
def test_duels_chases_and_linked_fights_agree_with_brute_force(name):
    assert solved(scenario(name)) == pytest.approx(brute_force(scenario(name)), abs=1e-8)


def _fighter(fortitude, pool, armor, weapon):
    return (
        f'{{ fighter = {{ name = "F", fortitude = {fortitude}, skills = {{ melee = {pool} }}, '
        f'armor = {{ name = "Coat", protection = {armor} }}, '
        f'weapons = [{{ name = "Blade", skill = "melee", {weapon} }}] }} }}'
    )


_WEAPONS = ["damage = 1", 'element = "fire"', 'range = "long"', "offense = 1, flexible = true"]
fighters = st.builds(
    _fighter, st.integers(1, 3), st.integers(1, 3), st.integers(0, 1), st.sampled_from(_WEAPONS)
)


@settings(max_examples=8)
@given(fighters, fighters, st.sampled_from(["bonus", "off", "penalty"]))
def test_one_landing_of_each_kind_stands_for_the_rest(hero, foe, adrenaline):
    rules = f'rules = {{ injuries = false, adrenaline = "{adrenaline}" }}'
    duel = staged(f"heroes = [{hero}]\nfoes = [{foe}]\n{rules}")
    # A habit, even one that never applies, makes the solver look at every result.
    assert solved(duel) == pytest.approx(solved(duel, lambda position: None), abs=1e-8)


def test_a_fight_that_cannot_end_is_a_draw():
    statue = _fighter(5, 2, 50, "damage = 0")
    assert solved(staged(f"heroes = [{statue}]\nfoes = [{statue}]")) == pytest.approx(0.5)


def test_too_much_work_is_refused_and_spoils_nothing():
    position = start(scenario("duel"))
    solver = Solver(position.activity, 60)
    refusals = 0
    while True:
        try:
            value = solver.value(position)
            break
        except TooLarge:
            refusals += 1
    assert refusals
    assert value == pytest.approx(solved(scenario("duel")), abs=1e-9)


@cache
def given_away(policy, side, name="duel"):
    perfect = solved(scenario(name))
    return giveaway(start(scenario(name)), perfect, load_policy(policy), side, LIMIT)


@pytest.mark.parametrize("name", ["duel", "announced", "dash"])
@pytest.mark.parametrize("side", ["heroes", "foes"])
def test_master_gives_away_nothing(side, name):
    assert given_away("master", side, name).gives_away == 0


def test_a_fixed_habit_gives_something_away_exactly():
    steady = given_away("steady", "foes")
    assert steady.exact
    assert steady.gives_away > 0.01
    assert steady.score + steady.gives_away == pytest.approx(1 - solved(scenario("duel")))


def test_a_policy_that_draws_lots_is_only_estimated():
    assert not given_away("random", "heroes").exact
