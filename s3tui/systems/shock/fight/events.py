"""What happens only in fights."""

from s3tui.systems.shock.events import ShockEvent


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
    """Whether the blow left the target Incapacitated or worse, and changed their condition."""


class Crawled(ShockEvent, frozen=True, tag="shock_crawled"):
    left: int
