"""What the Table screen keeps between runs: each system's last roll, and its characters."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.system import System
from s3tui.storage.files import read_or_default, write_stored

MOST_TALLY = 999


class Seat(Struct):
    """One character's tracks."""

    name: str
    tallies: dict[str, Annotated[int, Meta(ge=-MOST_TALLY, le=MOST_TALLY)]] = {}
    """By ID. One that is missing is at its start."""

    def values(self, system: System) -> dict[str, int]:
        return {tally.id: self.tallies.get(tally.id, tally.start) for tally in system.tallies}


class Party(Struct):
    roll: list[str] = []
    """The arguments as last typed."""
    seats: list[Seat] = []


class Table(Struct):
    system: str = "s3"
    parties: dict[str, Party] = {}
    """By system."""


def table_path() -> Path:
    return home() / "table.json"


def load_table(warn: Callable[[str], object]) -> Table:
    """Never fails: if the file cannot be used, `warn` is told why and the table is empty."""
    return read_or_default(table_path(), "table", Table, warn)


def save_table(table: Table) -> str | None:
    """Gives a warning to show if it could not be kept."""
    try:
        write_stored(table_path(), "table", table)
    except BadInput as error:
        return f"The table holds only until you leave it: {error}."
    return None
