"""All that changes in a chase."""

from msgspec import Struct

from s3tui.systems.s3.body import Body, Carried
from s3tui.systems.s3.declaration import Declaration

CAUGHT = 0


class ChaseState(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    bodies: tuple[Body, ...]
    mounts: tuple[str, ...]
    """The ID of what each fighter rides, or nothing."""
    lead: int
    round: int = 0
    declared: tuple[Declaration, ...] = ()
    """The quarry's declaration this round, and then the pursuer's."""
    fought: tuple[str, float, int, Carried] | None = None
    """The outcome of the fight after a catch."""
    ways: tuple[str, str] = ("", "")
    """The ID of the way that the quarry takes this round, and the pursuer's. Empty if plain."""
    carry: tuple[int, int] = (0, 0)
    """What the last stretch adds to the quarry's next roll, and to the pursuer's."""
    given_up: bool = False
    """The heroes have called the retreat."""


Transition = tuple[str, ChaseState]
"""A trigger, and the state that goes with it."""
