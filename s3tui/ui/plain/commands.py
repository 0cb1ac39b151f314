"""The words that can be typed at a decision."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion


class Command(NamedTuple):
    """Something that the player can ask for in place of deciding."""

    purpose: str
    """What `help` says that it does."""
    run: Callable[[str], object]
    """Carries it out, given the rest of the typed line."""
    shortcut: str = ""


def find_command(word: str, commands: Mapping[str, Command]) -> Command:
    """The command with this name or shortcut. Raises `BadInput` if there is none."""
    for name, command in commands.items():
        if word in (name, command.shortcut):
            return command
    fix = suggestion(word[:40], commands) or "; `help` lists them"
    raise BadInput(f"there is no command `{word[:40]}`{fix}")


def help_lines(commands: Mapping[str, Command]) -> Iterator[str]:
    """How to answer a decision, and what each of the commands does."""
    yield "Enter confirms. A number picks a plan or an option, or opens a part of the turn."
    yield "Two numbers, such as 3 1, set that part to that option."
    for name, command in commands.items():
        spellings = f"{name} or {command.shortcut}" if command.shortcut else name
        yield f"{spellings}: {command.purpose}."
