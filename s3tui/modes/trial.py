"""How hard a fight is, found by playing it. The budget is a count of games, never a time."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from s3tui.arena.statistics import Proportion
from s3tui.engine.entries import Scenario
from s3tui.play.game import Game
from s3tui.play.policies import DEFAULT_POLICY, load_policy
from s3tui.play.position import Graph
from s3tui.play.seeds import derive
from s3tui.systems import open_activity

AfterGame = Callable[[], None]
"""Called after each game. It may raise `Abandoned`."""


class Abandoned(Exception):
    """Nobody is waiting for the answer any more."""


class DifficultyTrial(Struct, frozen=True):
    """The heroes' wins in a number of games that were played to measure a fight."""

    wins: int
    games: int
    policy: str
    """Who played both sides."""

    @property
    def rate(self) -> float:
        """The share of the trial's games that were won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the rate."""
        rate = Proportion()
        for game in range(self.games):
            rate.add(game < self.wins, 1)
        return rate.ci95


def try_out(
    scenario: Scenario,
    seed: int,
    games: int,
    *,
    carried: Any = None,
    policy: str = DEFAULT_POLICY,
    tick: AfterGame = lambda: None,
) -> DifficultyTrial:
    """Plays a scenario `games` times with one policy on both sides, and counts the heroes' wins."""
    player = load_policy(policy)
    graph = Graph(open_activity(scenario), memory=50_000)
    wins = 0
    for number in range(games):
        game = Game(scenario, derive(seed, "trial", number), carried=carried, graph=graph)
        wins += game.play({"heroes": player(), "foes": player()}).score == 1
        tick()
    return DifficultyTrial(wins, games, policy)
