"""The arithmetic of the value and policy networks.

Training runs the same functions on PyTorch's tensors. Results are rounded, so that the order in
which a machine adds numbers cannot reach a choice.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .rows import Row

Array = NDArray[Any]
Weights = Mapping[str, Any]
"""Each layer's matrix, by name. The first feature of every input is 1, and stands for a bias."""
_ROUNDER = 2.0**32
"""Adding this and taking it away rounds to a millionth, several times faster than `round`."""


class Board(NamedTuple):
    """The value network's input. Fighters whom nothing tells apart share one row."""

    situation: Row
    heroes: list[Row]
    """A row's second feature is the number of fighters that it counts for."""
    foes: list[Row]
    pairs: list[Row]
    """For each hero, their attack on each foe and that foe's on them."""


class Operations(NamedTuple):
    """The functions that NumPy and PyTorch spell differently."""

    relu: Callable[[Any], Any]
    largest: Callable[[Any, int], Any]
    join: Callable[[Sequence[Any], int], Any]


NUMPY = Operations(lambda sums: np.maximum(sums, 0.0), np.maximum.reduce, np.concatenate)


@cache
def shipped_weights() -> Weights:
    """Returns the weights that `python -m tools.training` wrote."""
    with (files("s3tui_ai.fights") / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float64) for name in stored}


def policy_network(weights: Weights, name: str, rows: Any, ops: Operations = NUMPY) -> Any:
    """Scores each row with the policy network of this name."""
    hidden = ops.relu(rows @ weights[name])
    return ops.relu(hidden @ weights[name + ".hidden"]) @ weights[name + ".out"]


def value_network(weights: Weights, inputs: Sequence[Any], ops: Operations = NUMPY) -> Any:
    """Returns the heroes' log odds on each board of a batch, as `board_arrays` lays them out.

    Each hero-and-foe pair is summed up first, then each fighter from their pairs, and last the
    fight from its fighters. So the network suits any number of them.
    """
    situation, heroes, foes, pairs = inputs

    def layer(name: str, features: Any) -> Any:
        flat = features.reshape(-1, features.shape[-1]) @ weights[name]
        return flat.reshape(*features.shape[:-1], -1)

    def pooled(summaries: Any, counts: Any, axis: int) -> Any:
        return ops.join([(summaries * counts).sum(axis) / 4, ops.largest(summaries, axis)], -1)

    fighters = layer("hero.pair", heroes)[:, :, None] + layer("foe.pair", foes)[:, None]
    duels = ops.relu(layer("pair", pairs) + fighters + layer("rules", situation)[:, None, None])
    duels = ops.relu(layer("pair.hidden", duels)) * (heroes[:, :, None, :1] * foes[:, None, :, :1])
    sides = []
    for side, rows, facing in (
        ("hero", heroes, pooled(duels, foes[:, None, :, 1:2], 2)),
        ("foe", foes, pooled(duels, heroes[:, :, None, 1:2], 1)),
    ):
        sums = layer(side, rows) + layer(side + ".duels", facing)
        summaries = ops.relu(sums + layer(side + ".situation", situation)[:, None]) * rows[:, :, :1]
        sides.append(pooled(summaries, rows[:, :, 1:2], 1))
    whole = ops.relu(ops.join(sides, -1) @ weights["sides"] + situation @ weights["situation"])
    return whole @ weights["out"]


def row_array(rows: Sequence[Row]) -> Array:
    """Returns rows of one length as a matrix."""
    return np.frombuffer(b"".join(rows)).reshape(len(rows), -1)


def board_arrays(boards: Sequence[Board]) -> list[Array]:
    """Returns the situations, heroes, foes and pairs of some boards, padded with zeros."""
    heroes = max([len(board.heroes) for board in boards])
    foes = max([len(board.foes) for board in boards])
    first = boards[0]
    fighter, pair = len(first.heroes[0]), len(first.pairs[0]) // len(first.foes)

    def padded(rows: list[Row], size: int) -> Row:
        return b"".join(rows).ljust(size, b"\0")

    hero_rows = [padded(board.heroes, heroes * fighter) for board in boards]
    foe_rows = [padded(board.foes, foes * fighter) for board in boards]
    pair_rows = [
        padded([row.ljust(foes * pair, b"\0") for row in board.pairs], heroes * foes * pair)
        for board in boards
    ]
    return [
        row_array([board.situation for board in boards]),
        row_array(hero_rows).reshape(len(boards), heroes, -1),
        row_array(foe_rows).reshape(len(boards), foes, -1),
        row_array(pair_rows).reshape(len(boards), heroes, foes, -1),
    ]


def rounded(outputs: Array) -> list[float]:
    """Returns a network's outputs, rounded."""
    return [output + _ROUNDER - _ROUNDER for output in outputs.tolist()]
