import time
import warnings
import zlib

import msgspec
import pytest

from s3tui.arena import cluster
from s3tui.arena.results import ArenaError, Batch
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.combat.activity import Fight
from s3tui.systems.s3.combat.state import FightState
from tests.arena.matches import plan_of, played, rogue
from tests.packing import PROVING_GROUND


@pytest.fixture
def dask():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as local:
        yield local


def test_a_cluster_gives_the_results_of_one_process(dask):
    plan = plan_of("random", "gambler", rogue("Raises"), games=20)
    with cluster.cluster_backend(plan, dask.scheduler_address) as backend:
        assert backend.jobs == 2
        assert played(plan, backend).tallies == played(plan).tallies


def test_a_worker_with_another_version_is_refused():
    orders = msgspec.json.encode(plan_of("steady", "steady"))
    with pytest.raises(BadInput, match=r"a Dask worker has s3tui .*; install 0\.9 there too"):
        cluster._play("run", orders, Batch(0, 0, 2), "0.9")


def test_a_run_ends_when_its_last_dask_worker_has_gone(dask, monkeypatch):
    plan = plan_of("steady", "steady")
    with (
        pytest.raises(ArenaError, match="its last worker has gone"),
        cluster.cluster_backend(plan, dask.scheduler_address) as backend,
    ):
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.1)
        dask.scale(0)
        while dask.workers:
            time.sleep(0.05)
        played(plan, backend)


def test_a_dask_worker_ends_the_processes_of_a_run_that_falls_silent(monkeypatch):
    timers = []
    monkeypatch.setattr(cluster.Timer, "start", lambda timer: timers.append(timer))
    orders = msgspec.json.encode(plan_of("steady", "steady"))
    cluster._play("run", orders, Batch(0, 0, 2), cluster.build())
    (worker,), (timer,) = cluster._pools["run"]._workers, timers
    timer.function(*timer.args)
    assert worker._process.poll() is not None
    assert "run" not in cluster._pools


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


def fingerprint(env):
    """The shapes, and a checksum of every observation of a plain game."""
    env.reset(seed=1)
    checksum = 0
    for _ in env.agent_iter(60):
        seen, _, over, _, info = env.last()
        checksum = zlib.crc32(seen["observation"].tobytes(), checksum)
        env.step(None if over else info["default"])
    return len(seen["observation"]), len(seen["action_mask"]), checksum


def test_observations_are_those_of_the_first_release(duel):
    assert fingerprint(duel()) == (848, 136, 26619166)


def test_a_new_field_shows_only_when_used_and_moves_nothing(duel, monkeypatch):
    class Charmed(FightState, frozen=True):
        charm: int = 0

    def with_charm(charm):
        def charmed(*args):
            return Charmed(**msgspec.structs.asdict(start(*args)), charm=charm)

        monkeypatch.setattr(Fight, "start", charmed)
        return fingerprint(duel())

    start, before = Fight.start, fingerprint(duel())
    unused, used = with_charm(0), with_charm(1)
    assert unused == before != used
    assert used[:2] == unused[:2]
