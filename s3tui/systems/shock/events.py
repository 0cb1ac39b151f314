"""What happens in fights and races alike."""

from typing import Literal

from s3tui.engine.events import Event

Cause = Literal["mishap", "spell", "ebb", "push"]


class ShockEvent(Event, frozen=True):
    actor: int


class Strain(ShockEvent, frozen=True, tag="shock_strain"):
    """Harm that no blow dealt. `ebb` is a round of Dying or bleeding."""

    cause: Cause
    shock: int
    wounds: int = 0
    mount: bool = False


class Worsened(ShockEvent, frozen=True, tag="shock_worsened"):
    conditions: tuple[str, ...]
    mount: bool = False


class Acted(ShockEvent, frozen=True, tag="shock_deed"):
    verb: Literal["drop", "dismount", "rest", "wait"]
