"""Fits the network to games by TD(λ), with the luck of the throws taken out."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
import torch
from s3tui_ai.prior.network import LARGEST, UNIT
from torch import Tensor, nn

from .games import Turn

WIDTH, HIDDEN = 96, 64
TRACE = 0.5
"""TD(λ): how much of a turn's target is the later result, and how little the next value."""
BIAS_L2 = 3.0
"""The strength of the L2 penalty that pulls each fight's bias towards 0."""
EPOCHS, BATCH, RATE, DECAY, DROPOUT = 8, 1024, 5e-3, 0.4, 0.15
Side = tuple[Tensor, Tensor]
"""One side's rows in a batch of turns, and the turn that each belongs to."""


class Turns:
    """The training turns as tensors, with the rows of all turns end to end."""

    def __init__(self, fights: Sequence[Sequence[Turn]]) -> None:
        turns = [turn for fight in fights for turn in fight]
        self.fights = torch.tensor([n for n, fight in enumerate(fights) for _ in fight])
        self._whole = torch.from_numpy(np.stack([turn.whole for turn in turns]))
        self._rows = torch.from_numpy(np.concatenate([turn.rows for turn in turns]))
        self._sizes = torch.tensor([(t.heroes, len(t.rows) - t.heroes) for t in turns])
        self._starts = self._sizes.flatten().cumsum(0).view(-1, 2) - self._sizes
        self.widths = self._whole.shape[1], self._rows.shape[1]
        self.luck = [turn.luck for turn in turns]
        self.strayed = [turn.strayed for turn in turns]
        self.scores = [turn.score for turn in turns]

    def batch(self, turns: Tensor) -> tuple[Tensor, list[Side]]:
        """The network's inputs for the turns at these indexes: the whole, and each side's rows."""
        sides = []
        for starts, sizes in zip(self._starts[turns].T, self._sizes[turns].T, strict=True):
            owners = torch.repeat_interleave(sizes)
            rows = torch.arange(len(owners)) + (starts + sizes - sizes.cumsum(0))[owners]
            sides.append((self._rows[rows].float(), owners))
        return self._whole[turns].float(), sides

    def returns(self, values: Tensor, trace: float) -> Tensor:
        """The TD(λ) target of each turn, given every turn's value, with the luck taken out.

        A turn in which play explored passes on its own value, and not the result, to those before
        it.
        """
        chances, found, result = values.tolist(), [], 0.5
        for row in reversed(range(len(chances))):
            if self.scores[row] >= 0:
                result = self.scores[row]
            else:
                result = trace * result + (1 - trace) * chances[row + 1]
            result -= self.luck[row]
            found.append(result)
            if self.strayed[row]:
                result = chances[row]
        return torch.tensor(found[::-1])


class Model(nn.Module):
    """The trainable form of `s3tui_ai.prior.network.Network`, which does the same sums."""

    def __init__(self, whole: int, row: int) -> None:
        super().__init__()
        self.whole = nn.Linear(whole, 2 * WIDTH + HIDDEN + 1)
        self.heroes, self.foes = (nn.Linear(row, WIDTH, bias=False) for _ in range(2))
        self.pooled = nn.Linear(4 * WIDTH, HIDDEN, bias=False)
        self.out = nn.Linear(HIDDEN, 1, bias=False)
        with torch.no_grad():
            # It starts out as the guide, whose odds are the first input.
            self.out.weight *= 0.1
            self.whole.weight[-1], self.whole.bias[-1] = 0, 0
            self.whole.weight[-1, 0] = 2

    def forward(self, whole: Tensor, sides: list[Side]) -> Tensor:
        shared, blank = self.whole(whole.clamp(-LARGEST, LARGEST)), torch.zeros(len(whole), WIDTH)
        *own, common, direct = shared.split([WIDTH, WIDTH, HIDDEN, 1], 1)
        totals, peaks = [], []
        for layer, part, (rows, owners) in zip((self.heroes, self.foes), own, sides, strict=True):
            fired = (layer(rows.clamp(-LARGEST, LARGEST)) + part.index_select(0, owners)).relu()
            # All of a side drop the same units, or its peaks would hardly notice.
            fired = fired * nn.functional.dropout(blank + 1, DROPOUT, self.training)[owners]
            totals.append(blank.index_add(0, owners, rows[:, :1] * fired))
            peaks.append(blank.scatter_reduce(0, owners[:, None].expand_as(fired), fired, "amax"))
        hidden = (self.pooled(torch.cat(totals + peaks, 1)) + common).relu()
        return (self.out(hidden) + direct)[:, 0]

    @torch.no_grad()
    def odds(self, turns: Turns) -> Tensor:
        """The log odds that the network gives the heroes in every turn, without dropout."""
        parts = torch.arange(len(turns.fights)).split(2048)
        return torch.cat([self.eval()(*turns.batch(part)) for part in parts])

    def weights(self) -> dict[str, Any]:
        """The weights as integer arrays by name, as `weights.npz` stores them."""
        found = {name: layer.weight.T for name, layer in self.named_children()}
        found |= {"bias": self.whole.bias, "out": self.out.weight[0]}
        return {name: (UNIT * w).round().int().numpy(force=True) for name, w in found.items()}


def _fight_biases(turns: Turns, odds: Tensor) -> Tensor:
    """For each turn, how far its fight's log odds lie from the network's.

    With that bias allowed for, the network learns what changes a fight's odds, and not which kinds
    of fighter happen to be drawn for the fights that are won.
    """
    biases = torch.zeros(int(turns.fights[-1]) + 1)
    for _ in range(3):
        chances = (odds + biases[turns.fights]).sigmoid()
        errors = turns.returns(chances, 0.9) - chances
        slopes = torch.bincount(turns.fights, errors) - BIAS_L2 * biases
        biases += slopes / (torch.bincount(turns.fights, chances * (1 - chances)) + BIAS_L2)
    return biases[turns.fights]


def fitted(turns: Turns, seed: int = 0) -> Model:
    """A new network, trained on the turns."""
    torch.manual_seed(seed)
    model = Model(*turns.widths)
    optimizer = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY)
    # A turn in which play strayed says what the stray option was worth, and not the position.
    kept = torch.tensor([row for row, strayed in enumerate(turns.strayed) if not strayed])
    steps = EPOCHS * ceil(len(kept) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        biases = _fight_biases(turns, plain := model.odds(turns))
        # At first the network's own values are worth little.
        targets = turns.returns((plain + biases).sigmoid(), TRACE if epoch else 0.85)
        model.train()
        for batch in kept[torch.randperm(len(kept))].split(BATCH):
            odds = model(*turns.batch(batch)) + biases[batch]
            optimizer.zero_grad()
            (nn.functional.softplus(odds) - targets[batch] * odds).mean().backward()
            optimizer.step()
            schedule.step()
    return model
