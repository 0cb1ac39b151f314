"""Watching a run from the command line: its progress, and Ctrl-C."""

import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from s3tui.arena.run import ArenaRun
from s3tui.arena.views.terminal import plain, progress_bar
from s3tui.cli.common import is_plain, note


@contextmanager
def interruptions() -> Iterator[list[int]]:
    """Collects Ctrl-C and SIGTERM in a list, so that a run can stop between counts."""
    caught: list[int] = []
    earlier = {}
    with suppress(ValueError):  # only the main thread hears signals
        for number in (signal.SIGINT, signal.SIGTERM):
            earlier[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        for number, action in earlier.items():
            signal.signal(number, action)


class ProgressMeter:
    """Shows a run's progress: as a bar on a terminal, or an occasional line in a log."""

    def __init__(self, current: ArenaRun) -> None:
        self.run = current
        self.live = sys.stderr.isatty()
        self.shown = monotonic()
        self.length = 0

    def show(self) -> None:
        """Prints the progress to standard error, unless it was printed very recently."""
        if monotonic() - self.shown < (0.1 if self.live else 10):
            return
        self.shown = monotonic()
        done, most = self.run.progress
        line = f"{progress_bar(done, most, 24)} {done:,} of {most:,} games"
        if done and not self.run.plan.sprt:
            minutes, seconds = divmod(round(self.run.seconds * (most - done) / done), 60)
            line += f", {minutes}:{seconds:02} left"
        line = plain(line) if is_plain(sys.stderr) else line
        if self.live:
            line = line[: shutil.get_terminal_size().columns - 1].ljust(self.length)
            self.length = len(line)
        note(line, end="\r" if self.live else "\n")

    def close(self) -> None:
        """Erases the bar from the terminal."""
        if self.length:
            note(" " * self.length, end="\r")
