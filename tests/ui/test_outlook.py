import pytest

from s3tui.play.policies import load_policy
from s3tui.ui.outlook import Understudy
from tests.analysis.duels import scenario, start


def test_a_fault_in_the_opponents_copy_is_raised_and_not_shown_as_a_range(monkeypatch):
    def broken(self, decision):
        raise ZeroDivisionError

    monkeypatch.setattr(load_policy("steady"), "choose", broken)
    position = start(scenario("duel"))
    with pytest.raises(ZeroDivisionError):
        Understudy(position.activity, "steady")(position)
