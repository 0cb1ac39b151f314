import pytest
from s3tui_ai.solving import solver_for_coach, solver_for_play

from s3tui.analysis.coach import advise
from s3tui.modes.puzzles import opening, right_steps
from s3tui.packs.library import Library
from s3tui.play.policies import load_policy
from s3tui.ui.puzzling import puzzle_game
from tests.analysis.duels import reviewed, scenario, start

PUZZLES = {puzzle.id: puzzle for puzzle in Library().pack("puzzles").entries("puzzles")}


@pytest.mark.parametrize("name", ["six-out-of-six", "aim-lower", "water-the-horse"])
def test_a_puzzles_hint_and_review_give_the_puzzles_own_figure(name):
    puzzle = PUZZLES[name]
    game = puzzle_game(Library(), puzzle).game
    advice = advise(game.position)
    assert advice.exact and round(100 * advice.chance) == puzzle.best
    assert right_steps(puzzle, advice.path) is None
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    review = reviewed(game)
    assert review.exact and round(100 * review.curve[0].chance) == puzzle.best


def test_what_the_coach_has_solved_does_not_change_play():
    position = opening(PUZZLES["six-out-of-six"])
    assert solver_for_coach(position)
    assert solver_for_play(position) is None


def test_a_crowd_is_not_tried():
    assert solver_for_coach(start(scenario("brawl"))) is None
