"""No pack can keep a game from ending, and `--timeout` also holds for the rules."""

from threading import Event

import pytest

from s3tui.analysis import conformance
from s3tui.arena import pool
from s3tui.arena.results import ArenaError, Batch
from s3tui.play import stalls
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.campaign.events import EncounterEnded
from s3tui.systems.s3.campaign.stops import MOST_RETRIES
from tests.arena.matches import plan_of
from tests.packing import PROVING_GROUND, library_of, scenario_from
from tests.packs.test_warnings import DUEL, campaign

DOOMED = DUEL.replace(" }", ', events = [{ round = 1, text = "!", do = [{ end = "defeat" }] }] }')


@pytest.mark.parametrize("back", ["fight", "start"])
def test_a_hopeless_fight_is_called_off(back):
    game = Game(scenario_from(campaign(rest=f'scenario = {DOOMED}\nlost = "{back}"'), "c"), 1)
    steady = load_policy("steady")
    game.play({"heroes": steady(), "foes": steady()})
    events = [event for entry in game.history for event in entry.events]
    stops = [event.stop for event in events if isinstance(event, EncounterEnded)]
    assert stops == ["hay"] * (1 + MOST_RETRIES) + ["gate"]


def test_a_run_stops_when_the_rules_stall(tmp_path, monkeypatch):
    policy = tmp_path / "stall.py"
    policy.write_text(
        "import threading\n"
        "from s3tui.play.game import Game\n"
        "Game.throw = lambda game: threading.Event().wait()\n"
        "class Stall:\n"
        "    def choose(self, decision):\n"
        "        return decision.options[0]\n"
    )
    monkeypatch.setattr(pool, "rules_time", lambda timeout: 0.2)
    workers = pool.WorkerPool(plan_of(f"{policy}:Stall", "steady"))
    try:
        with pytest.raises(ArenaError, match=r"in game 3, the rules ran for over"):
            workers.play(Batch(0, 2, 4))
    finally:
        workers.close()


def test_a_policy_check_stops_when_the_rules_stall(monkeypatch):
    released = Event()

    def stall(game):
        released.wait()
        raise RuntimeError

    monkeypatch.setattr(Game, "throw", stall)
    monkeypatch.setattr(stalls, "LEAST_RULES_TIME", 0.5)
    scenarios = library_of(PROVING_GROUND).scenarios
    checks = conformance.Suite(load_policy("steady"), scenarios, 0.5).run()
    released.set()
    assert "without reaching a decision" in checks[0].detail
    assert not any(check.passed for check in checks)
