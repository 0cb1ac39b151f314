"""Sharing a graph between games changes their speed and nothing else."""

import pytest

from s3tui.packs.library import Library
from s3tui.play import position
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.arena.matches import plan_of, played
from tests.packing import PROVING_GROUND


def play(game, name="random"):
    policy = load_policy(name)()
    game.play({"heroes": policy, "foes": policy})
    return game.outcome, game.decisions, game.position.state


@pytest.mark.parametrize("memory", [0, 40, 100_000])
def test_a_seed_gives_the_same_game_recorded_or_in_bulk(memory):
    mirror = Library([PROVING_GROUND]).find("mirror")
    graph = Graph(open_activity(mirror), memory)
    for seed in [*range(15)] * 2:
        assert play(Game(mirror, seed, graph=graph)) == play(Game(mirror, seed))
        assert len(graph.known) <= memory + 10


def test_memory_is_kept_only_while_it_pays(monkeypatch):
    monkeypatch.setattr(position, "REVIEW_STEPS", 10)
    mirror = Library([PROVING_GROUND]).find("mirror")
    for seeds, kept in ([0, 1, 2], False), ([0, 1, 2] * 2, True):
        graph = Graph(open_activity(mirror), 10_000)
        for seed in seeds:
            play(Game(mirror, seed, graph=graph))
        graph.review()
        assert bool(graph.memory) == bool(graph.known) == kept


def test_every_system_and_kind_plays_alike_with_or_without_a_balance_report():
    library = Library()
    kinds = {(s.system, s.kind): s for s in (*library.scenarios, *library.adventures)}
    assert {kind for _, kind in kinds} >= {"combat", "chase", "mounted", "adventure"}
    for scenario in kinds.values():
        (bulk,), (recorded,) = (
            played(plan_of("random", "steady", scenario=scenario, games=2, balance=balance)).tallies
            for balance in (False, True)
        )
        assert (bulk.endings, bulk.decisions) == (recorded.endings, recorded.decisions)
        assert recorded.balance
        assert not recorded.forfeits
