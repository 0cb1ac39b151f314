"""Fits the weights of `PanelReader`, so that the plans which it takes give away the least."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from s3tui_ai.evaluators import evaluator_for
from s3tui_ai.tree import Tree, place_of

from benchmarks.shared.matches import played_game
from benchmarks.shared.panel_reader import FIGURES, SIGNS, Table, open_panel, read_panel
from benchmarks.shared.planning import PLANNING
from benchmarks.shared.printing import heading, row
from s3tui.play.game import Game
from s3tui.play.position import Position
from s3tui.play.replies import reply_of
from s3tui.play.seeds import derive
from s3tui.play.turns import TurnStep, take_option
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState

_STEPS = 1500
_RATE = 0.03


class Sample(NamedTuple):
    """One decision: each plan's figures, and the chance to win that it gives away."""

    figures: Table
    losses: Table


def reader_weights(fights: Sequence[Skirmish], args: Namespace) -> None:
    """Prints the weights that suit the heroes' decisions in `tactician`'s games."""
    samples = [
        sample_at(position)
        for number in range(args.games)
        for fight in fights
        for position in panels_of(
            played_game(fight, derive(args.seed, fight.id, number), "tactician", "veteran")
        )
    ]
    heading("Figure", "Weight")
    for name, weight in zip(FIGURES, fit(samples), strict=True):
        row(name, f"{weight:.1f}")
    print(f"\nFitted to {len(samples)} decisions.")


def panels_of(game: Game) -> Iterator[Position]:
    """Yields each position of the game at which the heroes begin to plan."""
    was_planning = False
    for entry in game.history:
        at = entry.before
        ask = at.ask if at and isinstance(at.state, FightState) else None
        planning = ask is not None and ask.side == "heroes" and ask.kind in PLANNING
        if at and planning and not was_planning:
            yield at
        was_planning = planning


def sample_at(position: Position) -> Sample:
    """Returns the figures of the position's plans, and the chance to win that each loses."""
    planner = open_panel(position)
    lasts = (planner.draft.completed(plan.path)[len(plan.path) - 1] for plan in planner.plans)
    values = np.array([_value(take_option(last.position, last.option)) for last in lasts])
    return Sample(read_panel(planner, reply_of("veteran")), values.max() - values)


def _value(step: TurnStep) -> float:
    """Returns the heroes' chance at the end of the turn, if it is finished by instinct."""
    activity = step.position.activity
    evaluator = evaluator_for(activity)
    assert evaluator
    return Tree(activity, evaluator).values([place_of(step)])[0]


def fit(samples: Sequence[Sample]) -> Table:
    """Returns the weights, each of its proper sign, with the least mean loss.

    The choice of the best sum is smoothed into a softmax, so that the loss has a slope to follow.
    """
    weights, scale = np.zeros(len(FIGURES)), np.zeros(len(FIGURES))
    for _ in range(_STEPS):
        slope = np.zeros(len(FIGURES))
        for figures, losses in samples:
            sums = figures @ weights
            chances = np.exp(sums - sums.max())
            chances /= chances.sum()
            slope += (chances * (losses - chances @ losses)) @ figures
        scale = 0.99 * scale + 0.01 * slope**2
        weights -= _RATE * slope / (np.sqrt(scale) + 1e-9)
        weights[weights * SIGNS < 0] = 0.0
    return weights
