"""The player's own heroes. Each file holds all that its hero uses, so it outlives any pack."""

from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.packs.reading import read_value
from s3tui.packs.words import fold, id_fault, slug
from s3tui.packs.writing import write_pack
from s3tui.storage.files import (
    Unwritable,
    cause,
    listed,
    read_stored,
    write_atomically,
    write_stored,
)
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.heroes.build import Build

# Keeps a built hero's ID apart from those in packs, and its file clear of Windows' device names.
_PREFIX = "hero-"


class _Stored(Struct):
    hero: Any


def saved_builds() -> tuple[list[Build], list[str]]:
    """The heroes by name, and why any others could not be read. Those files are left alone."""
    builds, warnings = [], []
    for path in listed(home() / "heroes"):
        try:
            builds.append(_read(path))
        except BadInput as error:
            warnings.append(str(error))
    return sorted(builds, key=lambda build: build.name.casefold()), warnings


def saved_heroes() -> list[Fighter]:
    return [build.fighter() for build in saved_builds()[0]]


def save_hero(build: Build) -> Build:
    """Stores a hero, and returns it. One without an ID is new, and overwrites nobody."""
    if not build.name.strip():
        raise BadInput("a hero needs a name")
    if not build.id:
        stem = _PREFIX + slug(build.name)[:40].strip("-")
        stem = f"{_PREFIX}1" if id_fault(stem) else stem
        taken = {fold(path.stem) for path in listed(home() / "heroes")}
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        build = replace(build, id=next(name for name in names if fold(name) not in taken))
    checked: Build = read_value(to_builtins(build), Build)
    write_stored(_path(checked), "hero", _Stored(checked))
    return checked


def delete_hero(build: Build) -> None:
    try:
        _path(build).unlink(missing_ok=True)
    except OSError as error:
        raise Unwritable(f"cannot delete `{_path(build)}`: {cause(error)}") from error


def export_hero(build: Build) -> Path:
    """Writes a saved hero as a pack, both ready to play and as a starting point for others."""
    path = home() / "exports" / f"{build.id}.toml"
    write_atomically(path, write_pack(build.id, build.name, [build.fighter(), build]))
    return path


def _path(build: Build) -> Path:
    return home() / "heroes" / f"{build.id}.json"


def _read(path: Path) -> Build:
    stored = read_stored(path, "hero", _Stored)
    try:
        build: Build = read_value(stored.hero, Build)
    except BadInput as error:
        raise BadInput(f"`{path}` is damaged: {error}") from None
    # The file's name is the ID, so that a copied file is a hero of its own.
    return replace(build, id=path.stem)
