"""What happens in scenes and chases alike."""

from s3tui.engine.events import Event
from s3tui.engine.stages import Log
from s3tui.systems.water_margin.vitals import Vitals

_TRACKS = ("motivation", "bad_joss", "fatigue", "shock", "wounds", "cups", "calm", "inspiration")


class Rolled(Event, frozen=True, tag="margin_rolled"):
    actor: int
    what: str
    degree: int
    snake_eyes: bool = False
    result: str = ""
    """What the degree came to, such as "8 yards"."""
    enough: bool | None = None
    """Whether that reached the mark, if there was one."""


class Changed(Event, frozen=True, tag="margin_changed"):
    actor: int
    changes: tuple[tuple[str, int], ...]


class Ended(Event, frozen=True, tag="margin_ended"):
    ending: str
    score: float


def replace_vitals(
    everyone: tuple[Vitals, ...], who: int, new: Vitals, log: Log
) -> tuple[Vitals, ...]:
    """Replaces one person's vitals, and logs the difference."""
    changes = [(track, getattr(new, track) - getattr(everyone[who], track)) for track in _TRACKS]
    if moved := tuple(change for change in changes if change[1]):
        log.append(Changed(who, moved))
    return (*everyone[:who], new, *everyone[who + 1 :])
