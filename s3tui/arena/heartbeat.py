"""Shared memory in which a worker shows what it is doing, even when it cannot speak."""

import os
import sys
from contextlib import suppress
from mmap import mmap
from tempfile import NamedTemporaryFile
from uuid import uuid4

# The slots. SINCE is when the policy in SEAT was called, and 0 once it has answered.
# LUCK is the heroes' luck so far in the game, and THROWS the number of throws that it comes from.
SLOTS = 6
GAME, SEAT, SINCE, DECISIONS, LUCK, THROWS = range(SLOTS)
_BYTES = SLOTS * 8


def new_heartbeat() -> str:
    """Creates a heartbeat, and returns the name by which to open it.

    The name is a temporary file's path, except on Windows, which cannot delete a mapped file.
    """
    if sys.platform == "win32":
        return f"s3tui-{uuid4().hex}"
    with NamedTemporaryFile(prefix="s3tui-", delete=False) as file:
        file.write(bytes(_BYTES))
    return file.name


def open_heartbeat(name: str) -> "memoryview[float]":
    """Maps a heartbeat into this process, as an array with a float for each slot."""
    if sys.platform == "win32":
        return memoryview(mmap(-1, _BYTES, tagname=name)).cast("d")
    with open(name, "r+b") as file:
        return memoryview(mmap(file.fileno(), _BYTES)).cast("d")


def unlink_heartbeat(name: str) -> None:
    """Deletes a heartbeat's file. Processes that have it open can still use it."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.unlink(name)
