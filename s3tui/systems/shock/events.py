"""What can happen in Shock's fights and races."""

from typing import Literal

from s3tui.engine.events import Event

Cause = Literal["mishap", "spell", "ebb", "push"]


class ShockEvent(Event, frozen=True):
    actor: int


class Swing(ShockEvent, frozen=True, tag="shock_swing"):
    target: int
    weapon: str
    hit: bool


class Blow(ShockEvent, frozen=True, tag="shock_blow"):
    """A damage roll."""

    target: int
    rating: int
    shock: int
    wounds: int
    bleeder: bool
    felled: bool
    """It left the target Incapacitated or worse, and changed their condition."""


class Strain(ShockEvent, frozen=True, tag="shock_strain"):
    """Harm that no blow dealt. `ebb` is a round of Dying or bleeding."""

    cause: Cause
    shock: int
    wounds: int = 0
    mount: bool = False


class Worsened(ShockEvent, frozen=True, tag="shock_worsened"):
    conditions: tuple[str, ...]
    mount: bool = False


class Deed(ShockEvent, frozen=True, tag="shock_deed"):
    verb: Literal["drop", "dismount", "rest", "wait"]


class Crawled(ShockEvent, frozen=True, tag="shock_crawled"):
    left: int


class Pushed(ShockEvent, frozen=True, tag="shock_pushed"):
    rating: int


class Ran(ShockEvent, frozen=True, tag="shock_ran"):
    metres: int
    left: int


class Hurdled(ShockEvent, frozen=True, tag="shock_hurdled"):
    hurdle: int
    how: Literal["lifted", "stuck", "detour"]


class Lunged(ShockEvent, frozen=True, tag="shock_lunged"):
    """A Skill Total in the competition at the line."""

    total: int
