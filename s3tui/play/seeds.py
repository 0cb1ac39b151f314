"""Separate random streams, all derived from one seed."""

from hashlib import blake2b
from random import Random
from secrets import randbelow


def fresh_seed() -> int:
    """Short enough to read out to a friend."""
    return randbelow(10**9)


def derive(seed: int, *purpose: object) -> int:
    """The seed of one purpose. The same on every machine, and short enough for any JSON reader."""
    digest = blake2b(repr((seed, *purpose)).encode(), digest_size=6).digest()
    return int.from_bytes(digest)


def stream(seed: int, *purpose: object) -> Random:
    return Random(derive(seed, *purpose))
