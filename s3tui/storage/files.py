"""Stored files: written atomically, and read only if their format is one that we know."""

import lzma
import os
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from s3tui.engine.errors import BadInput
from s3tui.packs import problems, syntax
from s3tui.packs.words import fold
from s3tui.storage.upgrades import UnknownField, apply_upgrades, read_part

FORMAT = 1
"""Of the files that people can read and edit."""
SEALED_FORMAT = 6
"""Raise it in a release that adds stored names, or older ones take its replays for damaged."""
MOST_UNPACKED_MB = 200
"""The limit on what compressed data may hold, since a replay may be a stranger's."""
Timestamp = Annotated[datetime, Meta(tz=True)]
T = TypeVar("T")


class Damaged(BadInput):
    """The file is there, but does not hold what it should."""


class TooNew(BadInput):
    """A later version wrote the file. It must be left as it is."""


class Inaccessible(BadInput):
    """The file is missing, or we may not read it."""


class Unwritable(BadInput, OSError):
    """The disk is full, the folder is read-only, or the like. The old file is unharmed."""


class _Version(Struct):
    """The format number of a stored file, read before the rest."""

    format: int


class _Sealed(Struct):
    """The envelope of a sealed file, which holds its body and checksum."""

    format: int
    kind: str
    checksum: int
    body: Raw
    """JSON. From format 3 on, it is compressed and written as a base64 string."""


def write_atomically(path: Path, data: bytes) -> None:
    """Writes a file so that a crash leaves the old or the new one whole. Raises `Unwritable`.

    A link, a FIFO or a device is written through.
    """
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise Unwritable(f"cannot write `{path}`: {cause(error)}") from error


def _replace(path: Path, data: bytes) -> None:
    """Writes the data to a temporary file, syncs it, and renames it to `path`."""
    draft = path.parent / f".{secrets.token_hex(6)}.tmp"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # Arena runs are ordered by this, and a file system's own clock may tick too seldom.
        with suppress(OSError):
            os.utime(draft, ns=(time.time_ns(), time.time_ns()))
        if os.name == "posix":  # Windows could not delete a draft that became read-only
            with suppress(OSError):
                shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_stored(path: Path, kind: str, value: Struct) -> None:
    """Writes a struct as readable JSON, with `format` beside its fields. Spares a newer file."""
    with suppress(Damaged, Inaccessible):
        read_stored(path, kind, type(value))
    write_document(path, msgspec.to_builtins(value))


