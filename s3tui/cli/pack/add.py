"""`s3tui pack add`: checks packs, and copies them into the user's folder."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, say_json
from s3tui.cli.pack.changes import change_json, say_change
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.packs.installing import add_packs


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack add`."""
    parser.add_argument(
        "paths",
        nargs="+",
        type=user_path,
        metavar="PATH",
        help="a pack's file, folder or zip; give packs that need each other together",
    )
    parser.add_argument(
        "--replace", action="store_true", help="replace a pack with the same ID, and keep the old"
    )
    add_common(parser)


def run(args: Namespace) -> int:
    """Adds the packs, all or none, and says where each is."""
    if args.pack:
        raise BadInput("--pack loads a pack for one run; to add it too, give its path alone")
    changes = add_packs(args.paths, args.replace)
    if args.json:
        added = [change_json(one) | {"replaced": [*map(str, one.replaced)]} for one in changes]
        say_json({"added": added})
    else:
        for change in changes:
            say_change(change)
    return 0
