"""Saying lines and reading answers."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from s3tui.engine.errors import BadInput
from s3tui.engine.numbers import whole_number
from s3tui.ui.s3.words import WARNING

R = TypeVar("R")

# A screen reader skips most signs, or reads out their names.
_SPOKEN = {
    WARNING: "winding up ",
    " · ": ", ",
    " — ": ": ",
    " → ": ". Leads to: ",
    "→": "to",
    "› ": "Chosen: ",
    "−": "-",
    "…": "...",
    "“": '"',
    "”": '"',
    "’": "'",
    "× ": " x ",
    "×": "x",
    "±": "give or take ",
}


@dataclass(frozen=True)
class Console:
    write: Callable[[str], object]
    """Prints one line."""
    read: Callable[[], str]
    """Raises `EOFError` when there is nothing more."""
    hushed: Callable[[], AbstractContextManager[object]]
    """Keeps a policy away from both."""

    def say(self, *lines: str) -> None:
        for line in lines:
            for sign, words in _SPOKEN.items():
                line = line.replace(sign, words)
            self.write(line)

    def numbered(self, lines: Iterable[str]) -> None:
        self.say(*(f"{number}. {line}" for number, line in enumerate(lines, 1)))

    def refuse(self, error: BadInput) -> None:
        self.say(f"Not done: {str(error).removesuffix('.')}.")

    def ask(self, question: str, read: Callable[[str], R]) -> R:
        """Asks until `read` accepts the answer."""
        while True:
            self.say(question)
            try:
                return read(self.read().strip())
            except BadInput as error:
                self.refuse(error)

    def pick(self, title: str, lines: Sequence[str], blank: str = "goes back") -> int | None:
        """The index of a line, or None for a blank answer."""
        self.say("", title)
        self.numbered(lines)
        return self.ask(
            f"Type a number. Enter alone {blank}.",
            lambda text: index_of(text, len(lines)) if text else None,
        )


def index_of(text: str, count: int) -> int:
    """A list shows "2.", so that is as good as "2"."""
    return whole_number(text.removesuffix("."), 1, count) - 1
