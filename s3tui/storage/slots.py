"""Where saves are kept: one autosave for each unfinished game, and the saves given a name."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path

from msgspec import Raw, Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.text import printable
from s3tui.storage.files import Unwritable, cause, listed, peek_sealed
from s3tui.storage.records import Moment

LONGEST_NAME = 60
RECENT = 5
"""So many of the newest autosaves never count as old."""


class Label(Struct, frozen=True):
    """What a list of saves shows."""

    name: str
    """Empty for an autosave."""
    title: str
    decisions: int
    when: Moment
    sides: str = ""
    """Who is playing whom."""


class _Labelled(Struct):
    label: Label
    extra: dict[str, Raw] = {}


@dataclass(frozen=True)
class Slot:
    """A save, and the one that it replaced."""

    path: Path

    @property
    def backup(self) -> Path:
        return self.path.with_suffix(".bak")

    @property
    def automatic(self) -> bool:
        return self.path.name.startswith("auto-")

    def files(self) -> list[Path]:
        """Those that exist, the newer first. A kill between two renames leaves only the backup."""
        return [path for path in (self.path, self.backup) if os.path.isfile(path)]

    def label(self) -> Label:
        return self.peek().label

    def peek(self) -> _Labelled:
        """Raises `BadInput` if the newest file cannot be read."""
        return peek_sealed(next(iter(self.files()), self.path), "save", _Labelled)

    def touched(self) -> datetime:
        for path in (self.path, self.backup):
            with suppress(OSError):
                return datetime.fromtimestamp(path.stat().st_mtime, UTC)
        return datetime.fromtimestamp(0, UTC)

    def delete(self) -> None:
        # The backup goes first, or a kill in between would bring an older position back.
        for path in reversed(self.files()):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise Unwritable(f"cannot delete `{path}`: {cause(error)}") from error


def saves_folder() -> Path:
    return home() / "saves"


def slots() -> list[Slot]:
    """All saves, the newest first."""
    folder = saves_folder()
    found = {Slot(path.with_suffix(".json")) for path in listed(folder) + listed(folder, "*.bak")}
    return sorted(found, key=lambda slot: (slot.touched(), slot.path), reverse=True)


def autosaves() -> list[Slot]:
    """The games that Continue could reopen, the newest first."""
    return [slot for slot in slots() if slot.automatic]


def old_autosaves() -> list[Slot]:
    """All but the newest, a gauntlet's, and those that cannot be read."""
    old = []
    for slot in autosaves()[RECENT:]:
        with suppress(BadInput):
            if not slot.peek().extra:
                old.append(slot)
    return old


def auto_slot(key: str) -> Slot:
    return Slot(saves_folder() / f"auto-{key}.json")


def named_slot(name: str) -> Slot:
    """Any name is safe, and names that differ only in case or script never share a file."""
    digest = blake2b(name.encode(), digest_size=4).hexdigest()
    return Slot(saves_folder() / f"named-{slug(name)}-{digest}.json")


def tidy_name(name: str) -> str:
    name = " ".join(printable(name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"a save's name must have 1 to {LONGEST_NAME} characters")
    return name


def slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:40] or "game"
