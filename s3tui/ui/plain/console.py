"""Writing lines for a screen reader, and reading the player's answers."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from s3tui.engine.display import Beat
from s3tui.engine.errors import BadInput
from s3tui.engine.numbers import whole_number

R = TypeVar("R")
Menu = list[tuple[str, Callable[[], object]]]
"""The lines of a menu, each with what choosing it does."""

# A screen reader skips most signs, or reads out their names.
_SIGNS_IN_WORDS = {
    "⚠ ": "winding up ",
    " · ": ", ",
    " — ": ": ",
    "→": "to",
    "› ": "Chosen: ",
    "−": "-",
    "…": "...",
    "“": '"',
    "”": '"',
    "’": "'",
    "× ": " x ",
    "×": "x",
    " ±": ", give or take ",
    "±": "give or take ",
}
_ARROW_TO_RESULT = re.compile(r"([.?!]”?)? → ")


@dataclass(frozen=True)
class Console:
    """Plain play's only way to the player: whole lines out, and whole lines in."""

    write: Callable[[str], object]
    """Prints one line."""
    read: Callable[[], str]
    """Reads one line. Raises `EOFError` when there is nothing more."""
    shield_streams: Callable[[], AbstractContextManager[object]]
    """Gives a context in which a policy can neither print to the player nor read their input."""

    def say(self, *lines: str) -> None:
        """Prints each line, with words in place of its signs."""
        for line in lines:
            # What a choice brings is a sentence of its own, or it would run into the choice.
            line = _ARROW_TO_RESULT.sub(lambda found: f"{found[1] or '.'} Leads to: ", line)
            for sign, words in _SIGNS_IN_WORDS.items():
                line = line.replace(sign, words)
            self.write(line)

    def say_prose(self, text: str) -> None:
        """Says each paragraph of the text as one line."""
        paragraphs = (" ".join(part.split()) for part in text.split("\n\n"))
        self.say(*filter(None, paragraphs))

    def say_beats(self, beats: Iterable[Beat], with_arithmetic: bool = False) -> None:
        """Says lines of the story, with a blank line before each heading."""
        for beat in beats:
            if beat.tone == "heading":
                self.say("")
            self.say_prose(beat.text)
            if with_arithmetic:
                self.say(*beat.detail)

    def say_numbered(self, lines: Iterable[str]) -> None:
        """Says the lines as a list that is numbered from 1."""
        self.say(*(f"{number}. {line}" for number, line in enumerate(lines, 1)))

    def refuse(self, error: BadInput) -> None:
        """Says why something that the player asked for was not done."""
        self.say(f"Not done: {str(error).removesuffix('.')}.")

    def ask(self, question: str, parse: Callable[[str], R]) -> R:
        """Repeats the question until `parse` takes the answer without raising `BadInput`."""
        while True:
            self.say(question)
            try:
                return parse(self.read().strip())
            except BadInput as error:
                self.refuse(error)

    def pick(self, title: str, lines: Sequence[str], enter: str = "goes back") -> int | None:
        """Asks for one of the lines, and gives its index, or None for Enter alone.

        `enter` tells the player what Enter alone does.
        """
        self.say("", title)
        self.say_numbered(lines)
        return self.ask(
            f"Type a number. Enter alone {enter}.",
            lambda text: index_of(text, len(lines)) if text else None,
        )

    def offer(self, title: str, menu: Menu, enter: str = "goes back") -> bool:
        """Does what the player picks from the menu. False if they picked nothing."""
        index = self.pick(title, [line for line, _ in menu], enter)
        if index is None:
            return False
        _, action = menu[index]
        try:
            action()
        except BadInput as error:
            self.refuse(error)
        return True


def index_of(text: str, count: int) -> int:
    """The index that a typed number means in a list of `count` lines. "2." is as good as "2"."""
    return whole_number(text.removesuffix("."), 1, count) - 1
