"""What changes in a scene."""

from typing import Literal

from msgspec import Struct

from s3tui.engine.stages import Option
from s3tui.systems.d10.training import Training

Grade = Literal["done", "stride", "progress", "nothing", "drawn", "failed", "botched", "collapsed"]


class TaskProgress(Struct, frozen=True, omit_defaults=True):
    successes: int = 0
    ones: int = 0
    status: Literal["open", "done", "ruined"] = "open"


class State(Struct, frozen=True):
    trainings: tuple[Training, ...]
    act: int = 0
    tasks: tuple[TaskProgress, ...] = ()
    left: int = 0
    """Rounds on the clock, with the present one."""
    rounds: int = 0
    actor: int = 0
    helped: tuple[tuple[int, str, int], ...] = ()
    """Who has been helped, with which task, and by how many dice."""
    intent: Option | None = None
    approach: int = 0
    ending: str = ""


Transition = tuple[str, State]
