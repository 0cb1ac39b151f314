"""Plans and runs for tests."""

import json
from concurrent.futures import Future
from pathlib import Path

from s3tui.arena.games import GameRunner
from s3tui.arena.plan import Plan, entrants, venues
from s3tui.arena.run import Hands, Run, local_hands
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
        venues=venues([scenario], settings),
        games=games,
        seed=seed,
        **more,
    )


def own_hands(plan):
    """Plays in this process, which is quicker to start than a worker."""
    runner = GameRunner(plan, [0.0] * 4)

    def submit(batch):
        future = Future()
        future.set_result(runner.play(batch))
        return future

    return Hands(submit, 1)


def played(plan, hands=None):
    run = Run.of(plan)
    for _ in run.play(hands or own_hands(plan)):
        pass
    return run


def played_by_workers(plan, jobs=1):
    with local_hands(plan, jobs) as hands:
        return played(plan, hands)


def arena_json(capfd, *argv):
    assert main(["arena", *argv, "--pack", str(PROVING_GROUND), "--json"]) == 0
    return json.loads(capfd.readouterr().out)
