"""Which files make up a pack, be it a file, a folder or a zip, and which are passed over."""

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
_LITTER = ("thumbs.db", "desktop.ini")
_MISNAMED = re.compile(r"(.+\.(?:toml|json))[^a-z].*", re.IGNORECASE)
_DATA = (".txt", ".tml", ".yaml", ".yml", ".zip")


def is_hidden(name: str) -> bool:
    """What editors, Python and file managers leave behind, and our schema."""
    name = name.lower()
    return name.startswith((".", "__", "~$")) or name.endswith(("schema.json", "~", *_LITTER))


def skipped(path: Path) -> Problem:
    """Why a file is not read, with the fix."""
    if meant := _MISNAMED.fullmatch(path.name):
        fix = f"rename it to {quoted(meant[1])}"
    elif path.suffix.lower() in (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz"):
        fix = "unpack it"
    else:
        fix = "write it as TOML or JSON, with a name that ends in `.toml` or `.json`"
    return Problem(str(path), None, "", f"skipped; to load it, {fix}")


def contents(path: Path, passed: list[Problem]) -> Iterator[tuple[Path, bytes]]:
    """Each file, the head first, cut off past the limit. Raises `Unreadable` or `OSError`.

    What looks like pack data but is not read is added to `passed`.
    """
    if not path.exists():
        raise Unreadable("no such file or folder")
    if path.suffix.lower() == ".zip" and not path.is_dir():
        yield from _unzipped(path, passed)
        return
    for file in _in_folder(path, passed) if path.is_dir() else [path]:
        with file.open("rb") as stream:
            yield file, stream.read(MOST_BYTES + 1)


def _is_head(path: Path) -> bool:
    return path.stem.lower() == "pack" and path.suffix.lower() in SUFFIXES


def _sifted(paths: list[Path], passed: list[Problem]) -> list[Path]:
    others = [path for path in paths if path.suffix.lower() not in SUFFIXES]
    passed += [
        skipped(path)
        for path in others
        if (_MISNAMED.fullmatch(path.name) or path.suffix.lower() in _DATA)
        and not path.name.lower().startswith(("readme", "licen"))
    ]
    return [path for path in paths if path.suffix.lower() in SUFFIXES]


def _in_folder(top: Path, passed: list[Problem]) -> Iterator[Path]:
    inside = sorted(top.iterdir())
    if not (heads := list(filter(_is_head, inside))):
        passed += [skipped(path) for path in inside if path.name.lower().startswith("pack.")]
        lower = [path.name for path in inside if os.path.isfile(path / "pack.toml")]
        fix = f"; move {quoted(lower[0])} out of it" if lower else ""
        raise Unreadable(f"a folder needs a `pack.toml` to be a pack{fix}")
    yield from heads
    for folder, folders, names in os.walk(top, onerror=_raise):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for link in filter(os.path.islink, (os.path.join(folder, name) for name in folders)):
            passed.append(Problem(link, None, "", "skipped; put the folder here, not a link to it"))
        paths = [Path(folder, name) for name in sorted(names) if not is_hidden(name)]
        yield from (path for path in _sifted(paths, passed) if path not in heads)


def _unzipped(path: Path, passed: list[Problem]) -> Iterator[tuple[Path, bytes]]:
    """Nothing is written to the disk, so a member's name can lead nowhere."""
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
            for file in _one_pack(_sifted(sorted(members), passed)):
                member = members[file]
                # Other methods unpack without regard to how much was asked for.
                if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Unreadable("this zip has a password or an unusual compression; unpack it")
                with archive.open(member) as stream:
                    yield file, stream.read(MOST_BYTES + 1)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise Unreadable(f"not a sound zip file ({error}); fetch or zip it again") from None


def _one_pack(paths: list[Path]) -> list[Path]:
    if len(paths) == 1:
        return paths
    head = min(filter(_is_head, paths), key=lambda path: len(path.parts), default=None)
    if head is None or not all(path.is_relative_to(head.parent) for path in paths):
        fix = "one `.toml` or `.json` file, or one folder with a `pack.toml`"
        raise Unreadable(f"a zip must hold one pack: {fix}")
    return sorted(paths, key=lambda path: path != head)


def _raise(error: OSError) -> None:
    raise error
