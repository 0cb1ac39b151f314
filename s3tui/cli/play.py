"""`s3tui play`: the app."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from io import TextIOWrapper
from typing import TYPE_CHECKING

from s3tui.cli.common import add_common, add_seed, open_library, policy_streams, say, warn
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.play.seats import HUMAN, Seats, check_seats
from s3tui.storage.old_files import prepare_home

if TYPE_CHECKING:
    from s3tui.packs.library import Library
    from s3tui.ui.app import S3App
    from s3tui.ui.plain.app import PlainApp

    Opening = Callable[[S3App | PlainApp], object]


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui play` to its parser."""
    parser.add_argument("id", nargs="?", metavar="ID", help="a scenario, adventure or campaign")
    parser.add_argument(
        "--opponent",
        metavar="POLICY",
        help=f"who plays the other side: a policy, or `{HUMAN}` for a second person",
    )
    parser.add_argument(
        "--side", choices=("heroes", "foes"), help="the side that you play (default: heroes)"
    )
    add_seed(parser)
    parser.add_argument("--rank", type=int, metavar="N", help="a campaign's rank, from 0")
    parser.add_argument("--daily", action="store_true", help="a campaign on today's seed")
    parser.add_argument(
        "--continue", dest="resume", action="store_true", help="take up the last game"
    )
    add_common(parser)
    parser.add_argument("--plain", action="store_true", help="lines of text, for screen readers")


def run(args: Namespace) -> int:
    """Checks the flags, runs the full-screen or the plain app, and returns its exit status."""
    if args.json:
        raise BadInput("`play` has no JSON to print; for headless games see `s3tui arena`")
    if args.resume and (args.id or args.seed is not None):
        raise BadInput("`--continue` takes up a saved game, so it takes no ID and no `--seed`")
    if (args.daily or args.rank is not None) and not args.id:
        raise BadInput("`--rank` and `--daily` need a campaign's ID; `s3tui pack list` shows them")
    if args.daily and args.seed is not None:
        raise BadInput("`--daily` takes its seed from the date, so it takes no `--seed`")
    if args.opponent and args.opponent != HUMAN:
        from s3tui.play.policies import load_policy

        load_policy(args.opponent)
    library = _library(args)
    if args.resume or args.daily:
        prepare_home(warn)
    opening = _opening(args, library)
    if args.plain:
        return _plainly(args, library, opening)
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput("playing needs a terminal; try `--plain`, or `s3tui arena`")
    from s3tui.ui.app import S3App

    return S3App(library, opening, opponent=args.opponent, seed=args.seed, side=_side(args)).play()


def _plainly(args: Namespace, library: "Library | None", opening: "Opening | None") -> int:
    """Runs the line-by-line app on standard input and output, and returns its exit status."""
    from s3tui.ui.plain.app import PlainApp
    from s3tui.ui.plain.console import Console

    if sys.stdin is None:
        raise BadInput("standard input is closed, so nothing can be typed")
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    console = Console(say, input, policy_streams)
    return PlainApp(
        console, library, opening, opponent=args.opponent, seed=args.seed, side=_side(args)
    ).play()


def _side(args: Namespace) -> Side:
    """The side that the player takes in a new game."""
    return "foes" if args.side == "foes" else "heroes"


def _library(args: Namespace) -> "Library | None":
    """None if the menu can do without it for now."""
    if not (args.id or args.pack):
        return None
    return open_library(args)


def _opening(args: Namespace, library: "Library | None") -> "Opening | None":
    """Returns a function that starts or resumes the game the flags name, or None for the menu."""
    if args.resume:
        from s3tui.storage.saves import latest

        saved = latest()
        if args.side not in (None, saved.side):
            raise BadInput(
                f"you play the {saved.side} in the saved game, and cannot change sides in it; "
                "leave out `--side`, or start a new game"
            )
        saved.change_opponent(args.opponent or saved.opponent)
        return lambda app: app.resume(saved)
    if library and args.id:
        scenario, side = library.find(args.id), _side(args)
        check_seats(scenario, Seats(side, args.opponent or ""))
        if not args.daily and args.rank is None:
            return lambda app: app.start(scenario, side=side)
        from s3tui.modes.campaigns import as_campaign, daily_seed, run_under_way
        from s3tui.storage.saves import reopen

        campaign = as_campaign(scenario)
        campaign = campaign.at_rank(campaign.current_rank if args.rank is None else args.rank)
        if args.daily and (slot := run_under_way(campaign, daily_seed())):
            saved = reopen(slot)
            same_rank = args.rank in (None, as_campaign(saved.game.scenario).current_rank)
            if same_rank and saved.side == side:
                saved.change_opponent(args.opponent or saved.opponent)
                saved.notice = "Today's run was under way, so it goes on from where you left it."
                return lambda app: app.resume(saved)
        return lambda app: app.start(campaign, daily_seed() if args.daily else None, side=side)
    return None
