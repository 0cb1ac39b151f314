"""Stand-ins for all that differs between two runs of the app: its data, its luck and the time."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from pathlib import Path
from random import Random
from typing import NamedTuple


class Sandbox(NamedTuple):
    """What a repeatable app has in place of the outside world."""

    home: Path
    """Its data folder."""
    seeds: Random
    """The source of the seeds that would be picked at random."""
    now: datetime = datetime(2026, 1, 1, 12, 0)
    """The date of the daily run, and the time that is shown for every save and record."""


# A context variable follows an app's tasks and threads, and leaves the rest of the process alone.
_CURRENT: ContextVar[Sandbox | None] = ContextVar("sandbox", default=None)


def current_sandbox() -> Sandbox | None:
    """Returns the sandbox that the caller runs in, if any."""
    return _CURRENT.get()


@contextmanager
def inside(sandbox: Sandbox) -> Iterator[None]:
    """Runs the block, and the tasks that it starts, in the sandbox."""
    token = _CURRENT.set(sandbox)
    try:
        yield
    finally:
        _CURRENT.reset(token)
