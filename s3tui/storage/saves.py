"""A game in progress, and how it is saved, reopened and put on record."""

import secrets
import struct
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from sqlite3 import Connection
from typing import Any

from msgspec.structs import replace

from s3tui.engine.entries import Side, full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.routines import Asking, Order
from s3tui.engine.stages import Outcome
from s3tui.play.game import Game
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.play.position import Position
from s3tui.play.seats import HUMAN, Seats, check_seats, score_for
from s3tui.storage.credit import Credit
from s3tui.storage.database import compact, reading, writing
from s3tui.storage.files import decoding, file_slug, write_atomically
from s3tui.storage.journals import journal_of, summary_of
from s3tui.storage.records import Record, count_attempt, put_record
from s3tui.storage.replays import Replay, encode_replay, plain_narration, replays_folder
from s3tui.storage.save_rows import NOTHING_WRITTEN, Save, Stream, read_save, write_save
from s3tui.storage.slots import (
    Label,
    Slot,
    autosaves,
    delete_save,
    revision_of,
    save_named,
    tidy_name,
)
from s3tui.storage.stored_game import StoredGameEncoder, distrusting, restore

_TWISTER = struct.Struct("<625I")
_PARTED = (
    "Another running copy has played on, ended or deleted this game. What it did is kept, "
    "and this copy goes on as a separate game."
)


