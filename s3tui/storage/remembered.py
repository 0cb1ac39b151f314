"""What screens remember between runs, such as the last company chosen. The latest write stands."""

from sqlite3 import Connection
from typing import TypeVar

import msgspec

from s3tui.storage.database import reading, writing

T = TypeVar("T")


def recall(name: str, shape: type[T]) -> T | None:
    """Returns the value that was remembered under a name, or None if there is none."""
    with reading() as db:
        return _read(db, name, shape)


def remember(name: str, value: object) -> None:
    """Stores a value under a name, in a transaction of its own."""
    with writing() as db:
        put_remembered(db, name, value)


def add_remembered(name: str, item: str) -> None:
    """Adds an item to the list under a name, and keeps what other running copies have added."""
    with writing() as db:
        put_remembered(db, name, sorted({item, *(_read(db, name, list[str]) or ())}))


def put_remembered(db: Connection, name: str, value: object) -> None:
    """Stores a value under a name, in the caller's transaction."""
    db.execute("REPLACE INTO remembered VALUES (?, ?)", (name, msgspec.json.encode(value)))


def _read(db: Connection, name: str, shape: type[T]) -> T | None:
    """Returns the value under a name, or None, in the caller's transaction."""
    row = db.execute("SELECT value FROM remembered WHERE name = ?", (name,)).fetchone()
    return None if row is None else msgspec.json.decode(row[0], type=shape)
