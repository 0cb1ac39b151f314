"""How much a policy gives away against perfect play."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from s3tui.analysis.asking import ask_policy, new_player
from s3tui.analysis.solver import TIE, Solver
from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.play.decision import Policy
from s3tui.play.position import Position
from s3tui.play.seeds import stream

SAMPLES = 100
"""How often a policy is asked about a position where it draws on its random stream."""


class Giveaway(Struct, frozen=True):
    """How a policy scores against an opponent who exploits it perfectly."""

    score: float
    """The policy's own, against an opponent who knows its habits and makes the most of them."""
    gives_away: float
    """How far that falls short of what perfect play scores in the same seat."""
    exact: bool
    """False if the policy chooses at random, so that its habits had to be sampled."""


class _Habits:
    """Gives the solver the chance that a policy picks each option, on that policy's side only."""

    def __init__(self, policy: Callable[[], Policy], side: Side) -> None:
        self._player, self._side, self._rng = new_player(policy), side, stream(0, side)
        self.fixed = True

    def __call__(self, position: Position) -> list[tuple[Option, float]] | None:
        if position.ask is None or position.ask.side != self._side:
            return None
        before = self._rng.getstate()
        picks = [ask_policy(self._player, position, self._rng)]
        if self._rng.getstate() != before:
            self.fixed = False
            picks += [ask_policy(self._player, position, self._rng) for _ in range(SAMPLES - 1)]
        return [(option, count / len(picks)) for option, count in Counter(picks).items()]


def giveaway(
    start: Position, perfect: float, policy: Callable[[], Policy], side: Side, limit: int
) -> Giveaway:
    """Measures a policy's loss against `perfect`, the heroes' score under perfect play."""
    habits = _Habits(policy, side)
    score = Solver(start.activity, limit, habits).value(start)
    if side == "foes":
        score, perfect = 1 - score, 1 - perfect
    return Giveaway(score, perfect - score if perfect - score > 10 * TIE else 0.0, habits.fixed)
