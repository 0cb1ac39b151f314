"""What a finished run comes to, as data that can be stored and shown without its rules."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from s3tui.engine.events import Event
from s3tui.engine.stages import Outcome

StopResult = Literal["passed", "won", "lost", "retreated"]


class RunStep(NamedTuple):
    """One step of a run, on its road or in one of its fights."""

    activity: Any
    state: Any
    """The state after the step."""
    events: Sequence[Event]
    outcome: Outcome | None


class StopVisit(Struct, frozen=True):
    """A stop on the road, and how it went."""

    name: str
    kind: str
    result: StopResult


class ActVisit(Struct, frozen=True):
    """As much of an act as was travelled."""

    name: str
    stops: tuple[StopVisit, ...]


class Holding(Struct, frozen=True):
    """One line of the build, such as a hero and what they ended with."""

    name: str
    text: str


class ScoreLine(Struct, frozen=True):
    """One term of the score."""

    label: str
    working: str
    """How the points come about, such as "3 × 10"."""
    points: int


class Finds(Struct, frozen=True):
    """What a run adds to the almanac, by ID."""

    foes: dict[str, bool] = {}
    """Each foe that was met, and whether the company beat them."""
    rewards: dict[str, bool] = {}
    """Each reward that was offered or given, and whether the company took it."""
    rivals: dict[str, str] = {}
    """Each rival that was met, and how they were left. That is empty if nothing changed."""
    deeds: tuple[str, ...] = ()


class RunSummary(Struct, frozen=True, kw_only=True):
    """A finished run. It depends on that run alone."""

    ending: str
    """The ending's name."""
    closing: tuple[str, ...]
    """The last paragraphs of the story."""
    cause: tuple[str, ...]
    """What ended the run, in one sentence, and then its particulars."""
    road: tuple[ActVisit, ...]
    build: tuple[Holding, ...]
    score: tuple[ScoreLine, ...]
    founders: tuple[str, ...]
    start: str = ""
    """The name of the start, unless it was the usual one."""
    widened: int = 0
    """How many rewards the player's deeds had added to the pool."""
    finds: Finds = Finds()

    @property
    def points(self) -> int:
        """The score, which is never below 0."""
        return max(0, sum(line.points for line in self.score))
