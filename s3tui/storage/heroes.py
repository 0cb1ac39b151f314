"""The player's own heroes. Each file holds all that its hero uses, so it outlives any pack."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.packs.reading import UnknownKey, read_value
from s3tui.packs.words import fold, id_fault, slug
from s3tui.packs.writing import entry_data, write_dependent_pack
from s3tui.storage.files import (
    TooNew,
    Unwritable,
    cause,
    folder_fault,
    list_folder,
    read_stored,
    write_atomically,
    write_stored,
)
from s3tui.storage.locks import FileLock, Locked
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.heroes.build import Build

# Keeps a built hero's ID apart from those in packs, and its file clear of Windows' device names.
_PREFIX = "hero-"


class _Stored(Struct):
    hero: Any


def saved_builds() -> tuple[list[Build], list[str]]:
    """The heroes by name, and why any others could not be read. Those files are left alone."""
    builds, warnings = [], list(filter(None, [folder_fault(home() / "heroes")]))
    for path in list_folder(home() / "heroes"):
        try:
            # The file's name is the ID, so that a copied file is a hero of its own.
            builds.append(replace(_read(path), id=path.stem))
        except BadInput as error:
            warnings.append(str(error))
    return sorted(builds, key=lambda build: build.name.casefold()), warnings


def saved_heroes() -> list[Fighter]:
    """Returns each of the player's readable saved heroes as a fighter."""
    return [build.fighter() for build in saved_builds()[0]]


def save_hero(build: Build, opened: Build | None = None) -> Build:
    """Stores a hero, and returns it. One without an ID is new, and overwrites nobody.

    `opened` is the hero as it was when the changes began. If another running copy has saved over
    that since, this one is stored under a new ID, so that both are kept.
    """
    if not build.name.strip():
        raise BadInput("a hero needs a name")
    with FileLock(home() / ".lock"):
        if opened and build.id and _path(build).exists():
            stored = replace(_read(_path(build)), id=build.id)
            build = build if stored in (opened, build) else replace(build, id="")
        return _store(build)


def _store(build: Build) -> Build:
    """Checks a hero and writes its file. Returns it, with an unused ID if it had none."""
    if not build.id:
        stem = _PREFIX + slug(build.name)[:40].strip("-")
        stem = f"{_PREFIX}1" if id_fault(stem) else stem
        taken = {fold(path.stem) for path in list_folder(home() / "heroes")}
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        build = replace(build, id=next(name for name in names if fold(name) not in taken))
    checked: Build = read_value(to_builtins(build), Build)
    write_stored(_path(checked), "hero", _Stored(checked))
    return checked


def delete_hero(build: Build) -> None:
    """Deletes a hero's file if it exists. Raises `Unwritable` if that fails."""
    try:
        _path(build).unlink(missing_ok=True)
    except OSError as error:
        raise Unwritable(f"cannot delete `{_path(build)}`: {cause(error)}") from error


def export_hero(build: Build, library: Library) -> Path:
    """Writes a saved hero as a pack, both ready to play and as a starting point for others.

    It refers to the library's packs as they are without patches, which is how others have them.
    """
    # An earlier export of this hero may be installed, and a pack cannot depend on itself.
    packs = [
        pack
        for pack in library.unpatched().listed
        if all(fold(ancestor.id) != fold(build.id) for ancestor in pack.lineage(set()))
    ]
    _, depends = entry_data(build, packs)
    sources = [pack for pack in packs if pack.id in depends]
    text = write_dependent_pack(build.id, build.name, [build.fighter(), build], sources)
    path = home() / "exports" / f"{build.id}.toml"
    write_atomically(path, text)
    return path


class HeroDraft:
    """A builder's unsaved hero. Its file is locked while that builder is open."""

    def __init__(self) -> None:
        self._path = home() / "drafts" / f"{secrets.token_hex(6)}.json"
        self._lock: FileLock | None = None

    def keep(self, build: Build) -> str | None:
        """Stores the draft. Returns a warning to show if that fails."""
        try:
            self._lock = self._lock or FileLock(self._path.with_suffix(".lock"), wait=0)
            write_stored(self._path, "hero", _Stored(build))
        except BadInput as error:
            return f"This draft holds only until you quit: {error}."
        return None

    def drop(self) -> None:
        """Deletes the draft's file, and releases and deletes its lock."""
        with suppress(OSError):
            self._path.unlink()
        self.release()
        with suppress(OSError):
            self._path.with_suffix(".lock").unlink()

    def release(self) -> None:
        """Leaves the draft for the next builder to recover."""
        if self._lock:
            self._lock.release()
        self._lock = None

    def recover(self, warn: Callable[[str], object]) -> Build | None:
        """Takes over a draft that was left behind. One that is open elsewhere is left alone."""
        for path in list_folder(self._path.parent):
            try:
                self._lock = FileLock(path.with_suffix(".lock"), wait=0)
                build = _read(path)
            except Locked:
                continue
            except BadInput as error:
                self.release()
                warn(str(error))
                continue
            self._path = path
            return build
        return None


def _path(build: Build) -> Path:
    """Returns the path of the file in which a hero is saved."""
    return home() / "heroes" / f"{build.id}.json"


def _read(path: Path) -> Build:
    """Returns the hero in a file. Raises if the file is damaged or from a newer version."""
    stored = read_stored(path, "hero", _Stored)
    try:
        build: Build = read_value(stored.hero, Build)
    except UnknownKey as error:
        raise TooNew(f"`{path}` may be from a newer version of s3tui: {error}") from None
    except BadInput as error:
        raise BadInput(f"`{path}` is damaged: {error}") from None
    return build
