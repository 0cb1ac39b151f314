"""What a policy will choose, found by asking a copy of it, so that the game never knows."""

from collections.abc import Callable

from s3tui.play.decision import Policy, asking
from s3tui.play.forecast import Chooser, default_option, unknown
from s3tui.play.foresight import Foresight
from s3tui.play.policies import BUILT_IN, is_built_in, load_policy, registered


class Replies(Foresight):
    """Predicts a policy's choice at a position, or gives None where it cannot be foreseen.

    The built-in policies choose by the position alone. Any other may remember the game so far,
    which a copy would not, so it is never asked.
    """

    def __init__(self, policy: Callable[[], Policy]) -> None:
        super().__init__(asking(policy()) if is_built_in(policy) else None)


def built_in(name: str) -> bool:
    """Whether the name is that of a policy that ships with s3tui."""
    return name in registered() and registered()[name].module.startswith(BUILT_IN)


def reply_of(name: str | None) -> Chooser:
    """Returns a predictor of the named policy. Only built-in ones are loaded and foreseen."""
    if name is None:
        return default_option
    return Replies(load_policy(name)) if built_in(name) else unknown
