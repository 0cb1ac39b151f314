"""`s3tui pack disable`: stops a pack in the user's folder from loading."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.pack.changes import add_pack_id, change_pack
from s3tui.packs.installing import disable_pack


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack disable`."""
    add_pack_id(parser)


def run(args: Namespace) -> int:
    """Disables the pack, and names those that depend on it."""
    return change_pack(args, disable_pack)
