"""The decisions that a player may leave to a standing order."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Order = Literal["defence", "block", "follow_up"]
Asking = Literal["always", "sometimes", "never"]
"""How often the player is asked. `sometimes` is when it matters."""


class Routine(Struct, frozen=True):
    """A decision that a standing order may answer with the option that a player starts on."""

    order: Order | None
    """None if it has only one sensible answer, so that it is never asked."""
    matters: bool = False
    perils: Mapping[str, float] = {}
    """It also matters if one of these stakes has that chance, and another answer would cut it."""
    knockouts: tuple[str, ...] = ()
    """It also matters if one of these stakes has any chance that the player was not warned of."""
    announced_by: int | None = None
    """The attacker, if this meets an announced blow on the target that was announced."""


OBVIOUS = Routine(None)
