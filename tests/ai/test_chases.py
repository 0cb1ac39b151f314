"""The evaluator of chases, against the solver's exact values where it has them."""

import pytest
from s3tui_ai.chases import UNWEIGHED, ChaseEvaluator

from benchmarks.shared import hard_cases
from s3tui import Option
from s3tui.analysis.solver import Solver
from s3tui.packs.library import Library
from s3tui.play.position import TurnEnd, apply_results
from s3tui.systems.s3.temperament import Temperament
from tests.analysis.duels import PACK, scenario, start
from tests.packing import pack_from

CHASES = """
[fighters.courier]
name = "Courier"
fortitude = 4
skills = { athletics = 4, acrobatics = 3 }

[scenarios.relay]
name = "Relay"
kind = "chase"
heroes = ["courier"]
foes = ["courier"]
lead = 2
gone = 5
finish = 2
route = [
    { name = "Lane", skills = ["athletics"], ways = [
        { name = "Wall", skills = ["acrobatics"], need = 2, made = { steps = 1 } },
    ] },
    { name = "Square", skills = ["athletics", "acrobatics"] },
]

[scenarios.foregone]
name = "Foregone"
kind = "chase"
heroes = ["courier"]
foes = ["courier"]
lead = 6
gone = 9
finish = 1
route = [{ name = "Lane", skills = ["athletics"] }]
"""


def evaluator_of(position, fight_value=0.5):
    return ChaseEvaluator(position.activity, lambda fight, carried: fight_value)


def favourite(position, temperament=None):
    priors = evaluator_of(position).priors(position, temperament)
    return position.ask.options[priors.index(max(priors))]


def by_default_until(position, kind):
    """The next decision of that kind, or with None the next throw."""
    while position.ask and position.ask.kind != kind:
        position = position.after(position.ask.options[position.ask.default])
    return position


def walk_past(throw, quarry, pursuer):
    """Where the rules stop after these totals, if they are told to stop between turns."""
    log = []
    phase, state = apply_results(throw, ((quarry, quarry), (pursuer, pursuer)), log)
    return throw.graph.run_stages(phase, state, log, False, [])


def test_a_chase_without_stunts_is_valued_and_played_as_the_solver_would():
    position = start(pack_from(PACK + CHASES).playable("relay"))
    solver = Solver(position.activity, 10_000)
    opening = TurnEnd(position.phase, position.state)
    assert evaluator_of(position).values([opening]) == pytest.approx([solver.value(position)], 1e-4)
    while position.ask:
        scores, option = solver.scores(position), favourite(position)
        best = (max if position.ask.side == "heroes" else min)(scores.values())
        assert scores[option] == pytest.approx(best, abs=1e-5)
        position = position.after(option)


def test_each_round_ends_in_a_leaf_that_is_worse_for_the_pursuer_at_a_longer_lead():
    throw = by_default_until(start(scenario("dash")), None)
    level, ahead = walk_past(throw, 2, 2), walk_past(throw, 3, 2)
    assert isinstance(level, TurnEnd) and isinstance(ahead, TurnEnd)
    at_one, at_two = evaluator_of(throw).values([level, ahead])
    assert 0 < at_two < at_one < 1


def test_a_catch_is_worth_the_fight_that_follows():
    opening = start(scenario("cornered"))
    link = walk_past(by_default_until(opening, None), 0, 3)
    assert link.link()
    leaves = [TurnEnd(at.phase, at.state) for at in (link, opening)]
    caught, before = evaluator_of(opening, 0.8).values(leaves)
    assert caught == pytest.approx(0.8)
    assert evaluator_of(opening, 0.4).values(leaves)[1] == pytest.approx(before / 2, abs=0.02)


def test_risk_sets_the_wager_and_thrift_the_stunt():
    opening = start(scenario("dash"))
    stunt, coins = by_default_until(opening, "stunt"), by_default_until(opening, "coins")
    assert favourite(coins, Temperament(name="Rash", risk=1)).count == 1
    assert favourite(coins, Temperament(name="Wary", risk=0)).count == 4
    assert favourite(stunt, Temperament(name="Lavish", thrift=0)) == Option("trick", "vault")
    assert favourite(stunt, Temperament(name="Mean", thrift=1)) == Option("plain")


def test_a_tie_goes_to_the_default():
    coins = by_default_until(start(pack_from(PACK + CHASES).playable("foregone")), "coins")
    assert favourite(coins) == coins.ask.options[coins.ask.default] != coins.ask.options[0]


def test_only_a_few_of_many_tricks_and_wagers_are_weighed(tmp_path):
    opening = start(Library([hard_cases.written(tmp_path, ["acrobats"])]).find("acrobats"))
    for kind in ("stunt", "coins"):
        position = by_default_until(opening, kind)
        priors = evaluator_of(position).priors(position, None)
        assert len(priors) == len(position.ask.options) > 30
        assert 1 < sum(prior > UNWEIGHED + 1 for prior in priors) <= 11
