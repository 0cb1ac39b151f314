"""A fight that is open in the editor: its history for undo, and the saving of every change."""

import os
from pathlib import Path
from typing import NamedTuple

from s3tui.engine.errors import BadInput
from s3tui.modes.editing.checking import Checked
from s3tui.modes.editing.document import Document
from s3tui.modes.editing.edits import free_id
from s3tui.modes.editing.files import editors_text, fight_file, read_fight, write_fight
from s3tui.packs.folders import user_folder
from s3tui.packs.library import Library
from s3tui.packs.pack import Pack
from s3tui.packs.words import KeyPath
from s3tui.storage.files import Unwritable, list_folder

MOST_UNDONE = 500


class Revision(NamedTuple):
    """The fight as it was on the other side of an edit, and the path of what was edited."""

    document: Document
    path: KeyPath


class Editing:
    """One fight being edited. It has no file until it is first changed or saved."""

    def __init__(
        self, library: Library, document: Document, path: Path | None = None, id: str = ""
    ) -> None:
        self.library = library
        self.path = path
        self.unsaved = ""
        """Why the last save failed."""
        self._own_ids = {id}
        """Each ID that this fight has had, which the library may still list."""
        self._on_disk = editors_text(path) if path else None
        self._saved_name = document.name
        self._undone: list[Revision] = []
        self._done: list[Revision] = []
        self.checked = Checked(document, id or self._free_id(document.name))

    @classmethod
    def reopen(cls, library: Library, core: Pack, path: Path) -> "Editing":
        """Opens a file of the editor's. Raises `BadInput` if it has been changed by hand."""
        if (text := editors_text(path)) is None:
            raise BadInput(f"`{path.name}` has been changed or moved; copy its fight instead")
        id, document = read_fight(text, core)
        return cls(library, document, path, id)

    @property
    def document(self) -> Document:
        """The fight as it is now."""
        return self.checked.document

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to take back."""
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone edit to make again."""
        return bool(self._undone)

    @property
    def other_packs(self) -> list[Pack]:
        """Every S3 pack but this fight's own."""
        packs = self.library.packs
        return [pack for pack in packs if pack.system == "s3" and pack.id not in self._own_ids]

    def start_from(self, document: Document) -> None:
        """Puts another fight in the place of one that has no edits, without saving it."""
        self.checked = Checked(document, self.checked.id)

    def change(self, document: Document, path: KeyPath) -> str | None:
        """Makes an edit at `path`, and saves. Returns a warning, or None."""
        if (document.fight, document.entries) == (self.document.fight, self.document.entries):
            return None
        self._done = [*self._done[1 - MOST_UNDONE :], Revision(self.document, path)]
        self._undone.clear()
        return self._become(document)

    def undo(self) -> tuple[KeyPath, str | None]:
        """Takes back the last edit, and saves. Returns the edit's path, and a warning or None."""
        return self._step(self._done, self._undone)

    def redo(self) -> tuple[KeyPath, str | None]:
        """Makes the last undone edit again. Returns as `undo` does."""
        return self._step(self._undone, self._done)

    def save(self) -> str | None:
        """Writes the fight to its file. Returns a warning, or None."""
        return self._become(self.document)

    def _step(self, source: list[Revision], other: list[Revision]) -> tuple[KeyPath, str | None]:
        """Goes to the last revision of `source`, and keeps the present one in `other`."""
        document, path = source.pop()
        other.append(Revision(self.document, path))
        return path, self._become(document)

    def _become(self, document: Document) -> str | None:
        """Makes this the fight, checks it and saves it. Returns a warning, or None."""
        warning, id = None, self.checked.id
        if self.path and self.path.exists() and editors_text(self.path) != self._on_disk:
            kept, self.path = self.path, None
            self._own_ids.discard(id)
            warning = f"`{kept.name}` was changed elsewhere and is kept. You are editing a copy."
        if self.path is None or (document.name != self._saved_name and not self._is_needed()):
            id = self._free_id(document.name)
        path = self.path if self.path and id == self.checked.id else fight_file(id)
        checked = Checked(document, id)
        try:
            write_fight(path, checked.text)
        except Unwritable as error:
            self.checked, self.unsaved = Checked(document, self.checked.id), str(error)
            return f"Not saved: {error}. The last save is unharmed, and each change tries again."
        if self.path not in (None, path):
            self.path.unlink(missing_ok=True)
        self.checked, self.path, self.unsaved = checked, path, ""
        self._on_disk, self._saved_name = checked.text, document.name
        self._own_ids.add(id)
        return warning

    def _is_needed(self) -> bool:
        """Whether another pack depends on this one, which must then keep its ID."""
        needed = (each.id for pack in self.other_packs for each in pack.depends)
        return not self._own_ids.isdisjoint(needed)

    def _free_id(self, name: str) -> str:
        """The ID for a fight of this name, which no other pack, scenario or file has."""
        library = self.library
        taken = {*library.ids, *(one.id for pack in library.packs for one in pack.playables)}
        taken |= {pack.id for pack in library.disabled}
        files = (path for path in list_folder(user_folder(), "*") if path != self.path)
        stems = {os.path.splitext(path.name)[0] for path in files}
        return free_id(name, (taken - self._own_ids) | stems, "fight")
