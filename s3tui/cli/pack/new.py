"""`s3tui pack new`: a starter pack."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, command_line, say, say_json
from s3tui.engine.home import user_path
from s3tui.packs.library import Library


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack new`."""
    parser.add_argument(
        "path", type=user_path, metavar="PATH", help="a new .toml or .json file, or a new folder"
    )
    add_common(parser)


def run(args: Namespace) -> int:
    """Writes a starter pack, and prints the commands that check and play it."""
    from s3tui.packs.scaffold import scaffold

    name, file = scaffold(args.path, Library(args.pack).ids)
    if args.json:
        say_json({"id": name, "path": str(args.path), "scenario": f"{name}-fight"})
    else:
        say(f"Wrote {file}. Edit it, then:")
        say("  " + command_line("pack", "check", args.path))
        say("  " + command_line("play", f"{name}-fight", "--pack", args.path))
    return 0