def write_document(path: Path, fields: dict[str, Any]) -> None:
    """Writes the fields atomically as readable JSON, with the current `format`."""
    document = {"format": FORMAT} | fields
    write_atomically(path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def read_stored(path: Path, kind: str, shape: type[T]) -> T:
    """Reads a file that `write_stored` wrote. Raises `Damaged`, `TooNew` or `Inaccessible`."""
    with decoding(f"`{path}`"):
        document = msgspec.json.decode(_read(path, FORMAT))
        del document["format"]
        return read_part(kind, document, shape)


def read_edited(path: Path, kind: str) -> dict[str, Any]:
    """The fields of a file that people write by hand. Raises as `read_stored` does."""
    try:
        document = syntax.parse(syntax.decode(read_bytes(path)), as_json=True)
    except problems.Unreadable as error:
        raise Damaged(f"`{path}` cannot be used: line {error.line or 1}: {error}") from error
    for key in [key for key in document if fold(key) == "format"]:
        # One that is no format number stays among the fields, to be refused like any wrong value.
        with suppress(msgspec.ValidationError, Damaged):
            check_format(path, msgspec.convert(document[key], int, strict=False), FORMAT)
            del document[key]
    fields: dict[str, Any] = apply_upgrades(kind, document)
    return fields


def compress(data: bytes) -> bytes:
    """Returns the data compressed with LZMA at a fast preset."""
    # Unlike zlib, xz finds repeats that are far apart, as a campaign's fighters are.
    return lzma.compress(data, preset=2)


def decompress(data: bytes) -> bytes:
    """Reverses `compress`. Call it inside `decoding`, which reports damaged data."""
    unpacker = lzma.LZMADecompressor(memlimit=2**27)
    unpacked = unpacker.decompress(data, max_length=MOST_UNPACKED_MB * 10**6)
    if not unpacker.eof:
        raise lzma.LZMAError(f"it is cut short, or holds more than {MOST_UNPACKED_MB} MB")
    return unpacked


def seal(kind: str, value: Struct) -> bytes:
    """Encodes a value as JSON with a checksum, so that any edit or damage is detected."""
    body = msgspec.json.encode(value)
    packed = Raw(msgspec.json.encode(compress(body)))
    return msgspec.json.encode(_Sealed(SEALED_FORMAT, kind, zlib.crc32(body), packed))


def read_sealed(path: Path, kind: str, shape: type[T]) -> T:
    """Reads a file that holds the output of `seal`. Raises as `read_stored` does."""
    with decoding(f"`{path}`"):
        return read_part(kind, msgspec.json.decode(_unseal(path, kind)), shape)


def _unseal(path: Path, kind: str) -> bytes:
    """Returns the body of a sealed file, after checking its checksum and its kind."""
    sealed = msgspec.json.decode(_read(path, SEALED_FORMAT), type=_Sealed)
    if sealed.format < 3:
        body = bytes(sealed.body)
    else:
        body = decompress(msgspec.json.decode(sealed.body, type=bytes))
    # A JSON formatter may have been over it, which harms nothing.
    if sealed.checksum not in (zlib.crc32(body), zlib.crc32(msgspec.json.format(body, indent=-1))):
        raise Damaged(f"`{path}` is damaged: its checksum does not match")
    if sealed.kind != kind:
        raise Damaged(f"`{path}` is not a {kind}: its kind is {sealed.kind[:20]!r}")
    return body


@contextmanager
def decoding(source: str) -> Iterator[None]:
    """Turns a failure to decode stored data into `Damaged` or `TooNew`, naming its source."""
    try:
        yield
    except UnknownField as error:
        raise TooNew(f"{source} {error}") from error
    except (
        msgspec.DecodeError,
        lzma.LZMAError,
        zlib.error,
        LookupError,
        UnicodeError,
        RecursionError,
    ) as error:
        raise Damaged(f"{source} is damaged, or is not one of our files: {error}") from error


def set_aside(path: Path) -> str:
    """Renames a damaged file so that nothing overwrites it. Says where it is now."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    try:
        target = next(name for name in names if not name.exists())
        path.rename(target)
    except OSError as error:
        return f"It could not be set aside: {cause(error)}."
    return f"It was set aside as `{target.name}`."


def unused_path(path: Path) -> Path:
    """The path itself, or if that is taken, the first free one with a number after its stem."""
    if not os.path.exists(path):
        return path
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in numbered if not os.path.exists(other))


def file_slug(text: str) -> str:
    """A short form of a name that is safe in a file's name on any platform."""
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:40] or "game"


def list_folder(folder: Path, pattern: str = "*.json") -> list[Path]:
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
    for path in list_folder(folder, pattern) + list_folder(folder, f"*/{pattern}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > 3600:
                path.unlink()


def cause(error: OSError) -> str:
    """Returns the system's reason for an error, worded to follow a colon."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


def read_bytes(path: Path) -> bytes:
    """Reads a file, or raises `Inaccessible`."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise Inaccessible(f"cannot read `{path}`: {cause(error)}") from error


def _read(path: Path, newest: int) -> bytes:
    """Reads a JSON file without any byte order mark, and checks its format number."""
    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    check_format(path, msgspec.json.decode(data, type=_Version).format, newest)
    return data


def check_format(path: Path, version: int, newest: int) -> None:
    """Raises `TooNew` or `Damaged` unless the version is from 1 to `newest`."""
    if version > newest:
        raise TooNew(
            f"`{path}` is from a newer version of s3tui (format {version}, and this one reads "
            f"format {newest}); upgrade to use it"
        )
    if version < 1:
        raise Damaged(f"`{path}` is damaged: there is no format {version}")
