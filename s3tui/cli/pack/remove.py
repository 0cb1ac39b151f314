"""`s3tui pack remove`: moves a pack out of the user's folder, and keeps it."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.pack.changes import add_pack_id, change_pack
from s3tui.packs.installing import remove_pack


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack remove`."""
    add_pack_id(parser)


def run(args: Namespace) -> int:
    """Moves the pack to the folder of removed packs, and says where it is."""
    return change_pack(args, remove_pack)
