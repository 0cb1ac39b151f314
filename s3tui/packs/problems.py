"""Faults as an author sees them: with file, line and key."""

from pathlib import Path

from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.packs.words import one_line


class Problem(Struct, frozen=True):
    """A fault or a warning, with the place in a pack's files that it is about."""

    file: str
    line: int | None
    key: str
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        parts = (place, self.key, self.message)
        return one_line(": ".join(part for part in parts if part), 2000)


class Broken(Struct, frozen=True):
    """A pack that did not load."""

    path: Path
    faults: tuple[Problem, ...]

    @property
    def reason(self) -> str:
        """The message of the first fault, without its place."""
        return one_line(self.faults[0].message, 2000)

    def error(self) -> BadInput:
        """An exception that gives the first fault, and counts the others."""
        more = len(self.faults) - 1
        rest = f" (and {counted(more, 'more fault')}, which `s3tui pack check` lists)"
        return BadInput(f"{self.faults[0]}{rest if more else ''}")


class Unreadable(Exception):
    """A file cannot be parsed at all."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
