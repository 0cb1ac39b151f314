"""`s3tui pack enable`: lets a disabled pack load again."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.pack.changes import add_pack_id, change_pack
from s3tui.packs.installing import enable_pack


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack enable`."""
    add_pack_id(parser)


def run(args: Namespace) -> int:
    """Enables the pack, and warns if it or another does not load."""
    return change_pack(args, enable_pack)
