"""Thinking is bounded by counts, and what is remembered changes no answer."""

import pytest
from s3tui_ai import search
from s3tui_ai.guides import guide_for
from s3tui_ai.guides.fight import FightGuide
from s3tui_ai.guides.guide import NEUTRAL, UNWEIGHED, shortlist
from s3tui_ai.guides.survey import MOST_PAIRS, MOST_TRIED
from s3tui_ai.study.studied import StudiedSearch

from benchmarks.shared import hard_cases
from s3tui import Option
from s3tui.analysis.solver import Solver
from s3tui.cli.solve import MOST_ESTIMATED_WORK
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.systems.s3.generated_effects import scenario


@pytest.fixture(scope="module")
def hard(tmp_path_factory):
    names = ("scuffle", "cavalry", "riot", "showoffs")
    library = Library([hard_cases.written(tmp_path_factory.mktemp("hard"), names)])
    return {name: Graph(open_activity(library.find(name))).start() for name in names}


@pytest.mark.parametrize("seed", range(4))
def test_a_guide_answers_as_a_fresh_one_would(seed):
    fight = scenario(seed)
    game, random = Game(fight, seed), load_policy("random")()
    game.play({"heroes": random, "foes": random})
    field = game.history[0].after.activity
    asked = [e.after for e in game.history if e.after.ask and e.after.activity is field][:60]
    forward, backward = FightGuide(field), FightGuide(field)
    answers = [(forward.appeal(at, None), forward.value(at)) for at in asked]
    again = [(backward.appeal(at, None), backward.value(at)) for at in reversed(asked)]
    assert answers and answers == again[::-1]


def test_a_shortlist_gives_each_verb_and_talent_a_turn():
    talents = [Option("talent", name, target) for name in "ab" for target in range(5)]
    options = [*talents, Option("go", "roof")]
    assert shortlist(options, 3) == [talents[0], talents[5], options[-1]]
    assert shortlist(options, 11) == options


def test_a_motley_crowd_is_surveyed_through_a_sample_that_counts_everyone(hard):
    survey = guide_for(hard["riot"].activity).survey(hard["riot"].state)
    assert len(survey.heroes) * len(survey.foes) <= MOST_PAIRS
    assert sum(survey.count.values()) == 200 and set(survey.like.values()) == set(survey.count)


def test_only_so_many_moves_are_weighed(hard):
    position = hard["cavalry"].after(Option("act", target=0))
    appeal = guide_for(position.activity).appeal(position, NEUTRAL)
    assert len(appeal) > 100
    assert 0 < sum(value != UNWEIGHED for value in appeal.values()) <= MOST_TRIED


@pytest.mark.parametrize("budget", [1, 30_000])
def test_a_spent_budget_gives_the_same_scores_whatever_is_remembered(hard, monkeypatch, budget):
    position = hard["showoffs"]
    activity, plain = position.activity, position.ask.options[0]
    whole = search.Search(activity, guide_for(activity), 10)
    whole.scores(position)
    monkeypatch.setattr(search, "BUDGET", budget)
    short = search.Search(activity, guide_for(activity), 10)
    scores = short.scores(position, plain)
    assert budget < short.work < whole.work and plain in scores
    assert short.scores(position, plain) == scores


def test_the_solver_gives_up_at_its_limit(hard):
    solver = Solver(hard["scuffle"].activity, 50)
    assert not solver.solves(hard["scuffle"])
    assert 50 < solver.work < 60


def test_a_chase_of_many_tricks_is_refused_without_trying(hard):
    assert hard["showoffs"].activity.solver_work(hard["showoffs"].state) > MOST_ESTIMATED_WORK


def test_an_option_that_is_asked_about_is_scored_whichever_others_fall_away():
    game = Game(Library().find("toll-gate"), 3)
    game.play({side: load_policy("veteran")() for side in ("heroes", "foes")})
    activity, dropped = game.position.activity, 0
    judge = StudiedSearch(activity, guide_for(activity), 10)
    for position in [entry.after for entry in game.history if entry.after.ask]:
        last = position.ask.options[-1]
        scores = judge.scores(position, last)
        assert last in scores
        dropped += judge.candidates(position)[0] not in scores
    assert dropped
