"""The command line. Each command is a module with `configure(parser)` and `run(args)`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from s3tui.cli.common import warn, write
from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion
from s3tui.play.preload import ONE_THREAD

COMMANDS = {
    "play": "open the game, or go straight to a scenario or adventure",
    "arena": "pit policies against each other",
    "solve": "find the exact value of a small duel or a chase",
    "odds": "give the exact odds of a throw, or of one against another",
    "roll": "make a throw, or one against another",
    "replay": "step through a finished game, or export its story",
    "records": "list your results, campaign ranks and solved puzzles",
    "pack": "list, check or start content packs",
    "policy": "list, check or start policies",
    "screenshot": "write a game's screen to an SVG file",
    "serve": "play in a browser",
}


class Parser(ArgumentParser):
    """Reports a bad flag as it does any other bad input: in one line."""

    def error(self, message: str) -> NoReturn:
        """Raises `BadInput` for a usage error, where argparse would print it and exit."""
        raise BadInput(f"{message}; see `{self.prog} --help`")

    def _print_message(self, message: str, file: object = None) -> None:
        """Sends argparse's own output, such as help, through the commands' `write`."""
        # The help and the version. argparse itself would ignore a failure to print them.
        write(message)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command that `argv` names, and returns the exit status."""
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    try:
        if sys.stdout is None:
            raise BadInput("standard output is closed; to drop the output, redirect it instead")
        args = _parse(list(sys.argv[1:] if argv is None else argv) or ["play"])
        status: int = args.run(args)
    except BadInput as error:
        warn(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0  # the reader has had enough, as `head` does
    return status


def _parse(argv: list[str]) -> Namespace:
    """Parses the command line, importing only the command that it names."""
    wanted = argv[0]
    if wanted not in COMMANDS and not wanted.startswith("-"):
        fix = suggestion(wanted, COMMANDS) or "; see `s3tui --help`"
        raise BadInput(f"no command `{wanted}`{fix}")
    if wanted not in (*COMMANDS, "-h", "--help", "--version"):
        raise BadInput(f"name a command, such as `play`, before `{wanted}`; see `s3tui --help`")
    parser = Parser(
        prog="s3tui",
        description="Silk, Steam, and Steel in the terminal. With no command, opens the menu.",
    )
    if wanted == "--version":
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("silk-steam-steel"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        # Only the command that runs is imported, so that headless ones never load Textual.
        if name == wanted:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
