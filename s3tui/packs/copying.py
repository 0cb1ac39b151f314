"""Copies packs into the user's folder and moves them out of it, without ever losing one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from s3tui.engine.errors import BadInput
from s3tui.packs.finding import is_hidden
from s3tui.packs.folders import removed_folder, user_folder
from s3tui.packs.source import PackSource
from s3tui.packs.words import slug

_MOST_MEGABYTES = 100
"""The limit on a folder with all else that it holds, such as pictures."""


@contextmanager
def staged(source: PackSource) -> Iterator[Path]:
    """Gives a whole copy of a pack, hidden in the user's folder, for `put_in_place`."""
    inside = _files_in(source.path) if source.path.is_dir() else [source.path]
    if sum(file.stat().st_size for file in inside) > _MOST_MEGABYTES * 1_000_000:
        fix = "move out what the pack does not need"
        raise BadInput(f"`{source.path}` holds more than {_MOST_MEGABYTES} MB; {fix}")
    user_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".adding-", dir=user_folder()) as hidden:
        draft = Path(hidden, f"pack{_suffix(source)}")
        for file in inside:
            target = draft / file.relative_to(source.path)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        yield draft


def put_in_place(draft: Path, name: str) -> Path:
    """Renames a staged copy after its pack's ID, in one step, and returns its new path."""
    stem = slug(name).lstrip("_")
    if is_hidden(stem + draft.suffix):
        stem += "-pack"
    return draft.rename(_free_path(user_folder(), stem, draft.suffix))


def move_to_removed(path: Path) -> Path:
    """Moves a pack to the folder of removed packs, and returns its new path."""
    removed_folder().mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(path, _free_path(removed_folder(), path.stem, path.suffix)))


def _files_in(top: Path) -> list[Path]:
    """The regular files in a folder and below it, without hidden ones such as those of Git."""
    found: list[Path] = []
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        found += [Path(folder, name) for name in names if not name.startswith(".")]
    return [path for path in found if path.is_file()]


def _suffix(source: PackSource) -> str:
    """The suffix that a pack needs to load from the user's folder, whatever it has now."""
    if source.path.is_dir():
        return ""
    if source.path.suffix.lower() == ".zip":
        return ".zip"
    return ".json" if source.files[0].as_json else ".toml"


def _free_path(folder: Path, stem: str, suffix: str) -> Path:
    """A path in a folder that nothing has yet, with a number after the stem if it needs one."""
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (folder / f"{each}{suffix}" for each in stems)
    return next(path for path in paths if not os.path.lexists(path))
