"""What the Table screen keeps between runs: each system's last roll, and its characters."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, to_builtins

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.system import System
from s3tui.storage.changes import merged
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


def save_table(table: Table, before: Table | None = None) -> str | None:
    """Writes what differs from `before`, so another copy's changes stay. May give a warning."""
    before, notes = before or Table(), list[str]()
    stored = load_table(notes.append)
    if notes or not os.path.exists(table_path()):
        before = stored  # nothing was kept, so all of this table is a change
    ours = merged(*(_keyed(each, before) for each in (before, table, stored)))
    for party in ours["parties"].values():
        party["seats"] = list(party["seats"].values())
    try:
        write_stored(table_path(), "table", convert(ours, Table))
    except BadInput as error:
        return f"The table holds only until you leave it: {error}."
    return " ".join(notes) or None


def _keyed(table: Table, before: Table) -> Any:
    """As plain values, with each seat under the name that it had `before`."""
    plain = to_builtins(table)
    for system, party in plain["parties"].items():
        old = [seat.name for seat in before.parties.get(system, Party()).seats]
        new = [seat["name"] for seat in party["seats"]]
        if len(old) == len(new):
            new = [
                was if was not in new and now not in old else now
                for was, now in zip(old, new, strict=True)
            ]
        keys = [(name, new[:index].count(name)) for index, name in enumerate(new)]
        party["seats"] = dict(zip(keys, party["seats"], strict=True))
    return plain
