"""A chase as pack data."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from s3tui.engine.entries import Fault, Pool, Prose, Side, Spec
from s3tui.engine.teaching import TaughtScenario
from s3tui.systems.water_margin.characters import Character, ModifierValue
from s3tui.systems.water_margin.tasks import Task

STEEDS = {"poor": -2, "average": 0, "good": 2, "fine": 4}


class Runner(Spec, frozen=True, kw_only=True):
    shorthand: ClassVar[str] = "character"

    character: Character
    steed: Literal["poor", "average", "good", "fine"] = "average"
    """The quality of the horse, which counts wherever the task's skill is `riding`."""


class Route(Spec, frozen=True, kw_only=True):
    name: str
    paces: Annotated[tuple[Task, ...], Meta(min_length=1, max_length=4)]
    """The tasks that cover this ground. Each runner picks one."""
    modifier: ModifierValue = 0
    """Added to both runners' chances, for the state of the ground."""


class Leg(Spec, frozen=True, kw_only=True):
    """Ten seconds of the chase."""

    name: str
    text: Prose = ""
    routes: Annotated[tuple[Route, ...], Meta(min_length=1, max_length=6)]
    """The quarry picks one, and the pursuer must follow."""


class Course(TaughtScenario, frozen=True, kw_only=True):
    lesson_words: ClassVar[tuple[str, ...]] = (
        "separation", "route", "pace", "opposed", "chance", "degree", "over_ten", "snake_eyes",
        "motivation", "energy", "fatigue",
    )  # fmt: skip

    hero: Runner
    foe: Runner
    quarry: Side = "heroes"
    """The side that runs."""
    separation: Pool
    """The separation at the start. At zero the quarry is caught."""
    escape: Pool
    """The separation at which the quarry is away. Lasting every leg does as well."""
    legs: Annotated[tuple[Leg, ...], Meta(min_length=1, max_length=100)]
    """The ground, in order."""
    shout: Task | None = None
    """A task that either may combine with running. Its degree is shock to the other."""
    caught: Prose = "The quarry is caught."
    """Told if the quarry is caught."""
    escaped: Prose = "The quarry gets away."
    """Told if the quarry gets away."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the quarry would start already far enough ahead to escape."""
        yield from super().faults()
        if self.escape <= self.separation:
            yield Fault(("escape",), "`escape` must be more than `separation`")