@dataclass(eq=False)
class SavedGame:
    """A game, and all else that the app needs to take it up again."""

    game: Game
    opponent: str = DEFAULT_POLICY
    """Who plays the side that is not the player's: a policy's name, or `human`."""
    delegated: set[str] = field(default_factory=set)
    """The names of the fighters that a person has handed to a policy."""
    narration: dict[str, tuple[str, ...]] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)
    """JSON kept by a mode that spans several games. Such a mode calls `discard` itself."""
    orders: dict[str, dict[Order, Asking]] = field(default_factory=dict)
    """The standing orders that differ from the settings, by the fighter's name."""
    side: Side = field(default="heroes", kw_only=True)
    """The side that the player plays."""
    practice: bool = field(default=False, kw_only=True)
    """It was taken over part of the way through, so it leaves a replay and no record."""
    practice_from: int = field(default=1, kw_only=True)
    """How many entries of the history a practice game began with."""
    lent: set[str] = field(default_factory=set, kw_only=True)
    """Those of `delegated` who come back to the player when the present fight ends."""
    credit: Credit = field(default_factory=Credit, kw_only=True)
    notice: str | None = field(default=None, init=False)
    """What the player should be told when the game opens."""
    replay: Path | None = field(default=None, init=False)
    """Where `finish` wrote the replay."""
    record: Record | None = field(default=None, init=False)
    """What `finish` put on record."""
    unsaved: str = field(default="", init=False)
    """Why the last autosave failed, in a few words."""
    on_disk: bool = field(default=False, init=False)
    """The game has been saved, or was opened from a save."""
    finished: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._key = new_save_id()
        self._written = NOTHING_WRITTEN
        self._encoder = StoredGameEncoder(self.game)

    @property
    def seats(self) -> Seats:
        """Who plays each side now."""
        return Seats(self.side, self.opponent)

    @property
    def allows_two_people(self) -> bool:
        """Whether a person may be the opponent. A gauntlet's score is always against a policy."""
        return not self.extra

    def change_opponent(self, opponent: str) -> None:
        """Seats another opponent. What a second person had handed over leaves with them."""
        check_seats(self.game.scenario, Seats(self.side, opponent))
        if opponent == HUMAN and not self.allows_two_people:
            raise BadInput(
                "a gauntlet is scored against a policy, so a person cannot play its foes"
            )
        if self.seats.two_people and opponent != self.opponent:
            activities = {entry.after.activity for entry in self.game.history}
            cast = (member for activity in activities for member in activity.cast)
            self.delegated &= {name for name, side in cast if side == self.side}
            self.lent &= self.delegated
        self.opponent = opponent

    @property
    def credited_opponent(self) -> str:
        """The opponent that a win counts against: the lowest level that has played."""
        return self.credit.weakest_opponent() or self.opponent

    def autosave(self) -> str | None:
        """Saves the game, and returns a warning if anything is amiss. The next call retries."""
        if self.finished and not self.extra:
            return None
        try:
            with writing() as db:
                warning = self._part_if_overtaken(db)
                save = self._as_save("", self._credit_with_attempt(db))
                written = write_save(db, self._key, save, self._written)
        except BadInput as error:
            self.unsaved = str(error).rpartition("`: ")[2]
            return f"Not saved: {error}. The last save is unharmed, and each decision tries again."
        self._written, self.credit = written, save.credit
        self.on_disk, self.unsaved = True, ""
        return warning

    def save_as(self, name: str) -> None:
        """Saves the game under a name, replacing any save of that name. Raises `BadInput`."""
        name = tidy_name(name)
        with writing() as db:
            replaced = save_named(db, name)
            write_save(db, new_save_id(), self._as_save(name, self.credit))
            if replaced:
                delete_save(db, replaced)

    def finish(self, ally: str = "a policy") -> str | None:
        """Writes the replay and the record of an ended game, once. Gives a warning, or None."""
        game, outcome = self.game, self.game.outcome
        if outcome is None or self.finished:
            return None
        replay = self.as_replay(ally)
        data, journal = encode_replay(replay, self._encoder), journal_of(replay)
        written, record = NOTHING_WRITTEN, None
        try:
            with writing() as db:
                warning = self._part_if_overtaken(db)
                credit = self._credit_with_attempt(db)
                key = f"{self._key}-{game.seed:x}"  # the games of one mode share a save
                path = replays_folder() / f"{file_slug(game.scenario.name)}-{key}.json"
                write_atomically(path, data)
                if not self.practice:
                    record = self._as_record(outcome, credit, path)
                    put_record(db, key, record, journal)
                if self.extra:
                    save = replace(self._as_save("", credit), finished=True)
                    written = write_save(db, self._key, save, self._written)
                else:
                    delete_save(db, self._key)
        except BadInput as error:
            return f"The result was not recorded: {error}. Continue will offer the game again."
        self._written, self.credit = written, credit
        self.finished, self.replay, self.record = True, path, record
        compact()
        return warning

    def as_replay(self, ally: str = "a policy") -> Replay:
        """The game so far as a replay. `ally` is named for the player's side if it was watched."""
        own = ally if self._watched() else "player"
        heroes, foes = own, self.credited_opponent
        if self.side == "foes":
            heroes, foes = foes, heroes
        return Replay(self.game, heroes, foes, "", self.narration, self.side)

    def discard(self) -> str | None:
        """Clears the autosave, unless another copy has taken it on. Gives a warning, or None."""
        try:
            with writing() as db:
                self._part_if_overtaken(db)
                delete_save(db, self._key)
        except BadInput as error:
            return f"The autosave was not cleared: {error}."
        self._written = NOTHING_WRITTEN
        return None

    def taken_over(self, steps: int, seed: int) -> "SavedGame":
        """A practice game that goes on after so many entries of the history, on other coins."""
        steps = max(1, steps)
        game = Game.following(self.game.scenario, seed, self.game.history[:steps])
        if game.outcome:
            raise BadInput("The game is over there. Go back a little to take over.")
        return SavedGame(
            game,
            self.opponent,
            narration=self.narration,
            side=self.side,
            practice=True,
            practice_from=steps,
        )

    def succeed(self, earlier: "SavedGame") -> None:
        """Takes over the autosave of a mode's last game, so the mode always has exactly one."""
        self._key, self._written = earlier._key, earlier._written
        self.orders = earlier.orders
        self.credit.reloaded = earlier.credit.reloaded

    def _part_if_overtaken(self, db: Connection) -> str | None:
        """Moves to a new ID if the autosave is not as this copy left it. Gives the warning."""
        if (revision_of(db, self._key) or 0) == self._written.revision:
            return None
        self._key, self._written = new_save_id(), NOTHING_WRITTEN
        self.credit.reloaded = True
        return _PARTED

    def _credit_with_attempt(self, db: Connection) -> Credit:
        """Returns the credit, first counting this attempt if it is new and not practice."""
        if self.credit.attempt or self.practice:
            return self.credit
        return replace(self.credit, attempt=count_attempt(db, self._scenario_id, self.game.seed))

    @property
    def _scenario_id(self) -> str:
        """The scenario's full ID, as `pack/id`."""
        return full_id(self.game.scenario)

    @property
    def _heroes(self) -> list[str]:
        """The names of the heroes who are taking part now."""
        return self.game.position.activity.roster(self.game.position.state)

    def _watched(self) -> bool:
        """Whether the result is a policy's, since the player handed their side over."""
        own = set(fighters_of(self.game.position, self.side))
        return bool(own and own <= self.delegated) or self.credit.mostly_watched

    def _as_record(self, outcome: Outcome, credit: Credit, replay: Path) -> Record:
        """Returns the record of this finished game, dated now."""
        game, scenario = self.game, self.game.scenario
        return Record(
            when=datetime.now(UTC),
            scenario=self._scenario_id,
            name=scenario.name,
            kind=scenario.kind,
            heroes=tuple(self._heroes),
            opponent=self.credited_opponent,
            seed=str(game.seed),
            score=score_for(self.side, outcome.score),
            ending=outcome.ending,
            epilogue=game.position.activity.presenter.epilogue(outcome),
            rounds=outcome.rounds,
            replay=replay.name,
            watched=self._watched(),
            rank=getattr(scenario, "rank", 0),
            helped=credit.helped,
            reloaded=credit.reloaded,
            attempt=credit.attempt,
            book_rule=credit.book_rule,
            outside_budgets=scenario.outside_budgets(),
            side=self.side,
            summary=summary_of(game),
            rulings=game.rulings,
        )

    def _as_save(self, name: str, credit: Credit) -> Save:
        """Returns all that is stored of the game, labelled with `name` and the time."""
        game = self.game
        own = ", ".join(self._heroes[:6]) if self.side == "heroes" else "The foes"
        label = Label(
            name,
            game.scenario.name,
            game.decisions,
            datetime.now(UTC),
            sides=f"{own} against {self.opponent}",
            scenario=self._scenario_id,
            seed="" if self.practice else str(game.seed),
            lengthy=bool(self.extra) or game.history[0].after.activity.episodic,
        )
        return Save(
            label,
            self.opponent,
            sorted(self.delegated),
            self.extra or {},
            self.finished,
            {purpose: _freeze(stream) for purpose, stream in game.streams.items()},
            self.narration,
            self._encoder.stored(),
            self.orders,
            self.practice,
            self.practice_from,
            sorted(self.lent),
            credit,
            self.side,
        )


