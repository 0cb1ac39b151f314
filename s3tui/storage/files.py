"""Stored files: written atomically, and read only if their format is one that we know."""

import os
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from s3tui.engine.errors import BadInput
from s3tui.packs import problems, syntax
from s3tui.packs.words import fold
from s3tui.storage.upgrades import UnknownField, read_part, upgraded

FORMAT = 1
"""Of the files that people can read and edit."""
SEALED_FORMAT = 2
"""Raise it in a release that adds stored names, or older ones take its saves for damaged."""
T = TypeVar("T")


class Damaged(BadInput):
    """The file is there, but does not hold what it should."""


class TooNew(BadInput):
    """A later version wrote the file. It must be left as it is."""


class Unreadable(BadInput):
    """The file is missing, or we may not read it."""


class Unwritable(BadInput, OSError):
    """The disk is full, the folder is read-only, or the like. The old file is unharmed."""


class _Version(Struct):
    format: int


class _Sealed(Struct):
    format: int
    kind: str
    checksum: int
    body: Raw


def write_atomically(path: Path, data: bytes, backup: Path | None = None) -> None:
    """Leaves the old file or the whole new one, whenever the program dies. Raises `Unwritable`.

    A link, a FIFO or a device is written through. With `backup`, the old file moves there once
    the new one is safely on the disk.
    """
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            _replace(path if backup else Path(os.path.realpath(path)), data, backup)
    except OSError as error:
        raise Unwritable(f"cannot write `{path}`: {cause(error)}") from error


def _replace(path: Path, data: bytes, backup: Path | None) -> None:
    draft = path.parent / f".{secrets.token_hex(6)}.tmp"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # Saves are ordered by this, and a file system's own clock may tick too seldom.
        with suppress(OSError):
            os.utime(draft, ns=(time.time_ns(), time.time_ns()))
        if os.name == "posix":  # Windows could not delete a draft that became read-only
            with suppress(OSError):
                shutil.copymode(path, draft)
        if backup:
            with suppress(FileNotFoundError):
                path.replace(backup)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_stored(path: Path, kind: str, value: Struct) -> None:
    """Writes a struct as readable JSON, with `format` beside its fields. Spares a newer file."""
    with suppress(Damaged, Unreadable):
        read_stored(path, kind, type(value))
    write_document(path, msgspec.to_builtins(value))


def write_document(path: Path, fields: dict[str, Any]) -> None:
    document = {"format": FORMAT} | fields
    write_atomically(path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def read_stored(path: Path, kind: str, shape: type[T]) -> T:
    """What `write_stored` wrote. Raises `Damaged`, `TooNew` or `Unreadable`."""
    with _decoding(path):
        document = msgspec.json.decode(_read(path, FORMAT))
        del document["format"]
        return read_part(kind, document, shape)


def read_edited(path: Path, kind: str) -> dict[str, Any]:
    """The fields of a file that people write by hand. Raises as `read_stored` does."""
    try:
        document = syntax.parse(syntax.decode(_bytes(path)), as_json=True)
    except problems.Unreadable as error:
        raise Damaged(f"`{path}` cannot be used: line {error.line or 1}: {error}") from error
    for key in [key for key in document if fold(key) == "format"]:
        # One that is no format number stays among the fields, to be refused like any wrong value.
        with suppress(msgspec.ValidationError, Damaged):
            _check_format(path, msgspec.convert(document[key], int, strict=False), FORMAT)
            del document[key]
    fields: dict[str, Any] = upgraded(kind, document)
    return fields


def read_or_default(path: Path, kind: str, shape: type[T], warn: Callable[[str], object]) -> T:
    """Never fails. If the file is unusable, `warn` is told; a damaged one is set aside."""
    try:
        if os.path.exists(path):
            return read_stored(path, kind, shape)
    except Damaged as error:
        warn(f"{error}. {set_aside(path)}")
    except BadInput as error:
        warn(f"{error}. Going on without it.")
    return shape()


def seal(kind: str, value: Struct) -> bytes:
    """JSON with a checksum, for what nobody should edit: one wrong digit could be any mischief."""
    body = msgspec.json.encode(value)
    return msgspec.json.encode(_Sealed(SEALED_FORMAT, kind, zlib.crc32(body), Raw(body)))


def read_sealed(path: Path, kind: str, shape: type[T]) -> T:
    """What `seal` made. Raises as `read_stored` does."""
    with _decoding(path):
        return read_part(kind, msgspec.json.decode(_unseal(path, kind)), shape)


def peek_sealed(path: Path, kind: str, shape: type[T]) -> T:
    """Only the fields that `shape` has, which is quick. Raises as `read_stored` does."""
    with _decoding(path):
        return msgspec.json.decode(_unseal(path, kind), type=shape)


def _unseal(path: Path, kind: str) -> bytes:
    sealed = msgspec.json.decode(_read(path, SEALED_FORMAT), type=_Sealed)
    body = bytes(sealed.body)
    # A JSON formatter may have been over it, which harms nothing.
    if sealed.checksum not in (zlib.crc32(body), zlib.crc32(msgspec.json.format(body, indent=-1))):
        raise Damaged(f"`{path}` is damaged: its checksum does not match")
    if sealed.kind != kind:
        raise Damaged(f"`{path}` is not a {kind}: its kind is {sealed.kind[:20]!r}")
    return body


@contextmanager
def _decoding(path: Path) -> Iterator[None]:
    try:
        yield
    except UnknownField as error:
        raise TooNew(f"`{path}` {error}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(f"`{path}` is damaged, or is not one of our files: {error}") from error


def set_aside(path: Path) -> str:
    """Renames a damaged file so that nothing overwrites it. Says where it is now."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    try:
        target = next(name for name in names if not name.exists())
        path.rename(target)
    except OSError as error:
        return f"It could not be set aside: {cause(error)}."
    return f"It was set aside as `{target.name}`."


def listed(folder: Path, pattern: str = "*.json") -> list[Path]:
    """The files of a folder that may be missing or unreadable."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def folder_fault(folder: Path) -> str | None:
    """Why a folder's files are out of reach, if it is there and they are."""
    try:
        os.listdir(folder)
        os.stat(os.path.join(folder, "."))  # listing a folder and entering it are separate rights
    except FileNotFoundError:
        return None
    except OSError as error:
        return f"cannot open `{folder}`: {cause(error)}"
    return None


def sweep(folder: Path) -> None:
    """Deletes the half-written files that kills have left. A recent one may still be in use."""
    pattern = f".{'[0-9a-f]' * 12}.tmp"
    for path in listed(folder, pattern) + listed(folder, f"*/{pattern}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > 3600:
                path.unlink()


def cause(error: OSError) -> str:
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot read `{path}`: {cause(error)}") from error


def _read(path: Path, newest: int) -> bytes:
    data = _bytes(path).removeprefix(b"\xef\xbb\xbf")
    _check_format(path, msgspec.json.decode(data, type=_Version).format, newest)
    return data


def _check_format(path: Path, version: int, newest: int) -> None:
    if version > newest:
        raise TooNew(
            f"`{path}` is from a newer version of s3tui (format {version}, and this one reads "
            f"format {newest}); upgrade to use it"
        )
    if version < 1:
        raise Damaged(f"`{path}` is damaged: there is no format {version}")
