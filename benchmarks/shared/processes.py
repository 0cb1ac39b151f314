"""Running the product apart from the user's data, and measuring what it uses."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Points this process and its children at an empty data folder, and deletes it afterwards."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, S3TUI_HOME=folder):
        yield Path(folder)


def s3tui_command(*words: object, python: str = sys.executable) -> list[str]:
    """Returns the command line that runs the `s3tui` installed for that Python."""
    # Without -P, a checkout in the working folder would be run in place of the installed one.
    return [python, "-P", "-m", "s3tui", *map(str, words)]


class Stopwatch:
    """Counts this process's CPU time from the moment that it is created."""

    def __init__(self) -> None:
        self._started = process_time()

    @property
    def seconds(self) -> float:
        """The CPU seconds used so far."""
        return process_time() - self._started


def children_cpu_seconds() -> float:
    """Returns the CPU time of all child processes that have ended. Windows does not count it."""
    times = os.times()
    return times.children_user + times.children_system


def peak_megabytes() -> float:
    """Returns the most memory that this process has held. It needs Linux or macOS."""
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
