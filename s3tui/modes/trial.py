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
    draws: int = 0

    def after(self, score: float) -> "DifficultyTrial":
        """Returns the trial with one more game, in which the heroes had this score."""
        wins, draws = self.wins + (score == 1), self.draws + (0 < score < 1)
        return DifficultyTrial(wins, self.games + 1, self.policy, draws)

    @property
    def score(self) -> float:
        """The heroes' share of the games, with a draw as half of one."""
        return (self.wins + self.draws / 2) / self.games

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
    trial = DifficultyTrial(0, 0, policy)
    for number in range(games):
        game = Game(scenario, derive(seed, "trial", number), carried=carried, graph=graph)
        trial = trial.after(game.play({"heroes": player(), "foes": player()}).score)
        tick()
    return trial
