"""The puzzles that the player has solved or given up on, and the scores of their gauntlets."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.storage.database import reading, writing
from s3tui.storage.upgrades import read_part

BEST_SHOWN = 10


class GauntletScore(Struct, frozen=True):
    """How one gauntlet ended."""

    score: int
    wins: int
    heroes: tuple[str, ...]
    seed: str
    retired: bool


def puzzle_results() -> dict[str, bool]:
    """Maps each settled puzzle's `pack/id` to True if solved, or False if given up."""
    with reading() as db:
        return {key: bool(solved) for key, solved in db.execute("SELECT id, solved FROM puzzles")}


def settle_puzzle(key: str, solved: bool) -> bool:
    """Notes a puzzle as solved or as given up, and says whether it counts as solved.

    Only the first result counts, since after it the player knows the answer.
    """
    with writing() as db:
        return put_puzzle(db, key, solved)


def put_puzzle(db: Connection, key: str, solved: bool) -> bool:
    """Stores a puzzle's result unless it has one, and returns whether it counts as solved."""
    db.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?)", (key, solved))
    return bool(db.execute("SELECT solved FROM puzzles WHERE id = ?", (key,)).fetchone()[0])


def best_scores(warn: Callable[[str], object] = lambda _: None) -> list[GauntletScore]:
    """The best gauntlets, the highest first. `warn` is told if they cannot be read."""
    try:
        with reading() as db:
            rows = db.execute("SELECT score FROM gauntlets ORDER BY rowid").fetchall()
    except BadInput as error:
        warn(str(error))
        return []
    scores = [read_part("score", msgspec.json.decode(data), GauntletScore) for (data,) in rows]
    return sorted(scores, key=lambda entry: -entry.score)[:BEST_SHOWN]


def post_score(score: GauntletScore) -> None:
    """Keeps a gauntlet's score. Posting the same one again changes nothing."""
    with writing() as db:
        put_score(db, score)


def put_score(db: Connection, score: GauntletScore) -> None:
    """Adds a gauntlet score to the database, unless the same one is there already."""
    db.execute("INSERT OR IGNORE INTO gauntlets VALUES (?)", (msgspec.json.encode(score),))
