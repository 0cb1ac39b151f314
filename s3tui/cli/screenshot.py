"""`s3tui screenshot`: a game's screen as an SVG file."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from s3tui.cli.common import add_common, argument_type, say, say_json, whole
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.engine.numbers import MOST_SEED
from s3tui.packs.words import quoted
from s3tui.storage.files import write_atomically

MOST_COLUMNS, MOST_ROWS = 500, 200


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui screenshot` to its parser."""
    parser.add_argument("id", metavar="ID", help="a scenario, adventure or campaign")
    parser.add_argument(
        "--out",
        required=True,
        type=argument_type(_svg_path),
        metavar="FILE.svg",
        help="the file to write",
    )
    parser.add_argument(
        "--size",
        default=(80, 24),
        type=argument_type(_size),
        metavar="COLUMNSxROWS",
        help="the size of the screen (default: 80x24)",
    )
    parser.add_argument(
        "--seed", default=0, type=whole(0, MOST_SEED), metavar="N", help="the seed (default: 0)"
    )
    parser.add_argument(
        "--keys",
        action="extend",
        nargs="+",
        default=[],
        type=argument_type(_key),
        metavar="KEY",
        help="keys to press first, such as: down 3 enter",
    )
    add_common(parser)


def run(args: Namespace) -> int:
    """Opens the game without a terminal, presses the keys, and writes the screen."""
    from s3tui.packs.library import Library
    from s3tui.ui.headless.app import game_app, new_sandbox
    from s3tui.ui.headless.picture import picture

    everything = Library(args.pack)
    wanted = everything.find(args.id)
    # The picture must not depend on what else is installed, such as another pack's patches.
    library = everything.narrowed_to(wanted)
    scenario = library.find(f"{wanted.pack}/{wanted.id}")
    app = game_app(new_sandbox(args.seed), library, scenario, args.seed)
    try:
        svg = picture(app, args.size, args.keys)
    except TimeoutError as error:
        raise BadInput(f"{error}; leave out the keys that start a long job") from None
    write_atomically(args.out, svg.encode("utf-8"))
    if args.json:
        columns, rows = args.size
        say_json({"path": str(args.out), "columns": columns, "rows": rows, "seed": args.seed})
    else:
        say(f"Wrote {args.out}")
    return 0


def _svg_path(typed: str) -> Path:
    """Reads the path of the picture, which must be named as an SVG file."""
    path = user_path(typed)
    if path.suffix.lower() != ".svg":
        raise BadInput(f"the picture is an SVG file, so {quoted(typed)} must end in `.svg`")
    return path


def _size(typed: str) -> tuple[int, int]:
    """Reads a size such as `80x24`, which must be one that the app can be played at."""
    from s3tui.ui.widgets.bars import SMALLEST

    written = re.fullmatch(r"(\d{1,9}) ?[x×] ?(\d{1,9})", typed.strip().lower())
    if not written:
        raise BadInput(f"{quoted(typed)} is not a size; write columns and rows, as in `80x24`")
    columns, rows = int(written[1]), int(written[2])
    if columns < SMALLEST.width or rows < SMALLEST.height:
        least = f"{SMALLEST.width}x{SMALLEST.height}"
        raise BadInput(f"{quoted(typed)} is too small to play in; the least is {least}")
    if columns > MOST_COLUMNS or rows > MOST_ROWS:
        raise BadInput(f"{quoted(typed)} is too large; the most is {MOST_COLUMNS}x{MOST_ROWS}")
    return columns, rows


def _key(typed: str) -> str:
    """Reads a key's name as the settings do. A single character is typed as it is."""
    from s3tui.ui.key_spelling import read_key

    if len(typed) == 1 and typed.isalnum():
        return typed
    key = read_key(typed) if typed.isprintable() else None
    if key is None:
        fix = "give keys one by one, with spaces between them, as in `down 3 enter ctrl+p`"
        raise BadInput(f"{quoted(typed)} is not a key; {fix}")
    return key
