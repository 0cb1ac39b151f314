"""Locks between running copies of the game. The system frees one when its process dies."""

import sqlite3
from pathlib import Path

from s3tui.storage.files import Unwritable, cause


class Locked(Unwritable):
    """Another running copy holds the lock."""


class FileLock:
    """An exclusive lock on an empty file. SQLite takes it, since its locks work on any platform.

    Raises `Locked` if it is not free within `wait` seconds, and `Unwritable` if it cannot be made.
    """

    def __init__(self, path: Path, wait: float = 10) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=wait, isolation_level=None)
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except OSError as error:
            raise Unwritable(f"cannot write `{path}`: {cause(error)}") from error
        except sqlite3.Error as error:
            failure = Locked if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else Unwritable
            raise failure(f"cannot lock `{path}`: {error}") from error

    def release(self) -> None:
        """Frees the lock, so that another copy of the game can take it."""
        self._db.close()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self.release()
