"""`s3tui pack check`: every fault and warning in a pack."""

import os
from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, say, say_json, warn
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.engine.text import counted
from s3tui.packs.library import Library
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack check`."""
    parser.add_argument("path", type=user_path, metavar="PATH", help="a pack's file, folder or zip")
    add_common(parser)


def run(args: Namespace) -> int:
    """Prints every fault and warning in a pack. The exit status is 1 if it has faults."""
    if not os.path.exists(args.path):
        raise BadInput(f"no file or folder `{args.path}`")
    source = PackSource(args.path)
    pack = Library(args.pack, checking=source).load(source)
    if isinstance(pack, Pack) and pack.entries("puzzles"):
        from s3tui.modes.puzzles import faults

        if found := source.locate([*faults(pack)]):
            pack = Broken(pack.path, tuple(found))
    doubts = [*pack.skipped, *source.locate(pack.doubts)] if isinstance(pack, Pack) else []
    if args.json:
        say_json(faults_json(pack) | {"warnings": doubts})
    elif isinstance(pack, Pack):
        for doubt in doubts:
            warn(f"warning: {doubt}")
        say(f"`{pack.id}` is sound: {pack.contents}")
    else:
        for fault in pack.faults:
            say(str(fault))
        say(counted(len(pack.faults), "fault"))
    return int(isinstance(pack, Broken))


def faults_json(pack: Pack | Broken) -> dict[str, object]:
    """The JSON that says whether a pack loaded, with its faults."""
    faults = pack.faults if isinstance(pack, Broken) else ()
    return {"path": str(pack.path), "ok": not faults, "faults": faults}
