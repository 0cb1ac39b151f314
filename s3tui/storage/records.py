"""The record of past results, with the journals of campaigns. Ranks and deeds rest on these."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.engine.summary import RunSummary
from s3tui.engine.text import counted, ending_words
from s3tui.play.seats import HUMAN, Seats, leading_side, score_for
from s3tui.storage.database import reading
from s3tui.storage.files import Timestamp, compress, decoding, decompress
from s3tui.storage.upgrades import read_part

BOOK_RULE_REMARK = "It was played by the book's rule, without announced turns."


class StoryText(Struct, frozen=True):
    """A game told in words. It needs no rules to be shown or exported."""

    title: str
    seed: str
    byline: str
    briefing: str
    beats: list[Beat]
    verdict: str
    closing: str
    finished: bool


class Record(Struct, frozen=True, kw_only=True):
    """The result of one finished game."""

    id: str = ""
    """Given when the record is stored."""
    when: Timestamp
    scenario: str
    """Its ID, with the pack's."""
    name: str
    kind: str
    heroes: tuple[str, ...]
    opponent: str
    """The lowest level that played the other side, or `human` if a person played any of it."""
    seed: str
    score: float
    """The score of the player's side."""
    ending: str
    rounds: int
    replay: str = ""
    """A file name in the replays folder."""
    watched: bool = False
    """A policy had the player's whole side at the end, or for most of the game."""
    rank: int = 0
    """A campaign's."""
    epilogue: str = ""
    """The ending in the game's own words."""
    helped: bool = False
    reloaded: bool = False
    attempt: int = 1
    """These three are as in `Credit`."""
    side: Side = "heroes"
    """The side that the player played."""
    book_rule: bool = False
    """Its fights had no announced turns."""
    outside_budgets: bool = False
    """Somebody in it came from a paper sheet."""
    summary: RunSummary | None = None
    """A campaign's. Scores, deeds and the almanac are read from these. Older records have none."""
    rulings: int = 0
    """How many rulings were made."""

    def counts_for(self, side: Side) -> bool:
        """Whether the player played this game themselves, on that side and against a policy.

        A game with a ruling, or with a hero from outside the budgets, never counts.
        """
        if self.outside_budgets or self.rulings:
            return False
        return self.side == side and self.opponent != HUMAN and not self.watched

    @property
    def verdict(self) -> str:
        """The result in a few words, such as "Won as the foes"."""
        return verdict_of(score_for(self.side, self.score), Seats(self.side, self.opponent))

    @property
    def remarks(self) -> list[str]:
        """A sentence for each way in which the game was not an ordinary, unaided first try."""
        remarks = [BOOK_RULE_REMARK] if self.book_rule else []
        if self.watched:
            remarks.append(f"A policy played the {self.side}.")
        elif self.helped:
            remarks.append("A policy played some of your turns.")
        if self.outside_budgets:
            remarks.append("A hero was outside the budgets, so it opens nothing and sets no best.")
        if self.rulings:
            remarks.append(f"With {counted(self.rulings, 'ruling')}, it earns no progress.")
        if self.reloaded:
            remarks.append("It was reloaded from an earlier point.")
        if self.attempt > 1:
            remarks.append(f"It was attempt {self.attempt} on this seed.")
        return remarks

    @property
    def how(self) -> str:
        """The game's ending in words. Older records have only the ending's ID."""
        return " ".join(self.epilogue.split()) or f"Ending: {ending_words(self.ending)}."

    @property
    def result(self) -> str:
        """The player's result as a word: "Won", "Lost" or "Drawn"."""
        return result_of(self.score)


def result_of(score: float) -> str:
    """Returns "Won", "Lost" or "Drawn" for a score from 0 to 1."""
    if score == 0.5:
        return "Drawn"
    return "Won" if score > 0.5 else "Lost"


def verdict_of(heroes_score: float, seats: Seats) -> str:
    """A game's result in a few words: the player's, or with two people, which side won."""
    if seats.two_people:
        winner = leading_side(heroes_score)
        return f"Won by the {winner}" if winner else "Drawn"
    result = result_of(score_for(seats.side, heroes_score))
    return result if seats.side == "heroes" else f"{result} as the foes"


def put_record(db: Connection, key: str, record: Record, journal: StoryText | None = None) -> None:
    """Stores a record and its journal under `key`, replacing any that is there."""
    packed = compress(msgspec.json.encode(journal)) if journal else None
    data = msgspec.json.encode(replace(record, id=key))
    db.execute("REPLACE INTO records VALUES (?, ?, ?)", (key, data, packed))


def count_attempt(db: Connection, scenario: str, seed: int | str) -> int:
    """Notes that a game was begun on this scenario and seed, and gives how many have been."""
    key = (scenario, str(seed))
    db.execute(
        "INSERT INTO attempts VALUES (?, ?, 1) "
        "ON CONFLICT (scenario, seed) DO UPDATE SET count = count + 1",
        key,
    )
    query = "SELECT count FROM attempts WHERE scenario = ? AND seed = ?"
    return int(db.execute(query, key).fetchone()[0])


def load_records(warn: Callable[[str], object] = lambda _: None) -> list[Record]:
    """All records, the newest first. `warn` is told of any that cannot be read."""
    try:
        with reading() as db:
            rows = db.execute("SELECT id, record FROM records ORDER BY rowid DESC").fetchall()
    except BadInput as error:
        warn(str(error))
        return []
    records = []
    for key, data in rows:
        try:
            with decoding(f"the record `{key}`"):
                records.append(read_part("record", msgspec.json.decode(data), Record))
        except BadInput as error:
            warn(str(error))
    return sorted(records, key=lambda record: record.when, reverse=True)


def load_journal(record: Record) -> StoryText:
    """The journal that was kept with a campaign's record. Raises `BadInput` if there is none."""
    with reading() as db:
        row = db.execute("SELECT journal FROM records WHERE id = ?", (record.id,)).fetchone()
    if row is None or row[0] is None:
        raise BadInput("This run has no journal: its replay was gone when it was brought over.")
    with decoding(f"the journal of `{record.id}`"):
        return read_part("journal", msgspec.json.decode(decompress(row[0])), StoryText)
