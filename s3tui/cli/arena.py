"""`s3tui arena`: policies against each other, in bulk."""

import os
import shutil
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import monotonic

from s3tui.arena.plan import MOST_GAMES, Plan, default_scenario, entrants, setups
from s3tui.arena.report import Report, report
from s3tui.arena.results import ArenaError
from s3tui.arena.run import Run, local_backend
from s3tui.arena.store import find_run, play_and_keep
from s3tui.arena.views.overview import forfeits
from s3tui.arena.views.page import html_text
from s3tui.arena.views.spreadsheet import csv_text
from s3tui.arena.views.terminal import plain, progress_bar, text
from s3tui.cli.common import (
    add_common,
    add_seed,
    is_plain,
    note,
    say,
    say_json,
    warn,
    whole,
)
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.packs.library import Library
from s3tui.play.seeds import fresh_seed
from s3tui.storage.files import Unwritable, write_atomically

GAMES, SPRT_GAMES, SPRT_MARGIN = 1000, 100_000, 0.03
WORKS = {".toml", ".json", ".py"}
"""Files that a slip of `--csv` or `--html` must not replace."""
PLAN_FLAGS = ("scenario", "games", "seed", "fixed_seats", "timeout", "sprt", "margin", "balance")


def configure(parser: ArgumentParser) -> None:
    def flag(name: str, help: str, metavar: str = "", **more: object) -> None:
        how = {"metavar": metavar} if metavar else {"action": "store_true", "default": None}
        parser.add_argument(name, help=help, **how, **more)  # type: ignore[arg-type]

    parser.add_argument(
        "policies",
        nargs="*",
        metavar="POLICY",
        help="two or more: a name, file.py:Class or module:Class",
    )
    flag("--scenario", "what to play; may be repeated", "ID", action="append")
    flag("--games", f"for each pairing and scenario ({GAMES})", "N", type=whole(1, MOST_GAMES))
    add_seed(parser)
    flag("--jobs", "processes to play on (all cores)", "N", type=whole(1, 256))
    flag("--fixed-seats", "the first policy always plays the heroes")
    flag("--timeout", "a slower decision forfeits (10)", "SECONDS", type=_number(0.001, 86400))
    flag("--sprt", "stop each pairing once it is known who is better")
    flag("--margin", f"the lead --sprt looks for ({SPRT_MARGIN})", "X", type=_number(0.001, 0.25))
    flag("--balance", "report on first move, comebacks, who falls, weapons, tricks and risk")
    flag("--set", "change the scenario: rules.adrenaline=off", "KEY=VALUE", action="append")
    flag("--sweep", "try each value: KEY=A,B,C or KEY=6..10", "KEY=VALUES", action="append")
    flag("--csv", "also write the results as CSV", "FILE", type=user_path)
    flag("--excel", "begin the CSV with the byte-order mark by which Excel knows UTF-8")
    flag("--html", "also write the report as one web page", "FILE", type=user_path)
    flag("--resume", "finish the last interrupted run, or the one that this command began")
    flag("--replay", "save a game of the last run as a replay", "GAME", type=whole(1, 10**15))
    flag("--cluster", "play on the Dask cluster with this scheduler", "ADDRESS")
    add_common(parser)


def run(args: Namespace) -> int:
    library = Library(args.pack)
    packs = [Path(os.path.realpath(pack)) for pack in args.pack]
    for path in filter(None, (args.csv, args.html)):
        # Unlike `Path.is_dir`, this does not raise for a folder that is closed to us.
        if os.path.isdir(path) or not os.path.isdir(path.parent):
            raise BadInput(f"cannot write `{path}`: name a file in a folder that exists")
        target = Path(os.path.realpath(path))
        is_work = {path.suffix.lower(), target.suffix.lower()} & WORKS or target in packs
        if is_work and os.path.isfile(target):
            raise BadInput(f"`{path}` looks like a pack or a policy; write the report elsewhere")
    if args.csv and args.html and os.path.realpath(args.csv) == os.path.realpath(args.html):
        raise BadInput(f"--csv and --html both name `{args.csv}`; give each a file of its own")
    if args.excel and not args.csv:
        raise BadInput("--excel changes how --csv is written; add --csv FILE")
    current = _find(args, library)
    current.plan.check()
    try:
        if args.replay:
            return _replay(current.plan, args, library)
        if not current.finished:
            _play(current, args)
    except ArenaError as error:
        warn(str(error))
        return 1
    status = _publish(report(current), args)
    if not current.finished:
        warn("interrupted; `s3tui arena --resume` finishes the run")
        return 130
    return status


def _find(args: Namespace, library: Library) -> Run:
    """A new run, or the stored one that is meant."""
    if not (args.resume or args.replay):
        return Run.of(_plan(args, library))
    wanted = "--replay" if args.replay else "--resume"
    plan = _plan(args, library) if args.policies else None
    if plan and args.replay and args.seed is not None:
        return Run.of(plan)
    given = [name for name in (*PLAN_FLAGS, "set", "sweep") if getattr(args, name) is not None]
    if given and not plan:
        name = given[0].replace("_", "-")
        raise BadInput(f"{wanted} cannot change --{name}; drop it, or repeat the whole command")
    found = find_run(warn, plan, args.seed is None, unfinished_first=not args.replay)
    if found is None:
        raise BadInput(f"no earlier run{' like this one' * bool(plan)} is stored; drop {wanted}")
    if not args.replay:
        names, (done, most) = " v ".join(e.name for e in found.plan.entrants), found.progress
        doing = "reporting again on" if found.finished else "resuming"
        warn(f"{doing} {names}, with {done:,} of {most:,} games played")
    return found


