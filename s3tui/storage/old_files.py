"""Finding the files in which formats 1 and 2 kept what the database now holds."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from s3tui.engine.home import home
from s3tui.storage.files import folder_fault, list_folder, sweep

SINGLE_FILES = ("puzzles.json", "gauntlet.json", "table.json")


def prepare_home(warn: Callable[[str], object]) -> None:
    """Brings the data folder up to date. Each front end calls this before it reads anything."""
    sweep(home())
    for folder in ("saves", "records"):
        if os.path.isdir(home() / folder) and (fault := folder_fault(home() / folder)):
            warn(f"Your older {folder} were not brought over: {fault}.")
    if found := _old_files():
        from s3tui.storage.migration import migrate  # it loads the rules, which is slow

        migrate(found, warn)


def _old_files() -> list[Path]:
    """The files to import: records first, and then the saves from the oldest to the newest."""
    folder = home() / "saves"
    saves = {
        path.with_suffix(".json") for path in list_folder(folder) + list_folder(folder, "*.bak")
    }
    singles = [home() / name for name in SINGLE_FILES if os.path.isfile(home() / name)]
    return [*singles, *list_folder(home() / "records"), *sorted(saves, key=_last_written)]


def _last_written(save: Path) -> int:
    """Returns when a save, or else its backup, was modified, in nanoseconds, or 0."""
    for path in (save, save.with_suffix(".bak")):
        with suppress(OSError):
            return path.stat().st_mtime_ns
    return 0
