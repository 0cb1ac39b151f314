"""Tuning the value network to one fight."""

from random import Random

import pytest
from s3tui_ai.evaluators import evaluator_for
from s3tui_ai.fights import evaluator, tuning
from s3tui_ai.fights.facts import facts
from s3tui_ai.fights.networks import value_network
from s3tui_ai.fights.tuning import Sample, fit, tuned_evaluator
from s3tui_ai.self_play import self_play
from s3tui_ai.tree import Tree

from s3tui.analysis.solver import Solver
from s3tui.engine.chances import logistic
from tests.analysis.duels import scenario, start


def one_turn_games(gain, explored=False):
    """Games that the network calls even, in which holding the bridge is worth `gain` log odds."""
    rng = Random(1)
    for _ in range(4000):
        held = rng.random() < 0.5
        score = float(rng.random() < logistic(gain * held))
        yield Sample([("bridge", 1.0)] * held, 0.0, 0.0, explored, score)


def test_a_fit_finds_the_worth_of_a_fact_and_shrinks_it():
    correction = fit(list(one_turn_games(1.0)))
    assert correction.weights["bridge"] == pytest.approx(tuning.SHRINKAGE, abs=0.1)


def test_a_turn_that_explored_teaches_nothing():
    assert fit(list(one_turn_games(1.0, explored=True))).weights == {"bridge": 0}


def test_facts_name_each_fighters_health_and_place():
    position = start(scenario("brawl"))
    state, found = position.state, dict(facts(position.activity, position.state))
    for who, (body, spot) in enumerate(zip(state.bodies, state.spots, strict=True)):
        assert found[f"{who}.fortitude"] == body.fortitude
        assert found[f"{who}.zone={spot.zone}"] == 1


def test_tuning_removes_most_of_a_networks_bias(monkeypatch):
    monkeypatch.setattr(evaluator, "value_network", lambda *inputs: value_network(*inputs) + 1.5)
    monkeypatch.setattr(tuning, "WORK", 8000)
    position = start(scenario("duel"))
    field, solver = position.activity, Solver(position.activity, 100_000)
    tree = Tree(field, evaluator_for(field))
    leaves = {turn.leaf for game in self_play(tree, tree.likeliest, 1000) for turn in game.turns}
    leaves = sorted(leaves, key=repr)
    exact = [solver.value(position.graph.at(*leaf)) for leaf in leaves]

    def error(judged_by):
        values = judged_by.values(leaves)
        return sum((value - truth) ** 2 for value, truth in zip(values, exact, strict=True))

    assert error(tuned_evaluator.__wrapped__(field)) < 0.3 * error(evaluator_for(field))
