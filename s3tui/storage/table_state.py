"""The Table screen's characters, and its last system and rolls.

Each change names a character by ID and is made to the stored table, so a copy of the game that
shows an older table can neither undo another's change nor hit the wrong character. A character
holds a copy of their sheet, so it outlives the pack or the hero that it came from.
"""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from s3tui.engine.entries import MOST_FIGHTERS, Entry
from s3tui.engine.errors import BadInput
from s3tui.engine.system import System, TableTrack
from s3tui.storage.database import reading, writing
from s3tui.storage.remembered import put_remembered

MOST_TALLY = 999
LAST_SYSTEM = "table system"
"""The name under which the system last shown is remembered."""


class TableCharacter(Struct, frozen=True):
    """A character whose tracks the Table screen keeps."""

    id: int
    name: str
    tallies: dict[str, int]
    """The value of each track, by ID. One that is missing is at its start."""
    sheet: bytes = b""
    """The character's pack entry as JSON. A blank character has none."""
    state: bytes = b""
    """Whatever else the system's rules keep from one roll to the next, as JSON."""

    def values(self, system: System) -> dict[str, int]:
        """Returns the value of each of the system's tracks.

        One never set has its starting value.
        """
        return {tally.id: self.tallies.get(tally.id, tally.start) for tally in system.tallies}


class Change(NamedTuple):
    """A character before and after a roll. Both must have the same tallies listed."""

    before: TableCharacter
    after: TableCharacter

    def reversed(self) -> "Change":
        """Returns the change that undoes this one."""
        return Change(self.after, self.before)


def _sheet_name(key: int) -> str:
    """The name under which the sheet of the character with this ID is remembered."""
    return f"table sheet {key}"


def _state_name(key: int) -> str:
    """The name under which the state of the character with this ID is remembered."""
    return f"table state {key}"


def last_roll(system: str) -> str:
    """The name under which a system's last typed arguments are remembered."""
    return f"table roll {system}"


def characters(system: str) -> list[TableCharacter]:
    """A system's characters, in the order that they were added."""
    with reading() as db:
        query = "SELECT id, name FROM characters WHERE system = ? ORDER BY id"
        kept = dict(db.execute("SELECT name, value FROM remembered WHERE name LIKE 'table %'"))
        found = {}
        for key, name in db.execute(query, (system,)):
            sheet, state = kept.get(_sheet_name(key), b""), kept.get(_state_name(key), b"")
            found[key] = TableCharacter(key, name, {}, sheet, state)
        for key, name, value in db.execute("SELECT character, name, value FROM tallies"):
            if key in found:
                found[key].tallies[name] = value
    return list(found.values())


def add_character(
    system: str,
    name: str,
    count: int = 1,
    sheet: Entry | None = None,
    tallies: Mapping[str, int] | None = None,
) -> list[str]:
    """Stores `count` new characters, and returns their names. Namesakes are numbered."""
    with writing() as db:
        query = "SELECT name FROM characters WHERE system = ?"
        taken = [held for (held,) in db.execute(query, (system,))]
        if count < 1 or len(taken) + count > MOST_FIGHTERS:
            raise BadInput(f"Add 1 or more, up to {MOST_FIGHTERS} characters at the table.")
        names = _numbered(name, count, taken)
        for numbered in names:
            key = put_character(db, system, numbered, tallies or {})
            if sheet:
                put_remembered(db, _sheet_name(key), sheet)
    return names


def _numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    """Names for `count` newcomers, numbered on from those who already have the name."""
    endings = [held.removeprefix(f"{name} ") for held in taken if held.startswith(f"{name} ")]
    numbers = [int(ending) for ending in endings if ending.isdecimal()]
    last = max(numbers, default=1 if name in taken else 0)
    if count == 1 and not last:
        return [name]
    return [f"{name} {last + number}" for number in range(1, count + 1)]


def put_character(db: Connection, system: str, name: str, tallies: Mapping[str, int]) -> int:
    """Inserts a character and its tallies within the caller's transaction. Returns its ID."""
    key = db.execute("INSERT INTO characters VALUES (NULL, ?, ?)", (system, name)).lastrowid
    db.executemany("INSERT INTO tallies VALUES (?, ?, ?)", [(key, *row) for row in tallies.items()])
    assert key is not None
    return key


def remove_character(*gone: TableCharacter) -> None:
    """Deletes characters and their sheets from the database."""
    with writing() as db:
        for character in gone:
            db.execute("DELETE FROM characters WHERE id = ?", (character.id,))
            names = (_sheet_name(character.id), _state_name(character.id))
            db.execute("DELETE FROM remembered WHERE name IN (?, ?)", names)


def apply_changes(changes: Sequence[Change]) -> None:
    """Stores all of the changes or none. Each track moves by as much as its change moved it."""
    with writing() as db:
        for before, after in changes:
            _require(db, before)
            for track, value in after.tallies.items():
                _move_tally(db, before, track, before.tallies[track], value - before.tallies[track])
            if after.state:
                put_remembered(db, _state_name(after.id), msgspec.Raw(after.state))
            else:
                db.execute("DELETE FROM remembered WHERE name = ?", (_state_name(after.id),))


def rename_character(character: TableCharacter, name: str) -> None:
    """Stores a character's new name. Raises if the character has been removed."""
    with writing() as db:
        _require(db, character)
        db.execute("UPDATE characters SET name = ? WHERE id = ?", (name, character.id))


def set_tally(character: TableCharacter, tally: TableTrack, value: int) -> None:
    """Stores the value of one of a character's tallies, in a transaction of its own."""
    with writing() as db:
        _put_tally(db, character, tally.id, value)


def move_tally(character: TableCharacter, tally: TableTrack, step: int) -> None:
    """Adds to the track's stored value, which another copy may have changed since it was shown."""
    with writing() as db:
        _move_tally(db, character, tally.id, tally.start, step)


def _move_tally(
    db: Connection, character: TableCharacter, track: str, start: int, step: int
) -> None:
    """Adds to a track within the caller's transaction. One that was never set is at `start`."""
    query = "SELECT value FROM tallies WHERE character = ? AND name = ?"
    (value,) = db.execute(query, (character.id, track)).fetchone() or (start,)
    _put_tally(db, character, track, max(-MOST_TALLY, min(value + step, MOST_TALLY)))


def _put_tally(db: Connection, character: TableCharacter, track: str, value: int) -> None:
    """Writes a tally within the caller's transaction. Raises if the character is gone."""
    _require(db, character)
    db.execute("REPLACE INTO tallies VALUES (?, ?, ?)", (character.id, track, value))


def _require(db: Connection, character: TableCharacter) -> None:
    """Raises `BadInput` if another running copy has removed the character."""
    if not db.execute("SELECT 1 FROM characters WHERE id = ?", (character.id,)).fetchone():
        raise BadInput(f"{character.name} was removed from the table.")
