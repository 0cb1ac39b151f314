"""Fits the network to games by TD(λ), with the luck of the throws taken out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from s3tui_ai.prior.network import LARGEST, UNIT
from torch import Tensor, nn

from .games import Turn

WIDTH, HIDDEN = 48, 32
TRACE = 0.6
"""TD(λ): how much of a turn's target is the later result, and how little the next value."""
LUCK = 0.2
"""The score that a unit of luck is taken to have made, in an even game."""
STIFFNESS = 3.0
"""Holds each fight's lean to 0."""
EPOCHS, BATCH, RATE, DECAY = 12, 512, 4e-3, 0.3
_MOST_ROWS = 5
"""Of a side. A turn with more is cut short."""


class Turns:
    """As tensors, with each side's rows padded by rows that count for nothing."""

    def __init__(self, fights: Sequence[Sequence[Turn]]) -> None:
        turns = [turn for fight in fights for turn in fight]
        self.fights = torch.tensor([n for n, fight in enumerate(fights) for _ in fight])
        rows = np.zeros((len(turns), 2, _MOST_ROWS, turns[0].rows.shape[1]), np.float32)
        for padded, turn in zip(rows, turns, strict=True):
            for side, part in enumerate(np.split(turn.rows, [turn.heroes])):
                padded[side, : len(part)] = part[:_MOST_ROWS]
        self.rows = torch.from_numpy(rows)
        self.whole = torch.from_numpy(np.stack([turn.whole for turn in turns])).float()
        self.luck = np.array([turn.luck for turn in turns])
        self.strayed = [turn.strayed for turn in turns]
        self.scores = [turn.score for turn in turns]

    def returns(self, chances: Any, trace: float, luck: float) -> Tensor:
        """What each turn came to. A turn in which play strayed tells nothing of those before it."""
        lucky = (luck * self.luck * 4 * chances * (1 - chances)).tolist()
        chances, found, result = chances.tolist(), [], 0.5
        for row in reversed(range(len(chances))):
            if self.scores[row] >= 0:
                result = self.scores[row]
            else:
                result = trace * result + (1 - trace) * chances[row + 1]
            result -= lucky[row]
            found.append(result)
            if self.strayed[row]:
                result = chances[row]
        return torch.tensor(found[::-1])


class Model(nn.Module):
    """The same sums as `s3tui_ai.prior.network.Network`."""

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

    def forward(self, whole: Tensor, rows: Tensor) -> Tensor:
        counts, rows = rows[..., :1], rows.clamp(-LARGEST, LARGEST)
        shared = self.whole(whole.clamp(-LARGEST, LARGEST))
        sides = torch.stack((self.heroes(rows[:, 0]), self.foes(rows[:, 1])), 1)
        sides = (sides + shared[:, : 2 * WIDTH].view(-1, 2, 1, WIDTH)).relu() * (counts > 0)
        pooled = torch.cat(((counts * sides).sum(2), sides.amax(2)), 1).flatten(1)
        hidden = (self.pooled(pooled) + shared[:, 2 * WIDTH : -1]).relu()
        return self.out(hidden)[:, 0] + shared[:, -1]

    @torch.no_grad()
    def odds(self, turns: Turns) -> Tensor:
        parts = zip(turns.whole.split(4096), turns.rows.split(4096), strict=True)
        return torch.cat([self(*part) for part in parts])

    def weights(self) -> dict[str, Any]:
        found = {name: layer.weight.T for name, layer in self.named_children()}
        found |= {"bias": self.whole.bias, "out": self.out.weight[0]}
        return {name: (UNIT * w).round().int().numpy(force=True) for name, w in found.items()}


def _leans(turns: Turns, odds: Tensor) -> Tensor:
    """How far each fight lies from the network's odds, as a study of it would find.

    With that allowed for, the network learns what changes a fight's odds, and not which kinds of
    fighter happen to be drawn for the fights that are won.
    """
    leans = torch.zeros(int(turns.fights[-1]) + 1)
    for _ in range(3):
        chances = (odds + leans[turns.fights]).sigmoid()
        errors = turns.returns(chances.numpy(), 0.9, LUCK).float() - chances
        slopes = torch.bincount(turns.fights, errors) - STIFFNESS * leans
        leans += slopes / (torch.bincount(turns.fights, chances * (1 - chances)) + STIFFNESS)
    return leans[turns.fights]


def fitted(turns: Turns, seed: int = 0) -> Model:
    torch.manual_seed(seed)
    model = Model(turns.whole.shape[-1], turns.rows.shape[-1])
    optimizer = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY)
    # A turn in which play strayed says what the stray option was worth, and not the position.
    kept = torch.tensor([row for row, strayed in enumerate(turns.strayed) if not strayed])
    steps = EPOCHS * -(-len(kept) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, steps, pct_start=0.1)
    for _ in range(EPOCHS):
        leans = _leans(turns, plain := model.odds(turns))
        targets = turns.returns((plain + leans).sigmoid().numpy(), TRACE, LUCK)
        for batch in kept[torch.randperm(len(kept))].split(BATCH):
            odds = model(turns.whole[batch], turns.rows[batch]) + leans[batch]
            optimizer.zero_grad()
            (nn.functional.softplus(odds) - targets[batch] * odds).mean().backward()
            optimizer.step()
            schedule.step()
    return model
