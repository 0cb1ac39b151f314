"""Runs on disk, so that one can be resumed, reported again, or have a game reopened."""

from collections.abc import Callable, Generator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import monotonic

import msgspec
from msgspec.structs import replace

from s3tui.arena.plan import Plan
from s3tui.arena.run import ArenaRun, Backend
from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.storage.files import (
    Damaged,
    Unwritable,
    list_folder,
    read_sealed,
    seal,
    set_aside,
    write_atomically,
)

KIND = "arena run"
SAVE_SECONDS = 5.0
MOST_KEPT = 20
"""How many finished runs are kept on disk, and also how many unfinished ones."""

Warn = Callable[[str], None]


def play_and_keep(run: ArenaRun, backend: Backend, warn: Warn) -> Generator[None, None, None]:
    """Plays as `Run.play` does, saving the run now and then, and again however it ends."""
    saved, writable = monotonic(), True

    def keep() -> bool:
        """Saves the run if it has any games, and returns False if that fails."""
        try:
            if run.progress[0]:
                save_run(run)
        except Unwritable as error:
            if writable:
                warn(f"{error}; this run cannot be resumed")
            return False
        return True

    try:
        for _ in run.play(backend):
            if monotonic() - saved > SAVE_SECONDS:
                writable, saved = keep(), monotonic()
            yield
    finally:
        keep()


def save_run(run: ArenaRun) -> None:
    """Writes a run to a file named for its plan, and deletes the oldest stored runs."""
    states = ("finished", "unfinished") if run.finished else ("unfinished", "finished")
    write_atomically(_path(run.plan, states[0]), seal(KIND, run))
    for path in [_path(run.plan, states[1]), *_newest(states[0])[MOST_KEPT:]]:
        with suppress(OSError):
            path.unlink()


def read_run(path: Path) -> ArenaRun:
    """Returns the run in a file. Raises `Damaged` if its totals do not match its plan."""
    run = read_sealed(path, KIND, ArenaRun)
    if len(run.tallies) != len(run.plan.pairings()):
        raise Damaged(f"`{path}` is damaged: its totals do not match its plan")
    return run


def find_run(
    warn: Warn, like: Plan | None = None, any_seed: bool = False, unfinished_first: bool = False
) -> ArenaRun | None:
    """The latest stored run, or the latest whose plan is `like` this one, if any.

    With `any_seed` the plans may differ in their seeds. Damaged files are set aside with a warning.
    """
    paths = _newest("unfinished") + _newest("finished") if unfinished_first else _newest("*")
    for path in paths:
        try:
            run = read_run(path)
        except Damaged as error:
            warn(f"{error}. {set_aside(path)}")
        except BadInput as error:
            warn(str(error))
        else:
            if like and any_seed:
                like = replace(like, seed=run.plan.seed)
            if like is None or run.plan == like:
                if not run.finished:
                    # A plan that has gained a field has a new hash, and saving must replace this.
                    with suppress(OSError):
                        path.replace(_path(run.plan, "unfinished"))
                return run
    return None


def _path(plan: Plan, state: str) -> Path:
    """Returns the file for a plan's run in a state, which is "finished" or "unfinished"."""
    name = blake2b(msgspec.json.encode(plan), digest_size=8).hexdigest()
    return _folder() / f"{name}.{state}.json"


def _folder() -> Path:
    """Returns the folder in which arena runs are stored."""
    return home() / "arena"


def _newest(state: str) -> list[Path]:
    """The files of the runs in a state ("finished", "unfinished" or "*"), newest first."""
    dated = []
    for path in list_folder(_folder(), f"*.{state}.json"):
        with suppress(OSError):  # another run may be tidying too
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
