"""The files that the editor writes: one pack for each fight, in the user's folder of packs.

A file's first line has a checksum of the rest. Only a file whose checksum holds is ever rewritten,
so nothing that a person has typed can be lost.
"""

import tomllib
import zlib
from contextlib import suppress
from pathlib import Path

from s3tui.modes.editing.document import TABLE_NAMES, Document
from s3tui.packs.folders import user_folder
from s3tui.packs.pack import Pack
from s3tui.storage.files import list_folder, write_atomically

_HEADING = "# Made in the s3tui editor, which will not rewrite it once it is changed by hand."


def fight_file(id: str) -> Path:
    """Returns the path at which the fight with this ID is saved."""
    return user_folder() / f"{id}.toml"


def write_fight(path: Path, text: str) -> None:
    """Writes a fight's text under the editor's heading. Raises `Unwritable`."""
    write_atomically(path, f"{_first_line(text)}\n{text}".encode())


def editors_text(path: Path) -> str | None:
    """Returns a file's text below the heading, or None unless it is as the editor wrote it."""
    with suppress(OSError, UnicodeError), path.open(encoding="utf-8-sig") as file:
        first = file.readline(2 * len(_HEADING)).rstrip("\n")
        if first.startswith(_HEADING) and first == _first_line(text := file.read()):
            return text
    return None


def read_fight(text: str, core: Pack) -> tuple[str, Document]:
    """Returns the ID and the fight in a text that the editor wrote."""
    data = tomllib.loads(text)
    entries = {table: held for table, held in data.items() if table in TABLE_NAMES.values()}
    return data["id"], Document(core, data["scenarios"][data["id"]], entries)


def editors_files() -> list[Path]:
    """Returns the files that the editor began, changed by hand since or not, the newest first."""
    found = {}
    for path in list_folder(user_folder(), "*.toml"):
        with suppress(OSError), path.open("rb") as file:
            if _HEADING.encode() in file.readline(2 * len(_HEADING)):
                found[path] = path.stat().st_mtime_ns
    return sorted(found, key=found.__getitem__, reverse=True)


def _first_line(text: str) -> str:
    """The heading, with the checksum of the text that follows it."""
    return f"{_HEADING} {zlib.crc32(text.encode()):08x}"
