"""Which files make up a pack, be it a file, a folder or a zip, and which are skipped."""

import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from s3tui.packs.problems import Problem, Unreadable
from s3tui.packs.words import quoted

MOST_BYTES = 10_000_000
SUFFIXES = (".toml", ".json")
TOO_LARGE = f"too large; the limit is {MOST_BYTES // 1_000_000} MB in a pack"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_ZIP_ENCRYPTED_FLAG = 0x1
_MISNAMED = re.compile(r"(.+\.(?:toml|json))[^a-z].*", re.IGNORECASE)
_OTHER_DATA_SUFFIXES = (".txt", ".tml", ".yaml", ".yml", ".zip")


def is_hidden(name: str) -> bool:
    """Whether a file is ignored in silence, as a hidden, backup, system or schema file is."""
    name = name.lower()
    return name.startswith((".", "__", "~$")) or name.endswith(("schema.json", "~", *_SYSTEM_FILES))


def skipped(path: Path) -> Problem:
    """A warning that a file is not read, which says how to make it load."""
    if meant := _MISNAMED.fullmatch(path.name):
        fix = f"rename it to {quoted(meant[1])}"
    elif path.suffix.lower() in (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz"):
        fix = "unpack it"
    else:
        fix = "write it as TOML or JSON, with a name that ends in `.toml` or `.json`"
    return Problem(str(path), None, "", f"skipped; to load it, {fix}")


def contents(path: Path, ignored: list[Problem]) -> Iterator[tuple[Path, bytes]]:
    """Yields the path and bytes of each file of a pack, with `pack.toml` first.

    A file is cut off just past the size limit. Files that look like pack data but are not read are
    added to `ignored`. Raises `Unreadable` or `OSError`.
    """
    if not path.exists():
        raise Unreadable("no such file or folder")
    if path.suffix.lower() == ".zip" and not path.is_dir():
        yield from _files_in_zip(path, ignored)
        return
    for file in _files_in_folder(path, ignored) if path.is_dir() else [path]:
        with file.open("rb") as stream:
            yield file, stream.read(MOST_BYTES + 1)


def is_main_file(path: Path) -> bool:
    """Whether a file is a pack's main one: `pack.toml` or `pack.json`."""
    return path.stem.lower() == "pack" and path.suffix.lower() in SUFFIXES


def _data_files(paths: list[Path], ignored: list[Problem]) -> list[Path]:
    """The TOML and JSON files among `paths`. Other likely pack data is noted in `ignored`."""
    others = [path for path in paths if path.suffix.lower() not in SUFFIXES]
    ignored += [
        skipped(path)
        for path in others
        if (_MISNAMED.fullmatch(path.name) or path.suffix.lower() in _OTHER_DATA_SUFFIXES)
        and not path.name.lower().startswith(("readme", "licen"))
    ]
    return [path for path in paths if path.suffix.lower() in SUFFIXES]


def _files_in_folder(top: Path, ignored: list[Problem]) -> Iterator[Path]:
    """Yields the data files in a pack's folder and its subfolders, the main file first."""
    inside = sorted(top.iterdir())
    if not (main_files := list(filter(is_main_file, inside))):
        ignored += [skipped(path) for path in inside if path.name.lower().startswith("pack.")]
        lower = [path.name for path in inside if os.path.isfile(path / "pack.toml")]
        fix = f"; move {quoted(lower[0])} out of it" if lower else ""
        raise Unreadable(f"a folder needs a `pack.toml` to be a pack{fix}")
    yield from main_files
    for folder, folders, names in os.walk(top, onerror=_raise):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for link in filter(os.path.islink, (os.path.join(folder, name) for name in folders)):
            ignored.append(
                Problem(link, None, "", "skipped; put the folder here, not a link to it")
            )
        paths = [Path(folder, name) for name in sorted(names) if not is_hidden(name)]
        yield from (path for path in _data_files(paths, ignored) if path not in main_files)


def _files_in_zip(path: Path, ignored: list[Problem]) -> Iterator[tuple[Path, bytes]]:
    """Yields the path and bytes of each data file in a zipped pack, the main file first.

    Nothing is written to the disk, so a member's name cannot reach another file.
    """
    if path.stat().st_size > MOST_BYTES:
        raise Unreadable(TOO_LARGE)
    try:
        with ZipFile(path) as archive:
            members = {}
            for member in archive.infolist():
                if not member.filename:
                    raise BadZipFile("a file in it has no name")
                parts = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
                if not member.is_dir() and not any(is_hidden(p) for p in parts if p != ".."):
                    if (file := path.joinpath(*parts)) in members:
                        raise Unreadable(f"it holds {quoted(member.filename)} twice; zip it again")
                    members[file] = member
            for file in _main_file_first(_data_files(sorted(members), ignored)):
                member = members[file]
                # Other methods unpack without regard to how much was asked for.
                encrypted = member.flag_bits & _ZIP_ENCRYPTED_FLAG
                if encrypted or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Unreadable("this zip has a password or an unusual compression; unpack it")
                with archive.open(member) as stream:
                    yield file, stream.read(MOST_BYTES + 1)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise Unreadable(f"not a sound zip file ({error}); fetch or zip it again") from None


def _main_file_first(paths: list[Path]) -> list[Path]:
    """A zip's files with the main one first. Raises `Unreadable` unless they are one pack."""
    if len(paths) == 1:
        return paths
    main_file = min(filter(is_main_file, paths), key=lambda path: len(path.parts), default=None)
    if main_file is None or not all(path.is_relative_to(main_file.parent) for path in paths):
        fix = "one `.toml` or `.json` file, or one folder with a `pack.toml`"
        raise Unreadable(f"a zip must hold one pack: {fix}")
    return sorted(paths, key=lambda path: path != main_file)


def _raise(error: OSError) -> None:
    """Raises an error that `os.walk` would otherwise ignore."""
    raise error
