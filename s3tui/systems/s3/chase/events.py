"""What happens in a chase."""

from s3tui.engine.events import Event


class Ran(Event, frozen=True, tag="ran"):
    quarry: int
    pursuer: int
    quarry_total: int
    pursuer_total: int
    before: int
    lead: int


class Remounted(Event, frozen=True, tag="remounted"):
    """Somebody took a mount, or with none named, left one behind."""

    who: int
    mount: str


class TookWay(Event, frozen=True, tag="took_way"):
    who: int
    round: int
    way: str
    followed: bool
    """It is a fork, which the quarry picked."""


class WayTried(Event, frozen=True, tag="way_tried"):
    """A roll was held against a way's `need`."""

    who: int
    round: int
    way: str
    total: int
    made: bool
    breath: int
    """How much there was to lose."""
    wound: str
    """`light`, `heavy` or nothing."""


class RouteEnded(Event, frozen=True, tag="route_ended"):
    """The finish was reached. It changes nothing if the quarry was already caught or gone."""

    quarry: int
    pursuer: int
    before: int
    lead: int
