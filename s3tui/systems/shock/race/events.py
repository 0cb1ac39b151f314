"""What happens only in races."""

from typing import Literal

from s3tui.systems.shock.events import ShockEvent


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
