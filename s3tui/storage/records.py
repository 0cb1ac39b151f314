"""The record of past results. Each is a file of its own, so two running copies never clash."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.text import ending_words
from s3tui.storage.files import folder_fault, listed, read_stored, write_stored

Moment = Annotated[datetime, Meta(tz=True)]


class Record(Struct, frozen=True, kw_only=True):
    when: Moment
    scenario: str
    """Its ID, with the pack's."""
    name: str
    kind: str
    heroes: tuple[str, ...]
    opponent: str
    seed: str
    score: float
    """The heroes'."""
    ending: str
    rounds: int
    replay: str = ""
    """A file name in the replays folder."""
    watched: bool = False
    """A policy had all the heroes at the end, so the result is not the player's."""
    rank: int = 0
    """A campaign's."""
    epilogue: str = ""
    """The ending in the game's own words."""

    @property
    def how(self) -> str:
        """How it ended. Older records have only the ending's ID."""
        return " ".join(self.epilogue.split()) or f"Ending: {ending_words(self.ending)}."

    @property
    def result(self) -> str:
        return result_of(self.score)


def result_of(score: float) -> str:
    return "Won" if score > 0.5 else "Lost" if score < 0.5 else "Drawn"


def records_folder() -> Path:
    return home() / "records"


def write_record(key: str, record: Record) -> None:
    """A second record under the same key replaces the first."""
    write_stored(records_folder() / f"{key}.json", "record", record)


def load_records(warn: Callable[[str], object] = lambda _: None) -> list[Record]:
    """Newest first. `warn` is told of each file that cannot be used."""
    records = []
    if fault := folder_fault(records_folder()):
        warn(fault)
    for path in listed(records_folder()):
        try:
            records.append(read_stored(path, "record", Record))
        except BadInput as error:
            warn(str(error))
    return sorted(records, key=lambda record: record.when, reverse=True)
