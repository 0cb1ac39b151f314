"""The rollout evaluator, mostly on adventures whose true values can be read from their text."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace
from s3tui_ai import rollouts
from s3tui_ai.rollouts import RolloutEvaluator, RolloutPolicy

from s3tui import Lookahead
from s3tui.analysis.playout import Playout
from s3tui.analysis.solver import Solver
from s3tui.packs.library import Library
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import scenario_from

WALKER = '{ name = "Walker", fortitude = 5, skills = { athletics = 4 } }'
WALL = """{ label = "Climb", check = { skills = ["athletics"], target = 4, \
prices = [{ label = "Scrape over", text = "Just.", to = "won" }], \
success = { text = "Up.", to = "won" }, failure = { text = "Down.", to = "lost" } } }"""


@pytest.fixture(autouse=True)
def brief_training(monkeypatch):
    monkeypatch.setattr(rollouts, "TRAINING_STEPS", 8000)


def shipped(name):
    """Returns the start of a copy of the scenario, so that no other test shares its policy."""
    return Graph(open_activity(replace(Library().find(name)))).start()


def ways(*scenes):
    return ", ".join(f'{{ label = "Way {n}", to = "{to}" }}' for n, to in enumerate(scenes))


def opening(**choices):
    """Returns the start of an adventure that has a scene for each keyword, and three endings."""
    text = f'[adventures.walk]\nname = "Walk"\nheroes = [{WALKER}]\nstart = "gate"\n'
    scenes = {name: f"choices = [{listed}]" for name, listed in choices.items()}
    for name, score in (("won", 1), ("drawn", 0.5), ("lost", 0)):
        if any(f'"{name}"' in listed for listed in choices.values()):
            scenes[name] = f"score = {score}"
    for name, keys in scenes.items():
        text += f'scenes.{name} = {{ title = "Here", text = "Words.", {keys} }}\n'
    return Graph(open_activity(scenario_from(text, "walk"))).start()


def test_certain_results_are_scored_as_they_are():
    position = opening(gate=ways("lost", "won", "drawn"))
    scores = RolloutEvaluator(10).scores(position)
    assert [scores[option] for option in position.ask.options] == pytest.approx(
        [0, 1, 0.5], abs=0.01
    )


def test_a_win_is_found_behind_two_choices_that_are_not_the_default():
    position = opening(gate=ways("lost", "yard"), yard=ways("lost", "lost", "won"))
    assert Lookahead().best(position) == position.ask.options[1]
    assert RolloutEvaluator(1).value(position.after(position.ask.options[1])) == 1


def test_the_default_is_kept_where_nothing_is_better():
    position = opening(gate=ways("won", "won", "won"))
    assert Lookahead().best(position) == position.ask.options[position.ask.default]


def test_an_option_that_is_asked_about_is_scored_however_many_come_before_it(monkeypatch):
    monkeypatch.setattr(rollouts, "MOST_OPTIONS", 2)
    position = opening(gate=ways("won", "won", "lost"))
    last, judge = position.ask.options[-1], RolloutEvaluator(10)
    assert last not in judge.scores(position)
    assert judge.scores(position, last)[last] < 0.01


def test_a_value_lies_within_its_margin_of_the_exact_one():
    position, judge = opening(gate=WALL), RolloutEvaluator(10)
    exact = Solver(position.activity, 10_000).value(position)
    assert 0.1 < exact < 0.9
    assert judge.value(position) == pytest.approx(exact, abs=judge.margin(exact))
    assert 0 < judge.margin(1) < judge.margin(0.5) < RolloutEvaluator(1).margin(0.5)


def test_a_finished_game_is_worth_its_score():
    position = opening(gate=ways("lost", "won"))
    assert RolloutEvaluator(1).after(position, position.after(position.ask.options[0])) == 0


def test_a_rollout_that_is_cut_short_is_a_draw(monkeypatch):
    monkeypatch.setattr(rollouts, "LONGEST_ROLLOUT", 2)
    assert RolloutEvaluator(1).value(opening(gate=ways("yard", "yard"), yard=WALL)) == 0.5


def test_both_sides_learn_to_beat_the_default_choices():
    race = shipped("towpath-wager")
    policy = RolloutPolicy(race)

    def heroes_score(learner):
        def choose(position):
            ask = position.ask
            return policy.favourite(ask) if ask.side == learner else ask.options[ask.default]

        playouts = [Playout(race, choose, Random(seed)) for seed in range(60)]
        for playout in playouts:
            while not playout.over:
                playout.step()
        return fmean(playout.position.outcome.score for playout in playouts)

    assert heroes_score("foes") + 0.1 < heroes_score(None) < heroes_score("heroes") - 0.1


def test_figures_do_not_depend_on_what_was_asked_before():
    used, fresh = shipped("towpath-wager"), shipped("towpath-wager")
    judge = RolloutEvaluator(2)
    judge.value(used.after(used.ask.options[-1]))
    assert judge.scores(used) == RolloutEvaluator(2).scores(fresh)
