"""The list of saves: one autosave for each unfinished game, and the saves given a name.

Listing reads only labels, so it loads neither packs nor rules.
"""

from dataclasses import dataclass
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.text import single_spaced
from s3tui.storage.database import reading, writing
from s3tui.storage.files import Timestamp, decoding

LONGEST_NAME = 60
RECENT = 5
"""So many of the newest autosaves never count as old."""


class Label(Struct, frozen=True):
    """What a list of saves shows."""

    name: str
    """Empty for an autosave."""
    title: str
    decisions: int
    when: Timestamp
    sides: str = ""
    """Who is playing whom."""
    scenario: str = ""
    """The scenario's ID, with its pack's."""
    seed: str = ""
    lengthy: bool = False
    """The game is a campaign, an adventure or a gauntlet, which tidying up never deletes."""

    @property
    def seed_words(self) -> str:
        """The seed as a list of saves shows it.

        A practice game has no seed that would repeat it.
        """
        return f"seed {self.seed}" if self.seed else "practice"


@dataclass(frozen=True)
class Slot:
    """One save, as it was when it was listed."""

    id: str
    revision: int
    label: Label

    @property
    def automatic(self) -> bool:
        """Whether this is an autosave, and not a save that the player named."""
        return not self.label.name

    @property
    def title(self) -> str:
        """The name that the player gave the save, or else its scenario's name."""
        return self.label.name or self.label.title

    def delete(self) -> None:
        """Deletes the save, unless another running copy has played on since it was listed."""
        with writing() as db:
            if revision_of(db, self.id) not in (None, self.revision):
                raise BadInput(f"“{self.title}” was kept: another running copy is playing it.")
            delete_save(db, self.id)


def slots() -> list[Slot]:
    """All saves, the newest first."""
    with reading() as db:
        rows = db.execute("SELECT id, revision, label FROM saves ORDER BY revision DESC").fetchall()
    with decoding("the list of saves"):
        return [
            Slot(key, revision, msgspec.json.decode(label, type=Label))
            for key, revision, label in rows
        ]


def autosaves() -> list[Slot]:
    """The games that Continue could reopen, the newest first."""
    return [slot for slot in slots() if slot.automatic]


def old_autosaves(found: list[Slot]) -> list[Slot]:
    """The single fights among these saves that are not among the newest autosaves."""
    automatic = [slot for slot in found if slot.automatic]
    return [slot for slot in automatic[RECENT:] if not slot.label.lengthy]


def revision_of(db: Connection, key: str) -> int | None:
    """The revision of a save, or None if there is no such save."""
    row = db.execute("SELECT revision FROM saves WHERE id = ?", (key,)).fetchone()
    return None if row is None else int(row[0])


def save_named(db: Connection, name: str) -> str | None:
    """The ID of the save that has this name, if there is one."""
    row = db.execute("SELECT id FROM saves WHERE name = ?", (name,)).fetchone()
    return None if row is None else str(row[0])


def delete_save(db: Connection, key: str) -> None:
    """Deletes a save, and any stored contents that no other save uses."""
    db.execute("DELETE FROM saves WHERE id = ?", (key,))
    drop_unused_contents(db)


def drop_unused_contents(db: Connection) -> None:
    """Deletes the stored contents that no part of any save refers to."""
    db.execute("DELETE FROM contents WHERE digest NOT IN (SELECT digest FROM parts)")


def tidy_name(name: str) -> str:
    """Returns a save's name, printable and single-spaced. Raises if it is empty or too long."""
    name = single_spaced(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"a save's name must have 1 to {LONGEST_NAME} characters")
    return name
