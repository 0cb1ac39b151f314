"""What happens only in chases."""

from s3tui.engine.events import Event


class Routed(Event, frozen=True, tag="margin_routed"):
    leg: int
    route: int


class Ran(Event, frozen=True, tag="margin_ran"):
    gain: int
    """The separation that the quarry gained. It is negative if the pursuer closed in."""
    separation: int


class Halted(Event, frozen=True, tag="margin_halted"):
    actor: int
    task: str
