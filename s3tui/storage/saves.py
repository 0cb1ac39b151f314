"""A game in progress, and how it is saved, reopened and put on record."""

import secrets
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.routines import Asking, Order
from s3tui.play.game import Game
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.storage.files import (
    Damaged,
    Unwritable,
    folder_fault,
    read_sealed,
    seal,
    set_aside,
    sweep,
    write_atomically,
)
from s3tui.storage.records import Record, write_record
from s3tui.storage.replays import plain_narration, replays_folder, write_replay
from s3tui.storage.slots import (
    Label,
    Slot,
    auto_slot,
    autosaves,
    named_slot,
    saves_folder,
    slug,
    tidy_name,
)
from s3tui.storage.stored_game import GameEncoder, StoredGame, distrusting, restore

_TWISTER = struct.Struct("<625I")
_HEAD = 120
"""So many bytes of a save include its checksum, and so tell it from any other."""


class _Stream(Struct, omit_defaults=True):
    words: bytes
    gauss: float | None = None


class SaveFile(Struct):
    label: Label
    opponent: str
    delegated: list[str]
    extra: dict[str, Any]
    finished: bool
    streams: dict[str, _Stream]
    narration: dict[str, tuple[str, ...]]
    game: StoredGame
    orders: dict[str, dict[Order, Asking]] = {}
    practice: bool = False


@dataclass(eq=False)
class SavedGame:
    """A game, and all else that the app needs to take it up again."""

    game: Game
    opponent: str = DEFAULT_POLICY
    delegated: set[str] = field(default_factory=set)
    """The names of the heroes handed to a policy."""
    narration: dict[str, tuple[str, ...]] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)
    """JSON kept by a mode that spans several games. Such a mode calls `discard` itself."""
    orders: dict[str, dict[Order, Asking]] = field(default_factory=dict)
    """The standing orders that differ from the settings, by the hero's name."""
    practice: bool = field(default=False, kw_only=True)
    """It was taken over part of the way through, so it leaves a replay and no record."""
    notice: str | None = field(default=None, init=False)
    """What went wrong in loading, for the player to see."""
    replay: Path | None = field(default=None, init=False)
    """Where `finish` wrote it."""
    unsaved: str = field(default="", init=False)
    """Why the last autosave failed, in a few words."""
    finished: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._key = secrets.token_hex(6)
        self._encoder = GameEncoder(self.game)
        self._head: bytes | None = None

    def autosave(self) -> str | None:
        """Gives a warning to show if anything is amiss. The next call tries again in full."""
        if self.finished and not self.extra:
            return None
        warning = self._part_ways()
        slot, data = auto_slot(self._key), self._encode("")
        try:
            write_atomically(slot.path, data, slot.backup)
        except Unwritable as error:
            self.unsaved = str(error).rpartition("`: ")[2]
            return f"Not saved: {error}. The last save is unharmed, and each decision tries again."
        self._head, self.unsaved = data[:_HEAD], ""
        return warning

    def save_as(self, name: str) -> None:
        """Replaces any save of the same name. Raises `BadInput` if it cannot be done."""
        name = tidy_name(name)
        slot = named_slot(name)
        try:
            slot.label()
        except Damaged:
            set_aside(slot.files()[0])
        except BadInput:
            if slot.files():
                raise
        write_atomically(slot.path, self._encode(name), slot.backup)

    def finish(self, ally: str = "a policy") -> str | None:
        """Writes the replay and the record of an ended game, once. Gives a warning, or None."""
        game, outcome = self.game, self.game.outcome
        if outcome is None or self.finished:
            return None
        warning = self._part_ways()
        scenario = game.scenario
        # The same game ended twice, as after a kill, is one record. A mode's games share a key.
        key = f"{self._key}-{game.seed:x}"
        path = replays_folder() / f"{slug(scenario.name)}-{key}.json"
        heroes = tuple(game.position.activity.roster(game.position.state))
        watched = self.delegated.issuperset(heroes)
        record = Record(
            when=datetime.now(UTC),
            scenario=f"{scenario.pack}/{scenario.id}",
            name=scenario.name,
            kind=scenario.kind,
            heroes=heroes,
            opponent=self.opponent,
            seed=str(game.seed),
            score=outcome.score,
            ending=outcome.ending,
            epilogue=game.position.activity.epilogue(outcome),
            rounds=outcome.rounds,
            replay=path.name,
            watched=watched,
            rank=getattr(scenario, "rank", 0),
        )
        try:
            write_replay(
                game,
                path,
                heroes=ally if watched else "player",
                foes=self.opponent,
                narration=self.narration,
            )
            self.replay = path
            if not self.practice:
                write_record(key, record)
        except Unwritable as error:
            return f"The result was not recorded: {error}. Continue will offer the game again."
        self.finished = True
        return (self.autosave() if self.extra else self.discard()) or warning

    def discard(self) -> str | None:
        """Clears the autosave. Gives a warning, or None."""
        self._part_ways()
        try:
            auto_slot(self._key).delete()
        except Unwritable as error:
            return f"The autosave was not cleared: {error}."
        return None

    def taken_over(self, steps: int, seed: int) -> "SavedGame":
        """A practice game that goes on after so many entries of the history, on other coins."""
        game = Game.following(self.game.scenario, seed, self.game.history[: max(1, steps)])
        if game.outcome:
            raise BadInput("The game is over there. Go back a little to take over.")
        return SavedGame(game, self.opponent, narration=self.narration, practice=True)

    def succeed(self, earlier: "SavedGame") -> None:
        """Takes over the autosave of a mode's last game, so the mode always has exactly one."""
        self._key, self._head = earlier._key, earlier._head
        self.orders = earlier.orders

    def _part_ways(self) -> str | None:
        """Moves to a new autosave if ours is not as we left it, so that neither game is lost."""
        if _head_of(auto_slot(self._key).path) in (None, self._head):
            return None
        self._key = secrets.token_hex(6)
        return (
            "Another running copy has saved this game too. "
            "From here this one is saved separately; both are under Saves."
        )

    def _encode(self, name: str) -> bytes:
        game = self.game
        heroes = game.position.activity.roster(game.position.state)
        sides = f"{', '.join(heroes[:6])} against {self.opponent}"
        body = SaveFile(
            Label(name, game.scenario.name, game.decisions, datetime.now(UTC), sides),
            self.opponent,
            sorted(self.delegated),
            self.extra or {},
            self.finished,
            {purpose: _freeze(stream) for purpose, stream in game.streams.items()},
            self.narration,
            self._encoder.stored(),
            self.orders,
            self.practice,
        )
        return seal("save", body)


