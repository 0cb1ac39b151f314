import subprocess
import sys

import pytest
from s3tui_ai.guides import guide_for
from s3tui_ai.prior.blend import prior_of
from s3tui_ai.prior.inputs import inputs
from s3tui_ai.prior.network import UNIT, trained

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import scenario_from
from tests.scripting import fight
from tests.systems.s3.generated_effects import scenario
from tools.training import games


def seen(scenario):
    start = Graph(open_activity(scenario)).start()
    return inputs(guide_for(start.activity).survey(start.state), start.state)


def test_the_network_by_itself_knows_a_stronger_hero_from_a_weaker():
    fights = (scenario_from(fight(hero=f"fortitude = {n}")) for n in (4, 10, 16))
    weak, even, strong = (trained().odds(seen(each)) for each in fights)
    assert weak + 0.5 < even < strong - 0.5 and abs(even) < 1


def test_the_order_of_its_sums_cannot_change_its_answer():
    whole, rows, heroes = given = seen(Library().find("teahouse"))
    odds = trained().odds(given)
    foes = rows[heroes:][::-1]
    assert foes != rows[heroes:]
    assert trained().odds(given._replace(rows=rows[:heroes][::-1] + foes)) == odds
    assert trained().odds(given._replace(whole=[figure + 1e-12 for figure in whole])) == odds
    assert (odds * UNIT**2).is_integer()


@pytest.mark.parametrize("seed", range(8))
def test_any_fight_has_a_prior_whatever_was_asked_before(seed):
    game, random = Game(scenario(seed), seed), load_policy("random")()
    game.play({"heroes": random, "foes": random})
    positions = [entry.after for entry in game.history[::4]]
    priors = [prior_of(position) for position in positions]
    for position in positions:
        position.activity.caches.clear()
    assert [prior_of(position) for position in reversed(positions)] == priors[::-1]
    assert all(0 <= prior <= 1 for prior in priors)


def test_training_games_end_and_give_what_the_network_reads(monkeypatch):
    monkeypatch.setattr(games, "GAMES", 2)
    shape = seen(Library().find("teahouse"))
    for seed in range(3):
        (turns,) = games.played(seed)
        assert sum(turn.score >= 0 for turn in turns) == 2 and turns[-1].score >= 0
        assert {(len(turn.whole), len(turn.rows[0])) for turn in turns} == {
            (len(shape.whole), len(shape.rows[0]))
        }


def test_numpy_waits_for_a_study():
    code = "import sys, s3tui_ai.master, s3tui_ai.judges; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
