"""Putting a position to somebody's policy, which may do anything at all."""

from collections.abc import Callable
from random import Random

from s3tui.engine.errors import IllegalChoice
from s3tui.engine.stages import Option
from s3tui.play.decision import Policy, decision_at
from s3tui.play.policies import located
from s3tui.play.position import Position, offered


class PolicyFault(Exception):
    """A policy raised an error, or chose something that is not on offer."""


def new_player(policy: Callable[[], Policy]) -> Policy:
    """Creates a policy's player, and turns any failure into `PolicyFault`."""
    try:
        return policy()
    except (Exception, SystemExit) as error:
        raise PolicyFault(f"raised {located(error)} as it was created") from error


def ask_policy(player: Policy, position: Position, rng: Random) -> Option:
    """Returns the player's choice. Raises `PolicyFault` if it fails or chooses illegally."""
    ask = position.ask
    assert ask is not None
    try:
        option = player.choose(decision_at(position, ask, rng, own_game=False))
    except (Exception, SystemExit) as error:
        raise PolicyFault(f"raised {located(error)} on a `{ask.kind}` decision") from error
    try:
        return offered(position, option)
    except IllegalChoice as error:
        raise PolicyFault(str(error)) from None
