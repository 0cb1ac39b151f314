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
