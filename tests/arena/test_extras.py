import warnings

import pytest

from s3tui.engine.errors import IllegalChoice
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from tests.arena.matches import plan_of, played, rogue
from tests.packing import PROVING_GROUND


def test_a_cluster_gives_the_results_of_one_process():
    distributed = pytest.importorskip("distributed")
    from s3tui.arena.cluster import cluster_backend

    plan = plan_of("random", "gambler", rogue("Raises"), games=20)
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=False,
            protocol="tcp://",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        ) as cluster,
        cluster_backend(plan, cluster.scheduler_address) as backend,
    ):
        assert backend.jobs == 2
        assert played(plan, backend).tallies == played(plan).tallies


@pytest.fixture
def duel():
    pytest.importorskip("pettingzoo")
    from s3tui.arena.environment import env

    return lambda **more: env("uneven", [PROVING_GROUND], **more)


def test_the_environment_passes_pettingzoos_own_tests(duel):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # advice on naming agents and shaping spaces
        from pettingzoo.test import api_test, seed_test

        api_test(duel(), num_cycles=100)
        seed_test(duel, num_cycles=100)


def test_the_environment_plays_the_game_of_its_seed(duel):
    env, steady, scores = duel(), load_policy("steady")(), set()
    for seed in range(12):
        env.reset(seed=seed)
        rewards, seen = {}, set()
        for agent in env.agent_iter():
            observation, rewards[agent], over, _, info = env.last()
            assert observation["action_mask"].sum() == len(info.get("options", ()))
            seen.add(observation["observation"].tobytes())
            env.step(None if over else info["default"])
        game = Game(env.unwrapped.scenario, seed)
        score = game.play({"heroes": steady, "foes": steady}).score
        assert rewards == {"heroes": 2 * score - 1, "foes": 1 - 2 * score}
        assert len(seen) == game.decisions + 2
        scores.add(score)
    assert scores >= {0, 1}


def test_a_masked_action_is_refused_and_changes_nothing(duel):
    env = duel(render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    with pytest.raises(IllegalChoice):
        env.step(100)
    assert env.render() == before
    assert before.startswith("heroes: ")
