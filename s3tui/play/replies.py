"""What a policy will choose, found by asking a copy of it, so that the game never knows."""

from collections.abc import Callable

from s3tui.play.decision import Policy, asking
from s3tui.play.foresight import Foresight
from s3tui.play.policies import class_of


class Replies(Foresight):
    """Call it with a position for the policy's choice there, or None where that cannot be told.

    The built-in policies choose by the position alone. Any other may remember the game so far,
    which a copy would not, so it is asked only if the caller vouches that it is `stateless`.
    """

    def __init__(self, policy: Callable[[], Policy], stateless: bool = False) -> None:
        self.foreseeable = stateless or class_of(policy).__module__.startswith("s3tui_ai.")
        super().__init__(asking(policy()) if self.foreseeable else None)
