"""Flags and output that the commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TextIO

import msgspec

from s3tui.engine.home import user_path
from s3tui.engine.text import printable


def add_common(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pack", action="append", default=[], type=user_path, metavar="PATH", help="add a pack"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def vet_packs(args: Namespace) -> None:
    """A command that has no use for packs still reports a bad `--pack`."""
    if args.pack:
        from s3tui.packs.library import Library

        Library(args.pack)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole(0, 2**64 - 1), metavar="N", help="repeat the same coins"
    )


def whole(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a whole number within limits."""

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"`{text}` is not a whole number") from None
        if not least <= number <= most:
            raise ArgumentTypeError(f"{number} is not from {least} to {most}")
        return number

    return read


def is_plain(stream: TextIO) -> bool:
    """Whether its encoding lacks the glyphs for bars and coins."""
    return not (stream.encoding or "utf-8").lower().startswith("utf")


def say(text: str = "") -> None:
    """Prints text, which may hold users' words, whatever the terminal's encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def warn(text: str) -> None:
    print(f"s3tui: {printable(text)}", file=sys.stderr)


def say_json(document: object) -> None:
    import json

    # ASCII escapes survive every encoding and keep control characters off the terminal.
    print(json.dumps(msgspec.to_builtins(document), indent=2))
