"""How a save is laid out in the database, so that a decision writes little.

- `saves` has its label and its head, which is all that is small and changes often.
- `steps` has its history. New steps are appended, and each full block is packed into one row.
- `parts` names its large values, such as its scenarios. Each is stored once in `contents`,
  however many saves use it.
"""

import zlib
from hashlib import blake2b
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.engine.routines import Asking, Order
from s3tui.storage.credit import Credit
from s3tui.storage.files import compress, decompress
from s3tui.storage.slots import Label, drop_unused_contents
from s3tui.storage.stored_game import StoredGame
from s3tui.storage.upgrades import read_part

STEPS_IN_BLOCK = 128
_POSITION_BYTES = 4
"""A random stream's last bytes are its position. The rest changes only every 624 draws."""


class Stream(Struct, omit_defaults=True):
    """The state of a `random.Random`."""

    words: bytes
    gauss: float | None = None


class Save(Struct):
    """All that is stored of a game in progress. `SavedGame` explains the fields."""

    label: Label
    opponent: str
    delegated: list[str]
    extra: dict[str, Any]
    finished: bool
    streams: dict[str, Stream]
    narration: dict[str, tuple[str, ...]]
    game: StoredGame
    orders: dict[str, dict[Order, Asking]] = {}
    practice: bool = False
    practice_from: int = 1
    lent: list[str] = []
    credit: Credit = msgspec.field(default_factory=Credit)
    side: Side = "heroes"


class Written(NamedTuple):
    """What the database holds of a save, so that the next write can add only what is new."""

    revision: int
    parts: dict[str, bytes]
    steps: list[Raw]


NOTHING_WRITTEN = Written(0, {}, [])


def write_save(db: Connection, key: str, save: Save, before: Written = NOTHING_WRITTEN) -> Written:
    """Stores a save under an ID. `before` must be what the database holds under that ID."""
    (revision,) = db.execute("SELECT coalesce(max(revision), 0) + 1 FROM saves").fetchone()
    head, parts = _split(save)
    label, packed = msgspec.json.encode(save.label), zlib.compress(msgspec.json.encode(head))
    db.execute(
        "INSERT INTO saves VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
        "SET revision = excluded.revision, label = excluded.label, head = excluded.head",
        (key, revision, save.label.name, label, packed),
    )
    _write_parts(db, key, parts, before.parts)
    _write_steps(db, key, save.game.history, before.steps)
    return Written(revision, parts, list(save.game.history))


def read_save(db: Connection, key: str) -> tuple[Save, Written] | None:
    """The save with this ID, if there is one. Call it while `decoding`."""
    row = db.execute("SELECT revision, head FROM saves WHERE id = ?", (key,)).fetchone()
    if row is None:
        return None
    head = read_part("save", msgspec.json.decode(zlib.decompress(row[1])), Save)
    query = "SELECT name, data FROM parts JOIN contents USING (digest) WHERE save = ?"
    parts = {name: decompress(data) for name, data in db.execute(query, (key,))}
    steps: list[Raw] = []
    for (data,) in db.execute("SELECT data FROM steps WHERE save = ? ORDER BY first", (key,)):
        steps += msgspec.json.decode(zlib.decompress(data), type=list[Raw])
    return _joined(head, parts, steps), Written(row[0], parts, steps)


def _split(save: Save) -> tuple[Save, dict[str, bytes]]:
    """The save without its history and its large values, and those values by name."""
    parts = {
        "narration": msgspec.json.encode(save.narration),
        "extra": msgspec.json.encode(save.extra),
    }
    for number, scenario in enumerate(save.game.scenarios):
        parts[f"scenario {number}"] = bytes(scenario)
    streams = {}
    for name, stream in save.streams.items():
        parts[f"stream {name}"] = stream.words[:-_POSITION_BYTES]
        streams[name] = replace(stream, words=stream.words[-_POSITION_BYTES:])
    game = replace(save.game, scenarios=[], history=[])
    return replace(save, narration={}, extra={}, streams=streams, game=game), parts


def _joined(head: Save, parts: dict[str, bytes], steps: list[Raw]) -> Save:
    """The save that `_split` took apart."""
    count = sum(name.startswith("scenario ") for name in parts)
    scenarios = [Raw(parts[f"scenario {number}"]) for number in range(count)]
    return replace(
        head,
        narration=msgspec.json.decode(parts["narration"], type=dict[str, tuple[str, ...]]),
        extra=msgspec.json.decode(parts["extra"]),
        streams={
            name: replace(stream, words=parts[f"stream {name}"] + stream.words)
            for name, stream in head.streams.items()
        },
        game=replace(head.game, scenarios=scenarios, history=steps),
    )


def _write_parts(db: Connection, key: str, parts: dict[str, bytes], old: dict[str, bytes]) -> None:
    """Writes the parts of a save that differ from `old`, storing equal contents once."""
    if parts == old:
        return
    for name in old.keys() - parts.keys():
        db.execute("DELETE FROM parts WHERE save = ? AND name = ?", (key, name))
    for name, data in parts.items():
        if data == old.get(name):
            continue
        digest = blake2b(data, digest_size=16).digest()
        if not db.execute("SELECT 1 FROM contents WHERE digest = ?", (digest,)).fetchone():
            db.execute("INSERT INTO contents VALUES (?, ?)", (digest, compress(data)))
        db.execute("REPLACE INTO parts VALUES (?, ?, ?)", (key, name, digest))
    if old:
        drop_unused_contents(db)


def _write_steps(db: Connection, key: str, steps: list[Raw], old: list[Raw]) -> None:
    """Writes a save's steps in blocks, rewriting them all only if `old` is not their start."""
    first = len(old) if steps[: len(old)] == old else 0
    if len(steps) // STEPS_IN_BLOCK > first // STEPS_IN_BLOCK:
        first -= first % STEPS_IN_BLOCK  # the block is full, so its rows become one
    db.execute("DELETE FROM steps WHERE save = ? AND first >= ?", (key, first))
    for start in range(first, len(steps), STEPS_IN_BLOCK):
        data = zlib.compress(msgspec.json.encode(steps[start : start + STEPS_IN_BLOCK]))
        db.execute("INSERT INTO steps VALUES (?, ?, ?)", (key, start, data))
