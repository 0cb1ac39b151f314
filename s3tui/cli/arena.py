"""`s3tui arena`: policies against each other, in bulk."""

import os
import shutil
import sys
import traceback
from argparse import ArgumentParser, Namespace
from contextlib import closing, redirect_stdout
from pathlib import Path

from s3tui.arena.plan import Plan, entrants, scenarios_named
from s3tui.arena.report import ArenaReport, report
from s3tui.arena.request import GAMES, NUMBERS, SPRT_MARGIN, Request, setting, span_of, swept_values
from s3tui.arena.results import ArenaError
from s3tui.arena.run import ArenaRun, local_backend
from s3tui.arena.store import find_run, play_and_keep
from s3tui.arena.tuning import tune
from s3tui.arena.views.overview import forfeits
from s3tui.arena.views.page import html_text
from s3tui.arena.views.spreadsheet import csv_text
from s3tui.arena.views.terminal import is_marked_row, text
from s3tui.cli.common import (
    add_common,
    add_seed,
    argument_type,
    is_plain,
    note,
    open_library,
    say,
    say_json,
    warn,
    write,
)
from s3tui.cli.progress import ProgressMeter, interruptions
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.engine.text import printable
from s3tui.packs.library import Library
from s3tui.storage.files import Unwritable, write_atomically

