"""Thinking is bounded by counts, and what is remembered changes no answer."""

import pytest
from s3tui_ai.evaluator import UNWEIGHED
from s3tui_ai.evaluators import evaluator_for
from s3tui_ai.fights.plans import MOST_OPTIONS, shortlist
from s3tui_ai.fights.scenes import MOST_GROUPS, scene_of
from s3tui_ai.search import Search

from benchmarks.shared import hard_cases
from s3tui import Option, estimate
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


# The seeds left out generate fights that end before anybody has a choice.
@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5, 6, 11, 12])
def test_answers_do_not_depend_on_what_was_asked_before(seed):
    game, random = Game(scenario(seed), seed), load_policy("random")()
    game.play({"heroes": random, "foes": random})
    field = game.history[0].after.activity
    asked = [e.after for e in game.history if e.after.ask and e.after.activity is field][:30]

    def answers(positions):
        field.caches.clear()
        evaluator = evaluator_for(field)
        search = Search(field, evaluator, 1)
        return [(evaluator.priors(at, None), search.scores(at)) for at in positions]

    assert asked and answers(asked) == answers(asked[::-1])[::-1]


def test_a_shortlist_gives_each_verb_and_talent_a_turn():
    talents = [Option("talent", name, target) for name in "ab" for target in range(20)]
    options = [*talents, Option("go", "roof")]
    kept = shortlist(options)
    assert len(kept) == MOST_OPTIONS and {0, 20, 40} <= set(kept)
    assert list(shortlist(options[:5])) == [0, 1, 2, 3, 4]


def test_a_motley_crowd_is_valued_through_a_sample(hard):
    board = scene_of(hard["riot"].activity, hard["riot"].state).board()
    assert 1 < len(board.heroes) <= MOST_GROUPS and 1 < len(board.foes) <= MOST_GROUPS
    assert 0 < estimate(hard["riot"]) < 1


def test_only_so_many_moves_are_weighed(hard):
    position = hard["cavalry"].after(Option("act", target=0))
    priors = evaluator_for(position.activity).priors(position, None)
    assert len(priors) > 100
    assert 0 < sum(prior != UNWEIGHED for prior in priors) <= MOST_OPTIONS


def test_the_solver_gives_up_at_its_limit(hard):
    solver = Solver(hard["scuffle"].activity, 50)
    assert not solver.solves(hard["scuffle"])
    assert 50 < solver.work < 60


def test_a_chase_of_many_tricks_is_refused_without_trying(hard):
    assert hard["showoffs"].activity.solver_work(hard["showoffs"].state) > MOST_ESTIMATED_WORK


def test_an_option_that_is_asked_about_is_scored_whichever_others_fall_away():
    game = Game(Library().find("toll-gate"), 3)
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    activity, passed_over = game.position.activity, 0
    search = Search(activity, evaluator_for(activity), 10)
    for position in [entry.after for entry in game.history if entry.after.ask][:8]:
        last = position.ask.options[-1]
        assert last in search.scores(position, last)
        passed_over += last not in search.scores(position)
    assert passed_over