def latest() -> SavedGame:
    """The game that was autosaved last, or `BadInput`. See its `notice`."""
    if fault := folder_fault(saves_folder()):
        raise BadInput(fault)
    sweep(home())
    found = autosaves()
    if not found:
        raise BadInput("there is no game to continue; start one with `s3tui play`")
    return reopen(found[0])


def reopen(slot: Slot) -> SavedGame:
    """Sets a damaged file aside and falls back on the save before it, with a `notice`."""
    troubles: list[str] = []
    for path in slot.files():
        head = _head_of(path)
        try:
            saved = read_save(path)
        except Damaged as error:
            troubles.append(f"{error}. {set_aside(path)}")
            continue
        if troubles:
            saved.notice = f"{troubles[0]} This is the last good save."
        # A named save stays as it is: play goes on in a new autosave.
        if slot.automatic and not (troubles and slot.path.exists()):
            saved._key, saved._head = slot.path.stem.removeprefix("auto-"), head
        return saved
    raise BadInput(" ".join(troubles) or f"the save `{slot.path}` is gone")


def read_save(path: Path) -> SavedGame:
    body = read_sealed(path, "save", SaveFile)
    with distrusting(path):
        game = restore(body.game)
        for purpose, stream in game.streams.items():
            stored = body.streams[purpose]
            stream.setstate((Random.VERSION, _TWISTER.unpack(stored.words), stored.gauss))
    narration = plain_narration(body.narration)
    saved = SavedGame(game, body.opponent, set(body.delegated), narration, body.extra)
    saved.finished, saved.orders = body.finished, body.orders
    saved.practice = body.practice
    return saved


def _head_of(path: Path) -> bytes | None:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_HEAD)
    return None


def _freeze(stream: Random) -> _Stream:
    _, words, gauss = stream.getstate()
    return _Stream(_TWISTER.pack(*words), gauss)
