"""Plans and runs for tests."""

import json
from concurrent.futures import Future
from pathlib import Path

from s3tui.arena.games import GameRunner
from s3tui.arena.heartbeat import SLOTS
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.run import ArenaRun, Backend, local_backend
from s3tui.cli import main
from s3tui.packs.library import Library
from tests.packing import PROVING_GROUND

ROGUES = Path(__file__).with_name("rogues.py")


def rogue(name):
    return f"{ROGUES}:{name}"


def plan_of(*policies, scenario="mirror", settings=(), games=40, seed=1, **more):
    if isinstance(scenario, str):
        scenario = Library([PROVING_GROUND]).find(scenario)
    return Plan(
        entrants=entrants(policies),
        setups=setups([scenario], settings),
        games=games,
        seed=seed,
        **more,
    )


def own_backend(plan):
    """Plays in this process, which is quicker to start than a worker."""
    runner = GameRunner(plan, [0.0] * SLOTS)

    def submit(batch):
        future = Future()
        future.set_result(runner.play(batch))
        return future

    return Backend(submit, 1)


def played(plan, backend=None):
    run = ArenaRun.of(plan)
    for _ in run.play(backend or own_backend(plan)):
        pass
    return run


def played_by_workers(plan, jobs=1):
    with local_backend(plan, jobs) as backend:
        return played(plan, backend)


def arena_json(capfd, *argv):
    assert main(["arena", *argv, "--pack", str(PROVING_GROUND), "--json"]) == 0
    return json.loads(capfd.readouterr().out)
