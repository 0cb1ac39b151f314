"""Importing the files of formats 1 and 2 into the database.

Each file is imported in one transaction, which also notes its digest, and only then moves to the
`old-files` folder. So a kill at any moment neither loses a file nor imports it twice.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.storage.credit import Credit
from s3tui.storage.database import writing
from s3tui.storage.files import (
    Damaged,
    decoding,
    read_bytes,
    read_sealed,
    read_stored,
    set_aside,
    unused_path,
)
from s3tui.storage.journals import journal_of
from s3tui.storage.progress import GauntletScore, put_puzzle, put_score
from s3tui.storage.records import Record, count_attempt, put_record
from s3tui.storage.remembered import put_remembered
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.save_rows import Save, write_save
from s3tui.storage.saves import new_save_id
from s3tui.storage.slots import save_named
from s3tui.storage.table_state import LAST_SYSTEM, MOST_TALLY, last_roll, put_character

Warn = Callable[[str], object]
Insert = Callable[[Connection], object]
"""Puts what was read from one file into the database."""


class SolvedFile(Struct):
    """The old file of solved puzzles."""

    solved: list[str] = []


class ScoresFile(Struct):
    """The old file of gauntlet scores."""

    best: list[GauntletScore] = []


class _Character(Struct):
    name: str
    tallies: dict[str, Annotated[int, Meta(ge=-MOST_TALLY, le=MOST_TALLY)]] = {}


class _Party(Struct):
    roll: list[str] = []
    seats: list[_Character] = []


class TableFile(Struct):
    """The old file of the Table screen's state."""

    system: str = "s3"
    parties: dict[str, _Party] = {}


class _ScenarioHead(Struct):
    id: str
    kind: str
    pack: str = ""


def migrate(paths: Iterable[Path], warn: Warn) -> None:
    """Imports each file. `warn` is told of any that cannot be, and none of those is deleted."""
    for path in paths:
        # A save's `.bak` is the save before it, and is used only if the save is lost or damaged.
        versions = [path, path.with_suffix(".bak")] if path.parent.name == "saves" else [path]
        for version in filter(os.path.isfile, versions):
            try:
                digest = blake2b(version.name.encode() + read_bytes(version), digest_size=12)
                insert = _read(version, warn)
            except Damaged as error:
                warn(f"{error}. {set_aside(version)}")
                continue
            except BadInput as error:
                if os.path.exists(version):  # or else another running copy has just imported it
                    warn(f"{error}. It was left as it is.")
                break
            try:
                _insert_once(digest.digest(), insert)
            except BadInput as error:
                warn(f"Your older saves and records are safe, but were not brought over: {error}.")
                return
            _put_away(versions)
            break
    for folder in ("saves", "records"):
        with suppress(OSError):  # it stays if anything is left in it
            (home() / folder).rmdir()


def _insert_once(digest: bytes, insert: Insert) -> None:
    """Runs `insert` in a transaction, unless a file with this digest was imported before."""
    with writing() as db:
        if db.execute("INSERT OR IGNORE INTO imported VALUES (?)", (digest,)).rowcount:
            insert(db)


def _put_away(versions: list[Path]) -> None:
    """Moves imported files out of the way. If that fails, their digests keep them from counting."""
    with suppress(OSError):
        # The backup goes first, or a kill in between would leave it to be imported as a save.
        for path in filter(os.path.isfile, reversed(versions)):
            target = home() / "old-files" / path.relative_to(home())
            target.parent.mkdir(parents=True, exist_ok=True)
            path.rename(unused_path(target))


def _read(path: Path, warn: Warn) -> Insert:
    """Reads an old file of any kind, and returns a function that puts it in the database."""
    if path == home() / "puzzles.json":
        return partial(_insert_puzzles, read_stored(path, "puzzles", SolvedFile))
    if path == home() / "gauntlet.json":
        return partial(_insert_scores, read_stored(path, "scores", ScoresFile))
    if path == home() / "table.json":
        return partial(_insert_table, read_stored(path, "table", TableFile))
    return _read_save(path) if path.parent.name == "saves" else _read_record(path, warn)


def _insert_puzzles(file: SolvedFile, db: Connection) -> None:
    """Marks each puzzle in an old file as solved in the database."""
    for key in file.solved:
        put_puzzle(db, key, solved=True)


def _insert_scores(file: ScoresFile, db: Connection) -> None:
    """Adds the gauntlet scores in an old file to the database."""
    for score in file.best:
        put_score(db, score)


def _insert_table(file: TableFile, db: Connection) -> None:
    """Adds an old Table file's last system, last rolls and characters to the database."""
    put_remembered(db, LAST_SYSTEM, file.system)
    for system, party in file.parties.items():
        put_remembered(db, last_roll(system), party.roll)
        for character in party.seats:
            put_character(db, system, character.name, character.tallies)


def _read_record(path: Path, warn: Warn) -> Insert:
    """Reads an old record, and returns a function that inserts it with any journal."""
    record, journal = read_stored(path, "record", Record), None
    if record.kind == "campaign" and os.path.isfile(replay_of(record)):
        try:
            journal = journal_of(read_replay(replay_of(record)))
        except BadInput as error:
            warn(f"A past run is kept without its journal: {error}.")

    def insert(db: Connection) -> None:
        count_attempt(db, record.scenario, record.seed)
        put_record(db, new_save_id(), record, journal)

    return insert


def _read_save(path: Path) -> Insert:
    """Reads a save without running any rules. Its game is checked when it is opened."""
    save = read_sealed(path, "save", Save)
    with decoding(f"`{path}`"):
        scenario = msgspec.json.decode(save.game.scenarios[0], type=_ScenarioHead)
    label = replace(
        save.label,
        scenario=f"{scenario.pack}/{scenario.id}",
        seed="" if save.practice else save.game.seed,
        lengthy=bool(save.extra) or scenario.kind in ("adventure", "campaign"),
    )
    faced = [save.opponent] if save.game.decisions else []
    # Who made its choices was not stored, so they count as the player's.
    credit = Credit(faced, own_choices=save.game.decisions, attempt=1)

    def insert(db: Connection) -> None:
        if not (label.name or save.practice or save.finished):
            count_attempt(db, label.scenario, label.seed)
        named = replace(label, name=_free_name(db, label.name))
        write_save(db, new_save_id(), replace(save, label=named, credit=credit))

    return insert


def _free_name(db: Connection, name: str) -> str:
    """The name, with a number after it if the database already has a save of that name."""
    if not name or not save_named(db, name):
        return name
    return next(f"{name} ({n})" for n in count(2) if not save_named(db, f"{name} ({n})"))
