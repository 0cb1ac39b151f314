"""What happens in a chase."""

from s3tui.engine.events import Event


class Ran(Event, frozen=True, tag="ran"):
    """Both runners threw, and the Lead went from `before` to `lead`."""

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
    """The way is a fork that the quarry picked, so this runner had no choice."""


class WayTried(Event, frozen=True, tag="way_tried"):
    """A roll was held against a way's `need`."""

    who: int
    round: int
    way: str
    total: int
    made: bool
    breath: int
    """The Breath that the runner lost."""
    wound: str
    """The wound that the runner took: `light`, `heavy` or empty."""


class RouteEnded(Event, frozen=True, tag="route_ended"):
    """The finish was reached. It changes nothing if the quarry was already caught or gone."""

    quarry: int
    pursuer: int
    before: int
    lead: int
