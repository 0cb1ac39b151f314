"""Replays: a game's events and positions, in a file that needs no pack."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.text import printable
from s3tui.play.game import Game
from s3tui.play.seats import Seats
from s3tui.storage.files import read_sealed, seal, write_atomically
from s3tui.storage.records import Record, load_records
from s3tui.storage.stored_game import StoredGame, StoredGameEncoder, distrusting, restore

Narration = Mapping[str, Sequence[str]]


class ReplayFile(Struct):
    """A replay as it is stored."""

    heroes: str
    foes: str
    note: str
    narration: dict[str, tuple[str, ...]]
    game: StoredGame
    side: Side = "heroes"


@dataclass(frozen=True)
class Replay:
    """A game that can be watched again, with the names of those who played it."""

    game: Game
    """For its `history` and `outcome`. Its coins are not kept, so playing on takes new ones."""
    heroes: str
    """Who played that side."""
    foes: str
    note: str
    """Why the game stops short, if it does."""
    narration: dict[str, tuple[str, ...]]
    side: Side = "heroes"
    """The player's side, from which the replay is shown."""

    @property
    def seats(self) -> Seats:
        """The player's side, and who played the other."""
        return Seats(self.side, self.foes if self.side == "heroes" else self.heroes)


def replays_folder() -> Path:
    """Returns the folder in which the player's replays are kept."""
    return home() / "replays"


def find_replay(given: Path) -> Path:
    """The file that a player means: a path, a name in the replays folder, or `last`."""
    if os.path.exists(given):
        return given
    if str(given) == "last":
        records = load_records()
        if not records:
            raise BadInput("there is no `last` replay: no game has been finished yet")
        return replay_of(records[0])
    stored = replays_folder() / given
    return stored if os.path.exists(stored) else given


def replay_of(record: Record) -> Path:
    """Returns the path of a record's replay file."""
    return replays_folder() / Path(record.replay).name


def write_replay(
    game: Game,
    path: Path,
    *,
    heroes: str = "",
    foes: str = "",
    narration: Narration | None = None,
    note: str = "",
) -> None:
    """Writes the replay of a game that kept its history, over or not. Raises `Unwritable`."""
    if not game.history:
        raise ValueError("a game played on a shared graph has no history to replay")
    replay = Replay(game, heroes, foes, note, plain_narration(narration or {}))
    write_atomically(path, encode_replay(replay, StoredGameEncoder(game)))


def encode_replay(replay: Replay, encoder: StoredGameEncoder) -> bytes:
    """The bytes of a replay's file. The encoder is that of the replay's game."""
    body = ReplayFile(
        replay.heroes, replay.foes, replay.note, replay.narration, encoder.stored(), replay.side
    )
    return seal("replay", body)


def read_replay(path: Path) -> Replay:
    """Returns the replay in a file, with its game restored and its text made printable."""
    body = read_sealed(path, "replay", ReplayFile)
    with distrusting(f"`{path}`"):
        game = restore(body.game)
    heroes, foes, note = map(printable, (body.heroes, body.foes, body.note))
    return Replay(game, heroes, foes, note, plain_narration(body.narration), body.side)


def plain_narration(narration: Narration) -> dict[str, tuple[str, ...]]:
    """Returns the narration without any characters that a terminal would obey."""
    return {key: tuple(map(printable, lines)) for key, lines in narration.items()}