PROTECTED_SUFFIXES = {".toml", ".json", ".py"}
"""The suffixes of packs and policies, which `--csv` and `--html` must not overwrite."""
PLAN_FLAGS = (
    "games",
    "seed",
    "fixed_seats",
    "challenger",
    "timeout",
    "sprt",
    "margin",
    "balance",
    "adjust_luck",
    "aim",
)


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui arena` to its parser."""

    def flag(name: str, help: str, metavar: str = "", **more: object) -> None:
        """Adds a flag, which takes a value if it has a `metavar`, and is a switch if not."""
        how = {"metavar": metavar} if metavar else {"action": "store_true", "default": None}
        if read := NUMBERS.get("game" if metavar == "GAME" else name[2:]):
            more["type"] = argument_type(read)
        parser.add_argument(name, help=help, **how, **more)  # type: ignore[arg-type]

    parser.add_argument(
        "policies",
        nargs="*",
        metavar="POLICY",
        help="two or more: a name, file.py:Class or module:Class, with any (key=value)",
    )
    flag("--scenario", "what to play, or `all`; may be repeated", "ID", action="append")
    flag("--games", f"for each pairing and scenario ({GAMES})", "N")
    add_seed(parser)
    flag("--jobs", "processes to play on (all cores)", "N")
    flag("--fixed-seats", "the first policy always plays the heroes")
    flag("--challenger", "the first policy meets each of the others, who do not meet")
    flag("--timeout", "a slower decision forfeits (10)", "SECONDS")
    flag("--sprt", "stop each pairing once it is known who is better")
    flag("--margin", f"the lead --sprt looks for ({SPRT_MARGIN})", "X")
    flag("--adjust-luck", "also give scores with the luck of the throws taken out")
    flag("--balance", "report on events, phases, wind-ups, traits, talents, who falls and more")
    flag(
        "--set",
        "change the scenario or a policy: first=foes, a.risk=0.8",
        "KEY=VALUE",
        action="append",
    )
    flag("--sweep", "try each value: KEY=A,B,C or KEY=6..10", "KEY=VALUES", action="append")
    flag("--tune", "find the value that scores nearest to --aim", "KEY=LOW..HIGH", action="append")
    flag("--aim", "the first policy's score, or the heroes' if it plays itself", "SCORE")
    flag("--csv", "also write the results as CSV", "FILE", type=user_path)
    flag("--excel", "begin the CSV with the byte-order mark by which Excel knows UTF-8")
    flag("--html", "also write the report as one web page", "FILE", type=user_path)
    flag("--resume", "finish the last interrupted run, or the one that this command began")
    flag("--replay", "save a game of the last run as a replay", "GAME")
    flag("--debug", "play a game of the last run in this process", "GAME")
    flag("--cluster", "play on the Dask cluster with this scheduler", "ADDRESS")
    add_common(parser)


def run(args: Namespace) -> int:
    """Plays, tunes, resumes or reopens an arena run, reports it, and returns the exit status."""
    library = open_library(args, name_patches=False)  # the report names those of its own run
    packs = [Path(os.path.realpath(pack)) for pack in args.pack]
    for path in filter(None, (args.csv, args.html)):
        # Unlike `Path.is_dir`, this does not raise for a folder that is closed to us.
        if os.path.isdir(path) or not os.path.isdir(path.parent):
            raise BadInput(f"cannot write `{path}`: name a file in a folder that exists")
        target = Path(os.path.realpath(path))
        is_protected = {
            path.suffix.lower(),
            target.suffix.lower(),
        } & PROTECTED_SUFFIXES or target in packs
        if is_protected and os.path.isfile(target):
            raise BadInput(f"`{path}` looks like a pack or a policy; write the report elsewhere")
    if args.csv and args.html and os.path.realpath(args.csv) == os.path.realpath(args.html):
        raise BadInput(f"--csv and --html both name `{args.csv}`; give each a file of its own")
    if args.excel and not args.csv:
        raise BadInput("--excel changes how --csv is written; add --csv FILE")
    earlier_run_flags = [
        f"--{name}" for name in ("resume", "replay", "debug") if getattr(args, name)
    ]
    if args.tune and earlier_run_flags:
        raise BadInput(
            f"a search is not stored; give {earlier_run_flags[0]} by itself for its confirming run"
        )
    if args.replay and args.debug:
        raise BadInput("give --replay or --debug, not both")
    tuned = None
    try:
        if args.tune:
            request = _request(args, library)
            current, tuned = tune(request, lambda plan, last: _play(ArenaRun.of(plan), args, last))
        else:
            current = (
                _find_earlier_run(args, library, earlier_run_flags[-1])
                if earlier_run_flags
                else ArenaRun.of(_request(args, library).plan())
            )
            current.plan.check()
            if args.replay:
                return _replay(current.plan, args, library)
            if args.debug:
                return _debug(current.plan, args)
            if not current.finished:
                _play(current, args)
    except ArenaError as error:
        warn(str(error))
        return 1
    status = _publish(report(current, tuned), args)
    if not current.finished:
        advice = "" if args.tune else "; `s3tui arena --resume` finishes the run"
        warn(f"interrupted{advice}")
        return 130
    return status


def _find_earlier_run(args: Namespace, library: Library, wanted: str) -> ArenaRun:
    """The earlier run that the flag `wanted` (`--resume`, `--replay` or `--debug`) acts on."""
    resuming = wanted == "--resume"
    plan = _request(args, library).plan() if args.policies else None
    if plan and not resuming and args.seed is not None:
        return ArenaRun.of(plan)
    given = [
        name
        for name in ("scenario", *PLAN_FLAGS, "set", "sweep")
        if getattr(args, name) is not None
    ]
    if given and not plan:
        name = given[0].replace("_", "-")
        raise BadInput(f"{wanted} cannot change --{name}; drop it, or repeat the whole command")
    found = find_run(warn, plan, args.seed is None, unfinished_first=resuming)
    if found is None:
        missing = "earlier run like this one" if plan else "earlier run"
        raise BadInput(f"no {missing} is stored; drop {wanted}")
    if resuming:
        names, (done, most) = " v ".join(e.name for e in found.plan.entrants), found.progress
        doing = "reporting again on" if found.finished else "resuming"
        warn(f"{doing} {names}, with {done:,} of {most:,} games played")
    return found


def _request(args: Namespace, library: Library) -> Request:
    """The arena request that the flags describe."""
    settings = [(key, [value]) for key, value in map(setting, args.set or ())]
    settings += [(key, swept_values(values)) for key, values in map(setting, args.sweep or ())]
    return Request(
        scenarios=[each for name in args.scenario or () for each in scenarios_named(name, library)],
        entrants=entrants(args.policies),
        library=library,
        patches=library.patches,
        settings=settings,
        tune=span_of([setting(typed) for typed in args.tune or ()]),
        **{name: given for name in PLAN_FLAGS if (given := getattr(args, name)) is not None},
    )


def _play(current: ArenaRun, args: Namespace, kept: bool = True) -> ArenaRun:
    """Plays a run until it ends or is interrupted, showing progress. If `kept`, it is saved."""
    if args.cluster:
        from s3tui.arena.cluster import cluster_backend

        place = cluster_backend(current.plan, args.cluster, args.jobs)
    else:
        place = local_backend(current.plan, args.jobs)
    with (
        place as backend,
        interruptions() as caught,
        closing(
            play_and_keep(current, backend, warn) if kept else current.play(backend)
        ) as playing,
        closing(ProgressMeter(current)) as progress,
    ):
        for _ in playing:
            progress.show()
            if caught:
                break
    return current


def _publish(figures: ArenaReport, args: Namespace) -> int:
    """Prints the report and writes any CSV and HTML files. Returns the exit status."""
    status = 0
    outputs = (args.csv, csv_text, args.excel), (args.html, html_text, False)
    for path, render, with_bom in outputs:
        try:
            if path:
                write_atomically(path, render(figures).encode("utf-8-sig" if with_bom else "utf-8"))
        except Unwritable as error:
            warn(str(error))  # and still print what took so long to get
            status = 2
    if args.json:
        for forfeit in forfeits(figures):
            warn(forfeit)
        say_json(figures)
    else:
        say_in_colour(text(figures, shutil.get_terminal_size().columns, is_plain(sys.stdout)))
    return status


def say_in_colour(shown: str) -> None:
    """Prints a report, with its marked rows in red if the terminal takes colour."""
    lines = printable(shown).split("\n")
    if not any(map(is_marked_row, lines)):
        say(shown)
        return
    from rich.console import Console  # slow to import, and few reports need it

    console = Console(highlight=False)
    with console.capture() as captured:
        for line in lines:
            console.out(line, style="red" if is_marked_row(line) else None)
    encoding = console.encoding
    write(captured.get().encode(encoding, "replace").decode(encoding))


def _replay(plan: Plan, args: Namespace, library: Library) -> int:
    """Saves the game that `--replay` names, and prints its path. Returns the exit status."""
    from s3tui.arena.reopen import reopen

    path = reopen(plan, args.replay, library)
    if args.json:
        say_json({"replay": str(path)})
    else:
        say(str(path))
        warn("step through it with `s3tui replay FILE`")
    return 0


def _debug(plan: Plan, args: Namespace) -> int:
    """Plays the game that `--debug` names, opening pdb on an error. Returns the exit status."""
    import pdb

    from s3tui.arena.reopen import play_here

    # With `--json` a policy's prints, and the debugger's, must stay off standard output.
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        try:
            outcome = play_here(plan, args.debug)
        except BadInput:
            raise
        except (Exception, SystemExit) as error:
            note(printable(traceback.format_exc()), end="")
            if sys.stdin and sys.stdin.isatty():
                pdb.post_mortem(error.__traceback__)
            outcome = None
    if args.json:
        say_json({"game": args.debug, "score": outcome and outcome.score})
    elif outcome:
        say(f"Game {args.debug} ended without an error. The heroes scored {outcome.score:g}.")
    return 0 if outcome else 1
