"""What can happen in Shock's fights and races."""

from typing import Literal

from s3tui.engine.events import Event

Cause = Literal["mishap", "spell", "ebb", "push"]


class Happening(Event, frozen=True, tag=lambda name: f"shock_{name.lower()}"):
    actor: int


class Swing(Happening, frozen=True):
    target: int
    weapon: str
    hit: bool


class Blow(Happening, frozen=True):
    """A damage roll."""

    target: int
    rating: int
    shock: int
    wounds: int
    bleeder: bool
    felled: bool
    """It left the target Incapacitated or worse, and changed their condition."""


class Strain(Happening, frozen=True):
    """Harm that no blow dealt. `ebb` is a round of Dying or bleeding."""

    cause: Cause
    shock: int
    wounds: int = 0
    mount: bool = False


class Worsened(Happening, frozen=True):
    conditions: tuple[str, ...]
    mount: bool = False


class Deed(Happening, frozen=True):
    verb: Literal["drop", "dismount", "rest", "wait"]


class Crawled(Happening, frozen=True):
    left: int


class Pushed(Happening, frozen=True):
    rating: int


class Ran(Happening, frozen=True):
    metres: int
    left: int


class Hurdled(Happening, frozen=True):
    hurdle: int
    how: Literal["lifted", "stuck", "detour"]


class Lunged(Happening, frozen=True):
    """A Skill Total in the competition at the line."""

    total: int
