"""What can happen in a scene."""

from s3tui.engine.events import Event
from s3tui.systems.d10.state import Grade, TaskProgress


class ActOpened(Event, frozen=True, tag="d10_act"):
    act: int


class Worked(Event, frozen=True, tag="d10_worked"):
    actor: int
    act: int
    task: str
    grade: Grade
    progress: TaskProgress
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
