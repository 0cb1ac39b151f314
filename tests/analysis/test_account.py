import re

import pytest

from s3tui.analysis import review as reviewing
from s3tui.analysis.account import Account, account_of
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.ui.review_words import account_rows, conclusion, start_row
from tests.analysis import duels
from tests.analysis.duels import scenario, staged
from tests.analysis.judges import StubJudge, erratic


def reviewed(scenario, seed, heroes="random"):
    game = Game(scenario, seed)
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy("steady")()})
    return duels.reviewed(game)


def check_as_shown(review):
    rows = account_rows(review)
    start = int(re.match(r"\d+", start_row(review)[1])[0])
    assert start + sum(points for _, points in rows) == 100 * review.curve[-1].chance
    (own, lost), (their, gained) = rows[1:3]
    assert own.startswith(f"Your {len(review.slips)} error")
    assert lost == sum(slip.points for slip in review.slips)
    assert their.startswith("Their 0 ") == (gained == 0)
    if "theirs was better" in conclusion(review):
        assert -lost > gained
    if "yours was better" in conclusion(review):
        assert gained > -lost
    if rows[0][0].startswith("Luck of"):
        assert rows[0][1] == pytest.approx(100 * review.luck, abs=3)
    else:
        assert "cannot tell" in conclusion(review)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("spread", [None, 0.004, 0.05, 0.4])
def test_the_figures_add_up_as_shown_whatever_the_judge(monkeypatch, spread, seed):
    if spread:
        monkeypatch.setattr(reviewing, "coach_judges", lambda: lambda _: erratic(spread))
    review = reviewed(scenario("duel"), seed)
    assert review.exact == (spread is None)
    check_as_shown(review)


def test_an_error_that_the_chance_to_win_does_not_show_is_not_counted(monkeypatch):
    judge = StubJudge(lambda _: 0.5, bonus=lambda option: 0.2 * (option.count == 1))
    monkeypatch.setattr(reviewing, "coach_judges", lambda: lambda _: judge)
    assert not reviewed(scenario("duel"), 1, "steady").errors["heroes"]


def test_the_round_limit_has_a_row_of_its_own():
    rules = "rules = { grapples = false, injuries = false, round_limit = 1 }"
    short = staged(f'heroes = ["cadet"]\nfoes = ["clerk"]\n{rules}')
    drawn = [r for seed in range(12) if (r := reviewed(short, seed)).timed_out]
    assert drawn
    for review in drawn:
        check_as_shown(review)
        assert not account_of(review).doubt


@pytest.mark.parametrize(
    ("luck", "own", "small", "doubt", "decider"),
    [
        (-40, -10, 0, 0, "luck"),
        (-40, -10, 0, -5, "luck"),
        (-40, -10, 0, -30, "unknown"),
        (-10, -40, 0, -30, "errors"),
        (-1, 0, -4, 0, "small"),
        (-25, -25, 0, 0, "even"),
    ],
)
def test_a_verdict_must_hold_whatever_the_doubtful_part_was(luck, own, small, doubt, decider):
    assert Account(50, luck, own, 0, 0, small, 0, 0, 0, 0, doubt).decider == decider