def fighters_of(position: Position, side: Side) -> list[str]:
    """The names of a side's fighters in the position's activity.

    The foes have none between the fights of a campaign or an adventure.
    """
    activity = position.activity
    if side == "heroes":
        return activity.roster(position.state)
    if activity.episodic:
        return []
    return [name for name, own_side in activity.cast if own_side == side]


def new_save_id() -> str:
    """Returns a random ID of 12 hexadecimal digits for a save or a record."""
    return secrets.token_hex(6)


def latest() -> SavedGame:
    """The game that was autosaved last. Raises `BadInput` if there is none."""
    found = autosaves()
    if not found:
        raise BadInput("there is no game to continue; start one with `s3tui play`")
    return reopen(found[0])


def reopen(slot: Slot) -> SavedGame:
    """Opens a save as it is now, which may be later than when it was listed."""
    source = f"the save “{slot.title}”"
    with reading() as db, decoding(source):
        found = read_save(db, slot.id)
    if found is None:
        raise BadInput(f"{source} is gone: another running copy has ended or deleted it")
    save, written = found
    with distrusting(source):
        game = restore(save.game)
        for purpose, stream in game.streams.items():
            stored = save.streams[purpose]
            stream.setstate((Random.VERSION, _TWISTER.unpack(stored.words), stored.gauss))
    saved = SavedGame(
        game,
        save.opponent,
        set(save.delegated),
        plain_narration(save.narration),
        save.extra,
        save.orders,
        side=save.side,
        practice=save.practice,
        practice_from=save.practice_from,
        lent=set(save.lent),
        credit=save.credit,
    )
    saved.finished, saved.on_disk = save.finished, True
    if slot.automatic:
        saved._key, saved._written = slot.id, written
    else:  # a named save stays as it is, and play goes on in a new autosave
        saved.credit.reloaded = True
    return saved


def _freeze(stream: Random) -> Stream:
    """Captures the state of a random stream for storing."""
    _, words, gauss = stream.getstate()
    return Stream(_TWISTER.pack(*words), gauss)
