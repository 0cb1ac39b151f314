"""How much a policy gives away against perfect play."""

from collections import Counter
from collections.abc import Callable
from random import Random

from msgspec import Struct

from s3tui.analysis.asking import ask_policy, new_player
from s3tui.analysis.solver import TIE, Chances, Solution
from s3tui.engine.entries import Side
from s3tui.flow.decision import Policy
from s3tui.flow.position import Position
from s3tui.flow.seeds import stream

SAMPLES = 100
"""How often a policy is asked about a position where it draws on its random stream."""


class Giveaway(Struct, frozen=True):
    score: float
    """The policy's own, against an opponent who knows its habits and makes the most of them."""
    gives_away: float
    """How far that falls short of what perfect play scores in the same seat."""
    exact: bool
    """False if the policy chooses at random, so that its habits had to be sampled."""


def giveaway(solution: Solution, policy: Callable[[], Policy], side: Side) -> Giveaway:
    player, rng = new_player(policy), stream(0, side)
    mixes: dict[Position, Chances] = {}
    exact = True
    seen, waiting = {solution.root}, [solution.root]
    while waiting:
        position = waiting.pop()
        following = solution.following[position]
        if position.ask and position.ask.side == side:
            mixes[position], fixed = _habit(player, position, rng)
            exact &= fixed
            following = [p for p, chance in zip(following, mixes[position], strict=True) if chance]
        new = [after for after in dict.fromkeys(following) if after not in seen]
        seen.update(new)
        waiting += new
    score, best = solution.values_given(mixes)[solution.root], solution.score
    if side == "foes":
        score, best = 1 - score, 1 - best
    return Giveaway(score, best - score if best - score > TIE else 0.0, exact)


def _habit(player: Policy, position: Position, rng: Random) -> tuple[Chances, bool]:
    assert position.ask is not None
    before = rng.getstate()
    picks = [ask_policy(player, position, rng)]
    fixed = rng.getstate() == before
    if not fixed:
        picks += [ask_policy(player, position, rng) for _ in range(SAMPLES - 1)]
    counts = Counter(picks)
    return tuple(counts[option] / len(picks) for option in position.ask.options), fixed
