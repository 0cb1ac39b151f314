import pytest

from s3tui.modes.matching import checked_handicap
from s3tui.modes.trial import DifficultyTrial


@pytest.mark.parametrize(
    ("wins", "estimate", "expected"),
    [
        ({0: 65, 1: 33}, 1, 0),
        ({0: 65, 1: 33, 2: 20, 3: 5}, 3, 0),
        ({0: 95, 2: 80, 3: 70, 4: 52}, 2, 4),
        ({0: 5, -3: 85, -2: 64, -1: 30}, -3, -2),
        ({0: 58}, 4, 0),
        (dict.fromkeys(range(9), 100), 2, 0),
    ],
    ids=["one step is too far", "overshot", "short", "weaker", "even already", "nothing helps"],
)
def test_a_match_keeps_the_handicap_that_measures_nearest_to_the_aim(wins, estimate, expected):
    def measure(handicap):
        return DifficultyTrial(wins[handicap], 100, "steady")

    assert checked_handicap(measure, 0.55, lambda: estimate) == (expected, measure(expected))


def test_draws_count_as_half_when_a_handicap_is_checked():
    trials = {
        0: DifficultyTrial(55, 100, "steady", draws=40),
        1: DifficultyTrial(40, 100, "steady", 30),
    }
    assert checked_handicap(trials.__getitem__, 0.55, lambda: 1)[0] == 1
