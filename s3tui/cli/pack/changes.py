"""The arguments and the output of the actions that change the user's folder of packs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from s3tui.cli.common import add_common, say, say_json, vet_packs, warn
from s3tui.packs.installing import PackChange


def add_pack_id(parser: ArgumentParser) -> None:
    """Adds the arguments of an action on one of the user's packs."""
    parser.add_argument("id", metavar="ID", help="the pack's ID, or its file's name")
    add_common(parser)


def change_pack(args: Namespace, action: Callable[[str], PackChange]) -> int:
    """Runs an action on the pack that the arguments name, and prints what happened."""
    vet_packs(args)
    change = action(args.id)
    if args.json:
        say_json(change_json(change))
    else:
        say_change(change)
    return 0


def say_change(change: PackChange) -> None:
    """Prints what was done to a pack, and warns of what follows from it."""
    say(change.message)
    for warning in change.warnings:
        warn(f"warning: {warning}")


def change_json(change: PackChange) -> dict[str, object]:
    """The JSON that says what was done to a pack."""
    return {"id": change.id, "path": str(change.path), "warnings": change.warnings}
