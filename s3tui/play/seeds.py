"""Separate random streams, all derived from one seed."""

from hashlib import blake2b
from random import Random
from secrets import randbelow

from s3tui.engine.dice import CoinStream
from s3tui.engine.sandbox import current_sandbox


def fresh_seed() -> int:
    """Returns a new random seed that is short enough to read out to a friend."""
    if sandbox := current_sandbox():
        return sandbox.seeds.randrange(10**9)
    return randbelow(10**9)


def derive(seed: int, *purpose: object) -> int:
    """Returns a seed for one purpose. It is the same on every machine, and fits in JSON."""
    digest = blake2b(repr((seed, *purpose)).encode(), digest_size=6).digest()
    return int.from_bytes(digest)


def stream(seed: int, *purpose: object) -> Random:
    """Returns the random generator that the seed gives for one purpose."""
    return Random(derive(seed, *purpose))


def coin_stream(seed: int) -> CoinStream:
    """Returns the stream that the game with this seed casts its dice from."""
    coins = CoinStream(derive(seed, "coins"))
    coins.game_seed = seed
    return coins
