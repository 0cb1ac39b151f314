"""What changes in a scene, and the events that tell of it."""

from typing import Literal

from msgspec import Struct

from s3tui.engine.events import Event
from s3tui.engine.stages import Option
from s3tui.systems.d10.training import Training

Grade = Literal["done", "stride", "progress", "nothing", "drawn", "failed", "botched", "collapsed"]


class Progress(Struct, frozen=True, omit_defaults=True):
    successes: int = 0
    ones: int = 0
    status: Literal["open", "done", "ruined"] = "open"


class State(Struct, frozen=True):
    trainings: tuple[Training, ...]
    act: int = 0
    tasks: tuple[Progress, ...] = ()
    left: int = 0
    """Rounds on the clock, with the present one."""
    rounds: int = 0
    actor: int = 0
    helped: tuple[tuple[int, str, int], ...] = ()
    """Who has been helped, with which task, and by how many dice."""
    intent: Option | None = None
    approach: int = 0
    ending: str = ""


class ActOpened(Event, frozen=True, tag="d10_act"):
    act: int


class Worked(Event, frozen=True, tag="d10_worked"):
    actor: int
    act: int
    task: str
    grade: Grade
    progress: Progress
    rounds: int = 0
    """The change to the clock."""


class Helped(Event, frozen=True, tag="d10_helped"):
    actor: int
    ally: int
    dice: int


class Rewarded(Event, frozen=True, tag="d10_rewarded"):
    xp: int


class Bought(Event, frozen=True, tag="d10_bought"):
    actor: int
    what: str
    price: int


class Refunded(Event, frozen=True, tag="d10_refunded"):
    actor: int
    skill: str
    level: int
    banked: int


class Ended(Event, frozen=True, tag="d10_ended"):
    ending: str
