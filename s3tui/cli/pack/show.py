"""`s3tui pack show`: any entry as a stat block, in the terminal or as a handout."""

import os
import shutil
import sys
from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, is_plain, open_library, say, say_json, warn
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.packs.library import Library
from s3tui.packs.lookup import Found, look_up
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource
from s3tui.packs.words import listed

_NARROWEST, _WIDEST = 40, 100
_MOST_OTHERS = 5


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack show`."""
    parser.add_argument(
        "id",
        metavar="ID",
        help="an entry's ID, `pack/id` or `pack/table/id`, or a pack's ID or path",
    )
    parser.add_argument(
        "--html", type=user_path, metavar="FILE", help="write a handout to print instead"
    )
    add_common(parser)


def run(args: Namespace) -> int:
    """Prints what the ID names, or writes its handout, and says what else the ID could mean."""
    from s3tui.ui.statblocks.packs import block_of, pages_of

    found, *others = _look_up(args)
    if args.html:
        from s3tui.ui.statblocks.handout import write_handout

        if os.path.isdir(args.html) or not os.path.isdir(args.html.parent):
            raise BadInput(f"cannot write `{args.html}`: name a file in a folder that exists")
        write_handout(pages_of(found), args.html)
    if args.json:
        say_json(
            {
                "id": (found.entry or found.pack).id,
                "pack": found.pack.id,
                "table": found.table or None,
                "name": found.name,
                "lines": block_of(found).lines(),
                "others": [other.address for other in others],
                "html": str(args.html) if args.html else None,
            }
        )
        return 0
    if args.html:
        say(f"Wrote {args.html}. Open it in a browser to print it.")
    else:
        from s3tui.ui.statblocks.text import ASCII, text_rows

        width = max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size().columns))
        text = "\n".join(map(str, text_rows(block_of(found), width)))
        say(text.translate(ASCII) if is_plain(sys.stdout) else text)
    if others:
        _name_others(found, others)
    return 0


def _look_up(args: Namespace) -> list[Found]:
    """Returns what the ID names. If it names nothing and is a path, that is the pack there."""
    library, path = open_library(args), user_path(args.id)
    try:
        return look_up(library, args.id)
    except BadInput:
        if not (args.id.strip() and os.path.exists(path)):
            raise
    source = PackSource(path)
    pack = Library(args.pack, checking=source).load(source)
    if isinstance(pack, Broken):
        raise pack.error()
    return [Found(pack)]


def _name_others(found: Found, others: list[Found]) -> None:
    """Says on standard error which was chosen, and how to ask for each of the others."""
    addresses = listed(other.address for other in others[:_MOST_OTHERS])
    more = ", among others" if others[_MOST_OTHERS:] else ""
    chosen = f"`{found.address}`" if found.entry else "the whole pack"
    warn(f"this is {chosen}; for something else with that ID, write {addresses}{more}")
