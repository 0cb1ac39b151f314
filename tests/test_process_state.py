"""A call into the library leaves the caller's process as it was."""

import gc
import random
import sys
from traceback import walk_stack

from s3tui.analysis.solver import Solver
from s3tui.arena.reopen import play_here
from tests.analysis.duels import scenario, start
from tests.arena.matches import plan_of


def test_the_solver_needs_no_deep_stack_and_leaves_the_interpreter_alone():
    settings, depths = set(), set()

    def watch(position):
        settings.add((sys.getrecursionlimit(), gc.isenabled()))
        depths.add(sum(1 for _ in walk_stack(None)))

    position = start(scenario("duel"))
    Solver(position.activity, 100_000, watch).value(position)
    assert settings == {(sys.getrecursionlimit(), gc.isenabled())}
    assert max(depths) - min(depths) < 12


def test_replaying_an_arena_game_leaves_the_global_generator_alone():
    plan = plan_of("steady", "random")
    before = random.getstate()
    play_here(plan, 1)
    assert random.getstate() == before
