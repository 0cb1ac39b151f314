"""Characters at the Table, for tests."""

from pathlib import Path

from msgspec.structs import replace

from s3tui.storage.table_state import add_character
from s3tui.systems import load_system
from s3tui.ui.s3.table import S3Table
from tests.packing import library_of

LIBRARY = library_of(Path(__file__).with_name("table.toml"))
SHEETS = {fighter.name: fighter for fighter in LIBRARY.entries("fighters")}
RULES = S3Table(load_system("s3"), library_of())
"""It has no packs, so all that it knows of a character is what was stored."""


def seat(*names):
    """Seats each of the pack's fighters. Any other name is given to a bandit."""
    for name in dict.fromkeys(names):
        sheet = SHEETS.get(name) or replace(SHEETS["Bandit"], name=name)
        add_character("s3", name, names.count(name), sheet, RULES.starting_tallies(sheet))
