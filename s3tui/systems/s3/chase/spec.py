"""A chase as a pack describes it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from s3tui.engine.entries import Entry, Fault, Scenario, Side
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.gear import Mount, Trick
from s3tui.systems.s3.skills import Skill


class Stretch(Entry, frozen=True, kw_only=True):
    """One round's worth of the route."""

    skills: Annotated[tuple[Skill, ...], Meta(min_length=1)]
    """Those that work here. A mount can come along only if its skill is one of them."""
    tricks: tuple[Trick, ...] = ()
    """What the place offers for a stunt."""
    mount: Mount | None = None
    """One that stands here for the taking."""
    mount_for: Literal["both", "heroes", "foes"] = "both"
    """Who may take that mount."""

    def faults(self) -> Iterator[Fault]:
        if self.mount and self.mount.skill not in self.skills:
            yield Fault(("skills",), f"`{self.mount.id}` needs `{self.mount.skill}` listed here")


class Pursuit(Encounter, frozen=True, kw_only=True):
    """A chase. Each round, each side picks one of its fighters to throw."""

    kind: str = "chase"
    quarry: Side = "foes"
    """The side that runs."""
    lead: Annotated[int, Meta(ge=1, le=2)] = 1
    """At the start. The quarry is caught at 0, and gone at 3."""
    route: Annotated[tuple[Stretch, ...], Meta(min_length=1)]
    """The last stretch goes on for as long as the chase does."""
    fight: Scenario | None = None
    """The fight that follows a catch."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.fight and self.fight.kind not in ("combat", "mounted"):
            yield Fault(("fight",), f"`{self.fight.id}` is not a fight")
