"""The player's own mistakes, kept as puzzles.

Each is stored as a pack's puzzle is written, with its own copy of the scenario, so it outlives a
change to the pack that it came from.
"""

from collections.abc import Callable
from hashlib import sha256

import msgspec

from s3tui.packs.puzzle import Puzzle
from s3tui.packs.reading import read_value
from s3tui.storage.database import reading, writing
from s3tui.storage.files import Damaged, TooNew, compress, decoding, decompress
from s3tui.storage.stored_game import distrusting

MOST_MISTAKES = 20


def mistake_id(puzzle: Puzzle) -> str:
    """Returns an ID that is the same for every puzzle at the same position."""
    position = msgspec.json.encode((puzzle.scenario, puzzle.phase, puzzle.state))
    return sha256(position).hexdigest()[:16]


def keep_mistake(puzzle: Puzzle, cost: int) -> bool:
    """Stores a mistake that cost so many points. False if it is a repeat, or there is no room.

    Room is made by dropping one that has been solved or shown, and otherwise the cheapest.
    """
    key, data = mistake_id(puzzle), compress(msgspec.json.encode(puzzle))
    with writing() as db:
        added = db.execute(
            "INSERT OR IGNORE INTO mistakes VALUES (?, ?, NULL, ?)", (key, cost, data)
        )
        if not added.rowcount:
            return False
        db.execute(
            """DELETE FROM mistakes WHERE id NOT IN (
                SELECT id FROM mistakes ORDER BY solved IS NOT NULL, cost DESC, rowid DESC LIMIT ?
            )""",
            (MOST_MISTAKES,),
        )
        return db.execute("SELECT 1 FROM mistakes WHERE id = ?", (key,)).fetchone() is not None


def load_mistakes(warn: Callable[[str], object]) -> dict[str, Puzzle]:
    """Returns the mistakes by ID, the costliest first. `warn` is told of any that is unreadable."""
    with reading() as db:
        rows = db.execute("SELECT id, puzzle FROM mistakes ORDER BY cost DESC, rowid").fetchall()
    found = {}
    for key, data in rows:
        try:
            found[key] = _read(data)
        except TooNew as error:
            warn(str(error))
        except Damaged as error:
            remove_mistake(key)  # or it would be warned of for ever
            warn(f"{error}. It has been removed.")
    return found


def _read(data: bytes) -> Puzzle:
    """Rebuilds a stored mistake, checked as a pack's puzzle is. Raises `Damaged` or `TooNew`."""
    source = "One of your stored mistakes"
    with decoding(source):
        plain = msgspec.json.decode(decompress(data))
    with distrusting(source):
        puzzle: Puzzle = read_value(plain, Puzzle, plain["scenario"].get("system", "s3"))
    return puzzle


def mistake_results() -> dict[str, bool]:
    """Maps each settled mistake's ID to True if solved, or False if given up."""
    with reading() as db:
        rows = db.execute("SELECT id, solved FROM mistakes WHERE solved IS NOT NULL")
        return {key: bool(solved) for key, solved in rows}


def mistake_counts() -> tuple[int, int]:
    """Returns how many mistakes are kept, and how many of those are solved."""
    with reading() as db:
        kept, solved = db.execute("SELECT count(*), total(solved) FROM mistakes").fetchone()
    return kept, int(solved)


def settle_mistake(key: str, solved: bool) -> bool:
    """Notes a mistake's first result, and says whether it counts as solved."""
    with writing() as db:
        db.execute("UPDATE mistakes SET solved = ? WHERE id = ? AND solved IS NULL", (solved, key))
        row = db.execute("SELECT solved FROM mistakes WHERE id = ?", (key,)).fetchone()
    return solved if row is None else bool(row[0])  # another running copy may have removed it


def remove_mistake(key: str) -> None:
    """Deletes a mistake, if it is still there."""
    with writing() as db:
        db.execute("DELETE FROM mistakes WHERE id = ?", (key,))
