"""An act's map. It follows from the lots that were drawn as the run began."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Any, NamedTuple, TypeVar

from s3tui.engine.dice import CoinStream, Die, Faces
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.systems.s3.campaign.acts import Act
from s3tui.systems.s3.campaign.influences import Kind
from s3tui.systems.s3.campaign.stops import Prize, Stop

T = TypeVar("T")
_THROWN_COINS, _SEED_COINS = 16, 32
_COINS = _THROWN_COINS + _SEED_COINS
"""The coins in the lots. Some are thrown, and the rest spell the seed, so no two share a map."""
_SHORT_SEEDS = 256
"""The thrown coins alone tell the seeds below this apart, and these keep their well-known maps."""
_PRIZES: dict[Kind, tuple[Prize, ...]] = {
    "boss": ("any",),
    "elite": ("keepsake",),
    "chase": ("gear", "keepsake"),
    "ride": ("gear", "keepsake"),
}


class _EvenOdds(Sequence[tuple[int, float]]):
    """Every value of the lots with its chance. They are too many to hold in a list."""

    def __len__(self) -> int:
        return 1 << _COINS

    def __getitem__(self, index: Any) -> Any:
        return range(len(self))[index], 1 / len(self)


class Lots(Die, frozen=True):
    """A row of coins, read as a binary number."""

    def cast(self, rng: Random) -> Faces:
        """Draws the number that fixes the maps, from thrown coins and any long game seed."""
        thrown = rng.getrandbits(_THROWN_COINS)
        if not isinstance(rng, CoinStream) or rng.game_seed < _SHORT_SEEDS:
            return (thrown,)
        return (rng.game_seed % 2**_SEED_COINS * 2**_THROWN_COINS + thrown,)

    def read(self, faces: Faces) -> int:
        """Returns the number that was drawn."""
        return faces[0]

    def odds(self) -> Sequence[tuple[int, float]]:
        """Returns the same chance for every number that can be drawn."""
        return _EvenOdds()

    def report(self, faces: Faces) -> Thrown:
        """Returns the drawn number as one row of coins, for display."""
        coins = tuple(faces[0] >> coin & 1 for coin in range(_COINS))
        return Thrown(0, (ThrownRow("Lots", coins, f"map {faces[0]}", (1,) * _COINS),), sum(coins))


class Place(NamedTuple):
    """One position on a map: its stop, its kind of reward and the roads out of it."""

    stop: Stop
    prize: Prize
    """What a reward here is mostly made of, unless the stop says."""
    onward: tuple[int, ...]
    """The lanes of the next leg that this place leads to."""


ActMap = tuple[tuple[Place, ...], ...]
"""An act's places, by leg and then by lane. The last leg is the boss, alone."""


def dealer(lots: int, *purpose: object) -> Random:
    """A random generator that depends only on the run's lots and on the purpose."""
    return Random(repr((lots, *purpose)))


def shuffled(things: Sequence[T], rng: Random) -> list[T]:
    """A shuffled copy of the things.

    It uses only `rng.random`, which gives the same numbers in every version of Python.
    """
    return sorted(things, key=lambda _: rng.random())


def draw_map(act: Act, rng: Random) -> ActMap:
    """Returns a random map of an act: each place's stop, prize and roads, up to the boss."""
    legs: list[list[Kind]] = [shuffled(leg, rng)[: act.lanes] for leg in act.legs]
    legs.append(["boss"])
    decks: dict[Kind, Iterator[Stop]] = {
        kind: cycle(shuffled(act.pool(kind), rng))
        for kind in sorted({kind for leg in legs for kind in leg})
    }
    return tuple(
        tuple(
            Place(
                next(decks[kind]),
                shuffled(_PRIZES.get(kind, ("talent", "gear")), rng)[0],
                _onward(lane, len(following), rng),
            )
            for lane, kind in enumerate(leg)
        )
        for leg, following in zip(legs, [*legs[1:], []], strict=True)
    )


def _onward(lane: int, lanes: int, rng: Random) -> tuple[int, ...]:
    """The lanes of the next leg that a lane leads to: two of three, or all if there are fewer."""
    if lanes < 3:
        return tuple(range(lanes))
    if lane == 1:
        return shuffled([(0, 1), (1, 2), (0, 2)], rng)[0]
    return (0, 1) if lane == 0 else (1, 2)
