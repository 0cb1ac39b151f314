"""Fits the networks to self-play: values by TD(λ), and policies to the search's grades."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import numpy as np
import torch
from s3tui_ai.fights.networks import Array, Operations, policy_network, value_network
from s3tui_ai.self_play import td_targets
from torch import Tensor

from .games import TEMPERATURE, Experience, Lessons

PAIR_WIDTH, DUEL_WIDTH, FIGHTER_WIDTH, WHOLE_WIDTH = 48, 32, 64, 64
POLICY_WIDTHS = 56, 32
TRACE = 0.75
"""TD(λ): how much of a turn's target is the later result, and how little the next value."""
BATCH, LEARNING_RATE = 384, 3e-3
MEMORY = 1.5
"""Weight decay is set so that a network forgets over about this many passes through its data."""
LEAST_STEPS = 300
"""A pass through less data than this is repeated."""
_LEAST_SPREAD = 0.35
"""A feature's standard deviation counts as at least this, so that rare ones are not blown up."""
TORCH = Operations(torch.relu, torch.amax, torch.cat)
Layers = dict[str, Tensor]


class Network:
    """Trainable layers. Those that read features work as if the features were standardised."""

    def __init__(self, shapes: dict[str, tuple[int, ...]], samples: dict[str, Array]) -> None:
        """`samples` has examples of the input of each layer that reads features."""
        self._layers = {
            name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()
        }
        for name, layer in self._layers.items():
            layer *= 0.05 if name.endswith("out") else 0.8
            layer.requires_grad_()
        self._scales = {name: _scaling(rows) for name, rows in samples.items()}
        self._optimizer = torch.optim.AdamW(self._layers.values(), betas=(0.9, 0.99), fused=True)

    def layers(self) -> Layers:
        """Returns the matrices for raw features."""
        return {
            name: self._scales[name] @ layer if name in self._scales else layer
            for name, layer in self._layers.items()
        }

    def fit(self, losses: Sequence[Callable[[Layers], Tensor]], rate: float) -> float:
        """Takes a step for each batch's loss at a rate that falls to 0. Returns the mean loss."""
        losses = [*losses] * -(-LEAST_STEPS // len(losses))
        Random(len(losses)).shuffle(losses)
        settings, total = self._optimizer.param_groups[0], 0.0
        settings["weight_decay"] = 1 / (LEARNING_RATE * MEMORY * len(losses))
        for step, loss_of in enumerate(losses):
            settings["lr"] = rate * min(1, 1.5 * (1 - step / len(losses)))
            loss = loss_of(self.layers())
            self._optimizer.zero_grad()
            loss.backward()
            self._optimizer.step()
            total += loss.item()
        return total / len(losses)


def _scaling(rows: Array) -> Tensor:
    """Returns the matrix that standardises such rows, whose first feature is always 1."""
    rows = rows.reshape(-1, rows.shape[-1]).astype(np.float32)
    spreads = np.maximum(rows.std(0), _LEAST_SPREAD)
    scaling = np.diag(1 / spreads)
    scaling[0] = -rows.mean(0) / spreads
    scaling[0, 0] = 1
    return torch.from_numpy(scaling)


def new_value_network(inputs: Sequence[Array]) -> Network:
    """Returns an untrained value network for inputs like these."""
    situation, heroes, foes, pairs = inputs
    readers = {
        "pair": (pairs, PAIR_WIDTH),
        "rules": (situation, PAIR_WIDTH),
        "situation": (situation, WHOLE_WIDTH),
    }
    shapes: dict[str, tuple[int, ...]] = {
        "pair.hidden": (PAIR_WIDTH, DUEL_WIDTH),
        "sides": (4 * FIGHTER_WIDTH, WHOLE_WIDTH),
        "out": (WHOLE_WIDTH,),
    }
    for side, rows in ("hero", heroes), ("foe", foes):
        readers[side] = rows, FIGHTER_WIDTH
        readers[f"{side}.pair"] = rows, PAIR_WIDTH
        readers[f"{side}.situation"] = situation, FIGHTER_WIDTH
        shapes[f"{side}.duels"] = 2 * DUEL_WIDTH, FIGHTER_WIDTH
    shapes |= {name: (rows.shape[-1], width) for name, (rows, width) in readers.items()}
    return Network(shapes, {name: rows for name, (rows, _) in readers.items()})


def new_policy_network(name: str, rows: Array) -> Network:
    """Returns an untrained policy network for rows like these."""
    first, second = POLICY_WIDTHS
    shapes = {name: (rows.shape[1], first), f"{name}.hidden": (first, second)}
    return Network({**shapes, f"{name}.out": (second,)}, {name: rows})


class Generation:
    """The experience of one version of the networks, with boards of one shape put together."""

    def __init__(self, parts: Sequence[Experience]) -> None:
        self.luck = np.concatenate([part.luck for part in parts])
        self.explored = np.concatenate([part.explored for part in parts])
        self.scores = np.concatenate([part.scores for part in parts])
        self.lessons: dict[str, list[Lessons]] = defaultdict(list)
        by_shape, first = defaultdict(list), 0
        for part in parts:
            for shape, (numbers, inputs) in part.boards.items():
                by_shape[shape].append([numbers + first, *inputs])
            for name, lessons in part.lessons.items():
                self.lessons[name].append(lessons)
            first += len(part.scores)
        self.groups = [
            [torch.from_numpy(np.concatenate(column)) for column in zip(*group, strict=True)]
            for group in by_shape.values()
        ]
        """For each shape: the turns' numbers, and then the network's inputs."""

    def targets(self, layers: Layers) -> Tensor:
        """Returns each turn's TD(λ) target, by the values that these layers give."""
        values = torch.empty(len(self.scores))
        for group in self.groups:
            for numbers, *inputs in zip(*(part.split(2 * BATCH) for part in group), strict=True):
                odds = value_network(layers, [part.float() for part in inputs], TORCH)
                values[numbers] = odds.sigmoid()
        columns = values, self.scores, self.luck, self.explored
        turns = list(zip(*(column.tolist() for column in columns), strict=True))
        return torch.tensor(td_targets(turns, TRACE))


def fit_values(network: Network, generations: Sequence[Generation], rate: float) -> float:
    """Makes one pass over the generations' boards."""
    losses = []
    for generation in generations:
        with torch.no_grad():
            targets = generation.targets(network.layers())
        for group in generation.groups:
            for picks in torch.randperm(len(group[0])).split(BATCH):
                if len(picks) >= BATCH // 8:
                    losses.append(partial(_value_loss, group, picks, targets))
    return network.fit(losses, rate)


def _value_loss(group: list[Tensor], picks: Tensor, targets: Tensor, layers: Layers) -> Tensor:
    """Returns the squared error of some boards' values, which counts for more near 0 and 1."""
    numbers, *inputs = (part[picks] for part in group)
    odds = value_network(layers, [part.float() for part in inputs], TORCH)
    # Taking luck out can carry a target past 0 or 1, where cross-entropy would have no minimum.
    chances = odds.sigmoid()
    errors = (chances - targets[numbers]).square()
    return (errors / (chances * (1 - chances) + 0.05).detach()).sum() / BATCH


def fit_policy(network: Network, name: str, batches: Sequence[Lessons], rate: float) -> float:
    """Makes one pass over the batches of graded decisions."""
    losses = [partial(_policy_loss, name, lessons) for lessons in batches]
    return network.fit(losses, rate)


def _policy_loss(name: str, lessons: Lessons, layers: Layers) -> Tensor:
    """Returns how far the policy's choices diverge from the grades (Kullback-Leibler)."""
    rows, slots, shares = map(torch.from_numpy, lessons)
    scores = policy_network(layers, name, rows.float(), TORCH)
    unused = torch.full((shares.numel(),), -1e4)
    best = unused.scatter_reduce(0, slots, scores, "amax").view_as(shares)
    return torch.nn.functional.kl_div(best.log_softmax(1), shares, reduction="batchmean")


def exported(networks: Sequence[Network]) -> dict[str, Array]:
    """Returns every layer as play needs it. Policies are scaled to give log odds."""
    layers = {name: layer for network in networks for name, layer in network.layers().items()}
    return {
        name: layer.detach().numpy() * np.float32(TEMPERATURE if name.endswith(".out") else 1)
        for name, layer in layers.items()
    }
