"""The player's SQLite database. Every change to it is one transaction.

It uses a write-ahead log, so that a decision costs one small append and one flush to the disk. The
log lasts as long as a connection is open, so the process keeps one, and closes it on exit.
"""

import atexit
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.storage.files import (
    Damaged,
    Inaccessible,
    Unwritable,
    cause,
    check_format,
    folder_fault,
)
from s3tui.storage.locks import FileLock

DATABASE_FORMAT = 6
"""Raise it in a release that adds stored names, so that older releases leave the file alone."""
BUSY_SECONDS = 10
"""How long a transaction waits for that of another running copy."""

_TABLES = (
    # `revision` rises with each write to any save. It orders the saves, whatever the clock says,
    # and tells a running copy whether another has written the save since it did.
    """saves (
        id TEXT PRIMARY KEY, revision INTEGER NOT NULL, name TEXT NOT NULL,
        label BLOB NOT NULL, head BLOB NOT NULL
    )""",
    """steps (
        save TEXT NOT NULL REFERENCES saves ON DELETE CASCADE, first INTEGER NOT NULL,
        data BLOB NOT NULL, UNIQUE (save, first)
    )""",
    "contents (digest BLOB PRIMARY KEY, data BLOB NOT NULL)",
    """parts (
        save TEXT REFERENCES saves ON DELETE CASCADE, name TEXT, digest BLOB NOT NULL,
        PRIMARY KEY (save, name)
    ) WITHOUT ROWID""",
    "records (id TEXT PRIMARY KEY, record BLOB NOT NULL, journal BLOB)",
    """attempts (
        scenario TEXT, seed TEXT, count INTEGER NOT NULL, PRIMARY KEY (scenario, seed)
    ) WITHOUT ROWID""",
    "puzzles (id TEXT PRIMARY KEY, solved INTEGER NOT NULL) WITHOUT ROWID",
    "gauntlets (score BLOB NOT NULL UNIQUE)",
    # AUTOINCREMENT never gives a removed character's ID to a new one.
    """characters (
        id INTEGER PRIMARY KEY AUTOINCREMENT, system TEXT NOT NULL, name TEXT NOT NULL
    )""",
    """tallies (
        character INTEGER REFERENCES characters ON DELETE CASCADE, name TEXT,
        value INTEGER NOT NULL, PRIMARY KEY (character, name)
    ) WITHOUT ROWID""",
    "remembered (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    "imported (digest BLOB PRIMARY KEY) WITHOUT ROWID",
)
_LATER_TABLES = {
    # `solved` is NULL until the player has solved the mistake or given it up.
    4: (
        """mistakes (
            id TEXT PRIMARY KEY, cost INTEGER NOT NULL, solved INTEGER, puzzle BLOB NOT NULL
        )""",
    ),
}
"""The tables that each later format added to `_TABLES`, which are those of format 3."""


def database_path() -> Path:
    """Returns the path of the database in the player's data folder."""
    return home() / "s3tui.db"


class _Connector:
    """Holds the process's connection, and opens it anew if the file is moved or replaced."""

    def __init__(self) -> None:
        self.in_use = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._file: tuple[Path, int] | None = None

    def connection(self, path: Path) -> sqlite3.Connection:
        """Returns the open connection, reopening it if `path` is now another file."""
        if self._db is None or self._file != _identity(path):
            self.close()
            self._db = _open(path)
            self._file = _identity(path)
        return self._db

    def close(self) -> None:
        """Closes the connection, if one is open."""
        if self._db:
            self._db.close()
        self._db = None


_CONNECTOR = _Connector()
atexit.register(_CONNECTOR.close)


@contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    """Opens a transaction that sees one state of the database. A missing database is empty.

    Raises `Inaccessible`, `Damaged` or `TooNew`.
    """
    path = database_path()
    if fault := folder_fault(path.parent):
        raise Inaccessible(fault)
    with _CONNECTOR.in_use, _explained(Inaccessible, "read"):
        if not os.path.exists(path):
            with closing(sqlite3.connect(":memory:")) as db:
                _create_tables(db)
                yield db
            return
        try:
            db = _CONNECTOR.connection(path)
        except sqlite3.OperationalError:
            if os.path.exists(f"{path}-wal") and os.path.getsize(f"{path}-wal"):
                raise
            # A full or read-only disk has no room for a log, but its saves can still be opened.
            frozen = f"{path.absolute().as_uri()}?immutable=1"
            with closing(sqlite3.connect(frozen, uri=True)) as db:
                db.execute("PRAGMA temp_store = MEMORY")
                _add_later_tables(db, _format_of(db), temporary=True)
                with _transaction(db, "DEFERRED"):
                    yield db
            return
        with _transaction(db, "DEFERRED"):
            yield db


