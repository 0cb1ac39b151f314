"""The networks in training, and the recent experience that they learn from."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from s3tui_ai.fights.networks import Array

from .fitting import (
    LEARNING_RATE,
    Generation,
    Network,
    exported,
    fit_policy,
    fit_values,
    new_policy_network,
    new_value_network,
)
from .games import Experience

WINDOW = 10
"""The number of generations that are learned from."""
FINAL_RATES = (1.0, 0.7, 0.4, 0.2)
"""The last generation is followed by a pass at each of these shares of the learning rate."""


class Learner:
    """Keeps the value network and the policy networks, which the first experience sizes."""

    def __init__(self) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)
        self._generations: list[Generation] = []
        self._value: Network | None = None
        self._policies: dict[str, Network] = {}

    def weights(self, precision: Any = np.float64) -> dict[str, Array]:
        """Returns the latest weights. Before any learning there are none."""
        networks = [self._value, *self._policies.values()] if self._value else []
        return {name: layer.astype(precision) for name, layer in exported(networks).items()}

    def learn(self, parts: Sequence[Experience], last: bool) -> str:
        """Adds a generation, refits every network, and returns their losses as text."""
        generation = Generation(parts)
        self._generations = [*self._generations, generation][-WINDOW:]
        if self._value is None:
            self._create_networks(generation)
        rates = [LEARNING_RATE * share for share in (FINAL_RATES if last else (1.0,))]
        with ThreadPoolExecutor(1) as other_core:
            values = other_core.submit(self._fit_values, rates)
            losses = {name: self._fit_policy(name, rates) for name in self._policies}
        losses["value"] = values.result()
        text = ", ".join(f"{name} {loss:.4f}" for name, loss in losses.items())
        return f"{len(generation.scores):,} turns; {text}"

    def _create_networks(self, generation: Generation) -> None:
        """Creates networks whose inputs are standardised by this generation's."""
        columns = defaultdict(list)
        for _, *inputs in generation.groups:
            for index, part in enumerate(inputs):
                columns[index].append(part.flatten(0, -2).numpy())
        self._value = new_value_network([np.concatenate(parts) for parts in columns.values()])
        for name, batches in sorted(generation.lessons.items()):
            rows = np.concatenate([lessons.rows for lessons in batches])
            self._policies[name] = new_policy_network(name, rows)

    def _fit_values(self, rates: list[float]) -> float:
        """Makes a pass at each rate, and returns the last one's loss."""
        assert self._value
        return [fit_values(self._value, self._generations, rate) for rate in rates][-1]

    def _fit_policy(self, name: str, rates: list[float]) -> float:
        """Makes a pass at each rate, and returns the last one's loss."""
        batches = [batch for one in self._generations for batch in one.lessons[name]]
        return [fit_policy(self._policies[name], name, batches, rate) for rate in rates][-1]
