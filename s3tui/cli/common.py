"""Flags and output that the commands share."""

import os
import re
import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from typing import TYPE_CHECKING, TextIO, TypeVar

import msgspec

from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.engine.numbers import MOST_SEED, whole_number
from s3tui.engine.text import printable

if TYPE_CHECKING:
    from s3tui.packs.library import Library

T = TypeVar("T")


def add_common(parser: ArgumentParser) -> None:
    """Adds `--pack` and `--json`, which every command takes."""
    parser.add_argument(
        "--pack", action="append", default=[], type=user_path, metavar="PATH", help="add a pack"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def open_library(args: Namespace, name_patches: bool = True) -> "Library":
    """The library with any `--pack` added.

    It warns of broken patches, and with `name_patches` lists those in force.
    """
    from s3tui.packs.library import Library

    library = Library(args.pack)
    library.warn_of_lost_patches(lambda text: warn(f"warning: {text}"))
    if name_patches:
        for patch in library.patches:
            warn(str(patch))
    return library


def vet_packs(args: Namespace) -> None:
    """Raises `BadInput` for a bad `--pack`, in a command that has no other use for packs."""
    if args.pack:
        from s3tui.packs.library import Library

        Library(args.pack)


def add_seed(parser: ArgumentParser) -> None:
    """Adds the `--seed` flag to a command's parser."""
    parser.add_argument(
        "--seed", type=whole(0, MOST_SEED), metavar="N", help="repeat the same coins"
    )


def whole(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a whole number within limits."""
    return argument_type(lambda text: whole_number(text, least, most))


def argument_type(read: Callable[[str], T]) -> Callable[[str], T]:
    """Wraps a reader as an argparse type, so that its `BadInput` message is shown."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except BadInput as error:
            raise ArgumentTypeError(str(error)) from None

    return checked


def is_plain(stream: TextIO) -> bool:
    """Whether a stream's encoding lacks the glyphs for bars and coins."""
    return not (stream.encoding or "utf-8").lower().startswith("utf")


def write(output: str | bytes) -> None:
    """Writes to standard output and flushes. A failure is `BadInput`, but for a broken pipe."""
    try:
        if isinstance(output, bytes):
            sys.stdout.buffer.write(output)
        else:
            sys.stdout.write(output)
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise
        raise BadInput(f"cannot write to standard output: {error.strerror or error}") from error


def say(text: str = "") -> None:
    """Prints text, which may hold users' words, whatever the terminal's encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    write(printable(text).encode(encoding, "replace").decode(encoding) + "\n")


def say_json(document: object) -> None:
    """Prints a document to standard output as indented JSON."""
    import json

    # ASCII escapes survive every encoding and keep control characters off the terminal.
    write(json.dumps(msgspec.to_builtins(document), indent=2) + "\n")


def note(text: str, end: str = "\n") -> None:
    """Prints to standard error. If that fails, the work goes on."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def warn(text: str) -> None:
    """Prints a message to standard error, after the program's name."""
    note(f"s3tui: {printable(text)}")


def command_line(*words: object) -> str:
    """An `s3tui` command to suggest, quoted for this platform's shell."""
    return shell_line("s3tui", *words)


def shell_line(*words: object) -> str:
    """Any command to suggest, quoted for this platform's shell."""
    typed = list(map(str, words))
    if sys.platform != "win32":
        return shlex.join(typed)
    # `subprocess.list2cmdline` would leave `&` and brackets bare, for the shell to act on.
    return " ".join(word if re.fullmatch(r"[\w./\\:-]+", word) else f'"{word}"' for word in typed)


@contextmanager
def policy_streams() -> Iterator[None]:
    """Sends standard output to standard error and empties standard input, for a policy.

    The arena's workers do the same.
    """
    stdin, sys.stdin = sys.stdin, StringIO()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdin = stdin


def _discard(stream: TextIO) -> None:
    """Points a broken stream at the null device, so that the flush at exit does not fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
