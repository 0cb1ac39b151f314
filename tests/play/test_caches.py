"""Caches are freed with the fight, chase or run that they serve."""

import gc
import pickle
import weakref

import pytest
from msgspec.structs import replace

from s3tui.analysis.coach import advise
from s3tui.engine.caches import Caches, owned_cache
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.fighters import Sheet

SCENARIOS = ["lantern-bridge", "rooftop-sparrow", "post-road"]
"""A fight with effects, a chase and a short campaign."""


class Doubler:
    def __init__(self):
        self.caches = Caches()
        self.asked = []

    @owned_cache(maxsize=2)
    def double(self, number):
        self.asked.append(number)
        return 2 * number or None


def test_each_owner_works_a_result_out_once():
    first, second = Doubler(), Doubler()
    assert [first.double(number) for number in (0, 3, 0, 3)] == [None, 6, None, 6]
    assert second.double(3) == 6
    assert (first.asked, second.asked) == ([0, 3], [3])


def test_a_full_cache_makes_room():
    doubler = Doubler()
    for number in (1, 2, 3, 3, 1):
        doubler.double(number)
    assert doubler.asked == [1, 2, 3, 1]


def test_a_pickled_owner_leaves_its_caches_behind():
    doubler = Doubler()
    doubler.double(1)
    assert doubler.caches
    assert not pickle.loads(pickle.dumps(doubler)).caches


def played(scenario, policy):
    """A finished game, in which the first decisions of each activity were also analysed."""
    game, chooser, asked = Game(scenario, 1), load_policy(policy)(), []
    while not game.outcome:
        decision = game.decision
        if decision is None:
            game.throw()
            continue
        if asked.count(decision.activity) < 3:
            asked.append(decision.activity)
            assert decision.odds(decision.default, "veteran", then="steady").outcomes
            assert decision.view.fighters
            assert advise(decision.position).path
        game.choose(chooser.choose(decision))
    return game


def parts_of_fights():
    gc.collect()
    return [part for part in gc.get_objects() if type(part) in (Sheet, Ground, Power)]


@pytest.mark.parametrize("policy", ["veteran", "tactician", "master"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_a_finished_game_is_freed(name, policy):
    earlier = weakref.WeakSet(parts_of_fights())
    game = played(replace(Library().find(name)), policy)
    activities = weakref.WeakSet(entry.after.activity for entry in game.history)
    scenario_caches = weakref.ref(game.scenario.caches)
    assert activities
    del game
    assert [part for part in parts_of_fights() if part not in earlier] == []
    assert list(activities) == []
    assert scenario_caches() is None


def test_a_run_drops_the_caches_of_each_fight_that_ends():
    game, veteran = Game(Library().find("post-road"), 1), load_policy("veteran")()
    game.play({"heroes": veteran, "foes": veteran})
    run = game.position.activity
    stops = {entry.after.activity for entry in game.history} - {run}
    assert stops
    assert run.caches
    assert not any(stop.caches for stop in stops)