@contextmanager
def writing() -> Iterator[sqlite3.Connection]:
    """Opens a transaction that excludes all other writers, and commits it unless the block raises.

    Raises `Unwritable`, `Damaged` or `TooNew`.
    """
    path = database_path()
    with _CONNECTOR.in_use, _explained(Unwritable, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        db = _CONNECTOR.connection(path)
        with _transaction(db, "IMMEDIATE"):
            yield db


def compact() -> None:
    """Folds the log into the database, to give back the room that a finished game took."""
    with _CONNECTOR.in_use, suppress(sqlite3.Error, BadInput):  # nothing is lost if it fails
        _CONNECTOR.connection(database_path()).execute("PRAGMA wal_checkpoint(TRUNCATE)")


def disconnect() -> None:
    """Closes the database, so that its folder can be deleted. The next use opens it again."""
    with _CONNECTOR.in_use:
        _CONNECTOR.close()


@contextmanager
def _transaction(db: sqlite3.Connection, kind: str) -> Iterator[None]:
    """Runs the block in a transaction of this SQLite kind, after checking the format."""
    db.execute(f"BEGIN {kind}")
    with db:  # commits, or rolls back
        _format_of(db)  # a newer release may have upgraded the file since it was opened
        yield


def _identity(path: Path) -> tuple[Path, int] | None:
    """Returns a file's path and inode, which change if it is replaced. None if it is missing."""
    return (path.absolute(), path.stat().st_ino) if os.path.exists(path) else None


def _open(path: Path) -> sqlite3.Connection:
    """Connects to the database, and creates whatever tables it lacks."""
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")
    if not _format_of(db):
        # SQLite does not wait for another copy that is changing the journal mode.
        with FileLock(home() / ".lock"):
            db.execute("PRAGMA page_size = 1024")  # a decision rewrites a few whole pages
            db.execute("PRAGMA auto_vacuum = FULL")
            db.execute("PRAGMA journal_mode = WAL")
            with _transaction(db, "IMMEDIATE"):
                if not _format_of(db):
                    _create_tables(db)
    if _format_of(db) < DATABASE_FORMAT:
        with _transaction(db, "IMMEDIATE"):
            _add_later_tables(db, _format_of(db))
    return db


def _format_of(db: sqlite3.Connection) -> int:
    """Returns the database's format, or 0 if it is not set up. Raises `TooNew` for a later one."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version:
        check_format(database_path(), version, DATABASE_FORMAT)
    return int(version)


def _create_tables(db: sqlite3.Connection) -> None:
    """Creates every table in a new database, and stamps it with the format's number."""
    for table in _TABLES:
        db.execute(f"CREATE TABLE {table}")
    _add_later_tables(db, 0)


def _add_later_tables(db: sqlite3.Connection, present: int, temporary: bool = False) -> None:
    """Brings a database of the format `present` up to date. With `temporary`, only in memory."""
    for number, tables in _LATER_TABLES.items():
        for table in tables if number > present else ():
            db.execute(f"CREATE {'TEMP ' if temporary else ''}TABLE {table}")
    if not temporary:
        db.execute(f"PRAGMA user_version = {DATABASE_FORMAT}")


@contextmanager
def _explained(failure: type[Inaccessible | Unwritable], verb: str) -> Iterator[None]:
    """Turns SQLite's and the system's errors into ours, which name the file."""
    path = database_path()
    try:
        yield
    except Unwritable:
        raise
    except OSError as error:
        raise failure(f"cannot {verb} `{path}`: {cause(error)}") from error
    except sqlite3.OperationalError as error:
        raise failure(f"cannot {verb} `{path}`: {error}") from error
    except sqlite3.DatabaseError as error:
        fix = "restore a backup of it, or move it away to start afresh"
        raise Damaged(f"`{path}` is damaged ({error}); {fix}") from error
