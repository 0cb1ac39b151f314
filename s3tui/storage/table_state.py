"""The Table screen's characters, and its last system and rolls.

Each change names a character by ID and is made to the stored table, so a copy of the game that
shows an older table can neither undo another's change nor hit the wrong character.
"""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.system import System, TableTrack
from s3tui.storage.database import reading, writing

MOST_TALLY = 999
LAST_SYSTEM = "table system"
"""The name under which the system last shown is remembered."""


class TableCharacter(Struct, frozen=True):
    """A character whose tracks the Table screen keeps."""

    id: int
    name: str
    tallies: dict[str, int]
    """The value of each track, by ID. One that is missing is at its start."""

    def values(self, system: System) -> dict[str, int]:
        """Returns the value of each of the system's tracks.

        One never set has its starting value.
        """
        return {tally.id: self.tallies.get(tally.id, tally.start) for tally in system.tallies}


def last_roll(system: str) -> str:
    """The name under which a system's last typed arguments are remembered."""
    return f"table roll {system}"


def characters(system: str) -> list[TableCharacter]:
    """A system's characters, in the order that they were added."""
    with reading() as db:
        query = "SELECT id, name FROM characters WHERE system = ? ORDER BY id"
        found = {key: TableCharacter(key, name, {}) for key, name in db.execute(query, (system,))}
        for key, name, value in db.execute("SELECT character, name, value FROM tallies"):
            if key in found:
                found[key].tallies[name] = value
    return list(found.values())


def add_character(system: str, name: str) -> None:
    """Stores a new character with no tallies, in a transaction of its own."""
    with writing() as db:
        put_character(db, system, name, {})


def put_character(db: Connection, system: str, name: str, tallies: Mapping[str, int]) -> None:
    """Inserts a character and its tallies within the caller's transaction."""
    key = db.execute("INSERT INTO characters VALUES (NULL, ?, ?)", (system, name)).lastrowid
    db.executemany("INSERT INTO tallies VALUES (?, ?, ?)", [(key, *row) for row in tallies.items()])


def remove_character(character: TableCharacter) -> None:
    """Deletes a character from the database."""
    with writing() as db:
        db.execute("DELETE FROM characters WHERE id = ?", (character.id,))


def rename_character(character: TableCharacter, name: str) -> None:
    """Stores a character's new name. Raises if the character has been removed."""
    with writing() as db:
        _require(db, character)
        db.execute("UPDATE characters SET name = ? WHERE id = ?", (name, character.id))


def set_tally(character: TableCharacter, tally: TableTrack, value: int) -> None:
    """Stores the value of one of a character's tallies, in a transaction of its own."""
    with writing() as db:
        _put_tally(db, character, tally, value)


def move_tally(character: TableCharacter, tally: TableTrack, step: int) -> None:
    """Adds to the track's stored value, which another copy may have changed since it was shown."""
    with writing() as db:
        query = "SELECT value FROM tallies WHERE character = ? AND name = ?"
        (value,) = db.execute(query, (character.id, tally.id)).fetchone() or (tally.start,)
        _put_tally(db, character, tally, max(-MOST_TALLY, min(value + step, MOST_TALLY)))


def _put_tally(db: Connection, character: TableCharacter, tally: TableTrack, value: int) -> None:
    """Writes a tally within the caller's transaction. Raises if the character is gone."""
    _require(db, character)
    db.execute("REPLACE INTO tallies VALUES (?, ?, ?)", (character.id, tally.id, value))


def _require(db: Connection, character: TableCharacter) -> None:
    """Raises `BadInput` if another running copy has removed the character."""
    if not db.execute("SELECT 1 FROM characters WHERE id = ?", (character.id,)).fetchone():
        raise BadInput(f"{character.name} was removed from the table in another running copy.")
