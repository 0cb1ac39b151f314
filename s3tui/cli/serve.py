"""`s3tui serve`: the game in a browser."""

import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from s3tui.cli.common import add_common, open_library, say, say_json, warn, whole
from s3tui.engine.errors import BadInput


def configure(parser: ArgumentParser) -> None:
    """Adds `--host`, `--port` and the common flags to the parser of `s3tui serve`."""
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on (default: 127.0.0.1); any other needs the printed token",
    )
    parser.add_argument(
        "--port",
        type=whole(0, 65535),
        default=8000,
        metavar="N",
        help="the port, or 0 for any free one (default: 8000)",
    )
    add_common(parser)


def run(args: Namespace) -> int:
    """Prints the address at which a browser can play, and serves the game until stopped."""
    if find_spec("textual_serve") is None:
        raise BadInput(
            '`serve` needs the `serve` extra; in the project\'s folder, run: pip install ".[serve]"'
        )
    from s3tui.ui.serve import BrowserServer

    open_library(args)  # a wrong path should fail here, not in the browser
    server = BrowserServer(args.host, args.port, args.pack)
    if server.access.token:
        warn("anyone with the token can play with your files, and the connection is not encrypted")

    def announce() -> None:
        if args.json:
            say_json({"url": server.access.url, "token": server.access.token})
        else:
            say(f"Open {server.access.url} to play. Ctrl+C stops the server.")
        sys.stdout.flush()

    server.run(announce)
    return 0
