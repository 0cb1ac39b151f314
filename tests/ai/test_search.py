"""The search, the cheap estimate and the coach's calibration."""

from math import fsum

import pytest
from s3tui_ai import calibration
from s3tui_ai.evaluators import evaluator_for
from s3tui_ai.search import Search
from s3tui_ai.tree import Tree, outcomes

from s3tui import estimate
from s3tui.analysis.judge import margin_of
from s3tui.analysis.solver import Solver
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from tests.analysis.duels import scenario, staged, start


class Exact:
    """An evaluator with the solver's values and priors, and an error that is added to values."""

    def __init__(self, position, error=0.0):
        self.solver = Solver(position.activity, 100_000)
        self.graph, self.error = position.graph, error

    def priors(self, position, temperament):
        sign = 1 if position.ask.side == "heroes" else -1
        return [sign * score for score in self.solver.scores(position).values()]

    def values(self, leaves):
        exact = [self.solver.value(self.graph.at(*leaf)) for leaf in leaves]
        return [max(0.0, min(1.0, value + self.error)) for value in exact]


@pytest.mark.parametrize("effort", [1, 3, 10, 100])
def test_with_an_exact_evaluator_the_search_finds_exact_scores(effort):
    position = start(scenario("duel"))
    evaluator = Exact(position)
    exact = evaluator.solver.scores(position)
    scores = Search(position.activity, evaluator, effort).scores(position)
    assert scores == pytest.approx({option: exact[option] for option in scores}, abs=0.01)


def test_searching_further_corrects_more_of_an_evaluators_error():
    position = start(scenario("duel"))
    evaluator = Exact(position, error=0.2)
    exact = evaluator.solver.value(position)
    errors = [
        Search(position.activity, evaluator, effort).deep_value(position) - exact
        for effort in (1, 10, 100)
    ]
    assert errors[0] > errors[1] > errors[2] > 0


def test_the_value_of_a_throw_is_the_mean_of_the_values_after_it():
    game = Game(scenario("brawl"), 1)
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    activity = game.position.activity
    search = Search(activity, evaluator_for(activity), 1)
    for throw in [entry.after for entry in game.history if entry.after.dice][:4]:
        after = [
            outcome.chance * search.after(throw, throw.landed(outcome.results))
            for outcome in outcomes(throw)
        ]
        assert fsum(after) == pytest.approx(search.value(throw))


def test_an_estimate_tells_a_strong_side_from_a_weak_one():
    strong = estimate(start(staged('heroes = ["ace", "wrestler"]\nfoes = ["cadet"]')))
    weak = estimate(start(staged('heroes = ["cadet"]\nfoes = ["ace", "wrestler"]')))
    assert strong > 0.75 and weak < 0.25


def test_an_estimate_of_a_finished_game_is_its_score():
    game = Game(scenario("brawl"), 1)
    outcome = game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    assert estimate(game.position) == outcome.score


def test_calibration_removes_most_of_an_evaluators_error(monkeypatch):
    position = start(scenario("duel"))
    evaluator = Exact(position, error=0.3)
    monkeypatch.setattr(calibration, "evaluator_for", lambda activity: evaluator)
    monkeypatch.setattr(calibration, "WORK", 15_000)
    exact, search = evaluator.solver.value(position), Search(position.activity, evaluator, 1)
    (raw,) = Tree(position.activity, evaluator).values([position])
    assert raw - exact > 0.1
    assert calibration.Calibrated(search).value(position) == pytest.approx(exact, abs=0.05)


def test_a_hurried_judge_is_rougher_until_the_calibration_is_done(monkeypatch):
    monkeypatch.setattr(calibration, "WORK", 10_000)
    position = start(staged('heroes = ["ace"]\nfoes = ["cadet", "wrestler"]'))
    search = Search(position.activity, evaluator_for(position.activity), 1)
    rough = calibration.Calibrated(search, hurried=True)
    full = calibration.Calibrated(search)
    assert rough.margin(0.5) > 1.5 * full.margin(0.5)
    assert calibration.Calibrated(search, hurried=True).value(position) == full.value(position)


@pytest.mark.parametrize("chance", [-1e-16, 1 + 2e-16])
def test_a_chance_that_was_rounded_out_of_range_has_the_least_margin(chance):
    position = start(scenario("brawl"))
    search = Search(position.activity, evaluator_for(position.activity), 1)
    assert margin_of(calibration.Calibrated(search), chance) == 0.005
