"""Putting a position to somebody's policy, which may do anything at all."""

from collections.abc import Callable
from random import Random

from s3tui.engine.stages import Option
from s3tui.play.decision import Decision, Policy
from s3tui.play.policies import located
from s3tui.play.position import Position


class PolicyFault(Exception):
    """A policy raised an error, or chose something that is not on offer."""


def new_player(policy: Callable[[], Policy]) -> Policy:
    try:
        return policy()
    except (Exception, SystemExit) as error:
        raise PolicyFault(f"raised {located(error)} as it was created") from error


def ask_policy(player: Policy, position: Position, rng: Random) -> Option:
    ask = position.ask
    assert ask is not None
    default = ask.options[ask.default]
    try:
        option = player.choose(
            Decision(ask.kind, ask.side, ask.actor, ask.options, default, rng, position)
        )
    except (Exception, SystemExit) as error:
        raise PolicyFault(f"raised {located(error)} on a `{ask.kind}` decision") from error
    if not isinstance(option, Option) or option not in ask.options:
        raise PolicyFault(f"chose {option!r:.60}, which a `{ask.kind}` decision did not offer")
    return option
