"""`s3tui pack new`: a starter pack."""

import sys
from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, command_line, say, say_json, shell_line, warn
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.packs.library import Library

TEST_TOOLS = "pytest-textual-snapshot>=1.1"
"""What the tests need. It brings pytest with it."""


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack new`."""
    parser.add_argument(
        "path", type=user_path, metavar="PATH", help="a new .toml or .json file, or a new folder"
    )
    add_common(parser)


def run(args: Namespace) -> int:
    """Writes a starter pack and its tests, and prints the commands that check, play and test it."""
    from s3tui.packs.scaffold import scaffold, scaffold_tests

    name, file = scaffold(args.path, Library(args.pack).ids)
    try:
        tests = str(scaffold_tests(name, file))
    except BadInput as error:
        tests = None
        warn(f"warning: no tests were written: {error}")
    if args.json:
        say_json({"id": name, "path": str(args.path), "scenario": f"{name}-fight", "tests": tests})
        return 0
    say(f"Wrote {file}. Edit it, then:")
    say("  " + command_line("pack", "check", args.path))
    say("  " + command_line("play", f"{name}-fight", "--pack", args.path))
    if tests:
        # This Python, since the tests must import s3tui.
        pytest = shell_line(sys.executable, "-m", "pytest", tests)
        say(f"\nWrote tests of its balance and its screen in {tests}. Install their tools:")
        say("  " + shell_line(sys.executable, "-m", "pip", "install", TEST_TOOLS))
        say("Record the screen, now and whenever you mean it to change:")
        say(f"  {pytest} --snapshot-update")
        say("Then test each change:")
        say(f"  {pytest}")
    return 0