def _plan(args: Namespace, library: Library) -> Plan:
    if args.margin and not args.sprt:
        raise BadInput("--margin is for the sequential test; add --sprt")
    settings = [(key, [value]) for key, value in map(_setting, args.set or ())]
    settings += [(key, _values(values)) for key, values in map(_setting, args.sweep or ())]
    scenarios = [library.find(name) for name in args.scenario or ()]
    return Plan(
        entrants=entrants(args.policies),
        setups=setups(scenarios or [default_scenario(library)], settings, library),
        games=args.games or (SPRT_GAMES if args.sprt else GAMES),
        seed=fresh_seed() if args.seed is None else args.seed,
        fixed_seats=bool(args.fixed_seats),
        timeout=args.timeout or 10.0,
        sprt=(args.margin or SPRT_MARGIN) if args.sprt else None,
        balance=bool(args.balance),
    )


def _setting(typed: str) -> tuple[str, str]:
    key, equals, value = map(str.strip, typed.partition("="))
    if not (key and equals and value):
        raise BadInput(f"`{typed}` is not KEY=VALUE, such as rules.adrenaline=off")
    return key, value


def _values(typed: str) -> list[str]:
    values: list[str] = []
    for part in map(str.strip, typed.split(",")):
        low, dots, high = part.partition("..")
        try:
            span = range(int(low), int(high) + 1) if dots else None
        except ValueError:
            span = range(0)
        if not part or (span is not None and not 0 < span.stop - span.start <= 1000):
            raise BadInput(f"cannot sweep `{typed}`: give A,B,C or up to 1000 steps such as 6..10")
        values += map(str, span) if span else [part]
    return values


def _number(least: float, most: float) -> Callable[[str], float]:
    def read(typed: str) -> float:
        with suppress(ValueError):
            if least <= float(typed) <= most:
                return float(typed)
        raise ArgumentTypeError(f"`{typed}` is not a number from {least:g} to {most:g}")

    return read


def _play(current: Run, args: Namespace) -> None:
    if args.cluster:
        from s3tui.arena.cluster import cluster_backend

        place = cluster_backend(current.plan, args.cluster, args.jobs)
    else:
        place = local_backend(current.plan, args.jobs)
    with (
        place as backend,
        _interruptions() as interruptions,
        closing(play_and_keep(current, backend, warn)) as playing,
        closing(Progress(current)) as progress,
    ):
        for _ in playing:
            progress.show()
            if interruptions:
                break


@contextmanager
def _interruptions() -> Iterator[list[int]]:
    """Notes Ctrl-C for the run to act on, so that it never lands in the middle of a count."""
    caught: list[int] = []
    earlier = {}
    with suppress(ValueError):  # only the main thread hears signals
        for number in (signal.SIGINT, signal.SIGTERM):
            earlier[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        for number, action in earlier.items():
            signal.signal(number, action)


class Progress:
    """A bar on a terminal. A log gets a line now and then instead."""

    def __init__(self, current: Run) -> None:
        self.run = current
        self.live = sys.stderr.isatty()
        self.shown = monotonic()
        self.length = 0

    def show(self) -> None:
        if monotonic() - self.shown < (0.1 if self.live else 10):
            return
        self.shown = monotonic()
        done, most = self.run.progress
        line = f"{progress_bar(done, most, 24)} {done:,} of {most:,} games"
        if done and not self.run.plan.sprt:
            minutes, seconds = divmod(round(self.run.seconds * (most - done) / done), 60)
            line += f", {minutes}:{seconds:02} left"
        line = plain(line) if is_plain(sys.stderr) else line
        if self.live:
            line = line[: shutil.get_terminal_size().columns - 1].ljust(self.length)
            self.length = len(line)
        note(line, end="\r" if self.live else "\n")

    def close(self) -> None:
        if self.length:
            note(" " * self.length, end="\r")


def _publish(figures: Report, args: Namespace) -> int:
    status = 0
    outputs = (args.csv, csv_text, args.excel), (args.html, html_text, False)
    for path, render, marked in outputs:
        try:
            if path:
                write_atomically(path, render(figures).encode("utf-8-sig" if marked else "utf-8"))
        except Unwritable as error:
            warn(str(error))  # and still print what took so long to get
            status = 2
    if args.json:
        for forfeit in forfeits(figures):
            warn(forfeit)
        say_json(figures)
    else:
        say(text(figures, shutil.get_terminal_size().columns, is_plain(sys.stdout)))
    return status


def _replay(plan: Plan, args: Namespace, library: Library) -> int:
    from s3tui.arena.reopen import reopen

    path = reopen(plan, args.replay, library)
    if args.json:
        say_json({"replay": str(path)})
    else:
        say(str(path))
        warn("step through it with `s3tui replay FILE`")
    return 0
