"""A small core pack, and a fight of it to edit."""

from pathlib import Path

from s3tui.modes.editing.checking import Checked
from s3tui.modes.editing.edits import document_of
from tests.ui.driving import OnlyGiven

SMALL_CORE = Path(__file__).parents[2] / "data" / "small-core.toml"


def library():
    return OnlyGiven([SMALL_CORE])


def market():
    small = library()
    return document_of(small.find("market"), small.pack("core"))


def loaded(document):
    checked = Checked(document, "edited")
    assert checked.faults == []
    return checked.fight
