"""Fine-tuning to one fight: a linear correction to the value network, fitted to self-play.

The network has never seen this fight's talents, events or ground. Playing it shows what they make
each fighter's health, Breath and place worth.
"""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import log_odds
from s3tui.engine.stages import Option
from s3tui.play.position import Position
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState

from ..search import Search
from ..self_play import PlayedGame, self_play, td_targets
from ..tree import Tree
from .evaluator import FightEvaluator
from .facts import Fact, facts
from .networks import Array, Board, shipped_weights

WORK = 40_000
"""How much of a tree's work self-play may take."""
EXPLORATION_RATE = 0.25
"""Without exploring, the fit credits a place or a talent with the strength of those who pick it."""
TRACE = 0.4
"""TD(λ): how much of a turn's target is the later result, and how little the next value."""
PENALTY = 50
"""The ridge penalty on a fact's weight, for each unit of the fact's variance."""
SHRINKAGE = 0.6
"""The share of each fact's fitted weight that is used, since a search seeks out a fit's errors."""
_EXPLORED_EFFORT = 10
"""Self-play explores the options that a search of this effort compares."""
_NEWTON_STEPS = 8
_PLACES = 4
"""Weights are rounded, so that the order in which a machine adds numbers cannot reach a choice."""


class Correction(NamedTuple):
    """A linear model of the heroes' log odds."""

    bias: float = 0.0
    trust: float = 1.0
    """What the network's log odds are multiplied by."""
    weights: dict[str, float] = {}

    def applied(self, odds: float, found: Sequence[Fact]) -> float:
        """Returns the corrected log odds of a state with these facts."""
        gain = sum([self.weights.get(name, 0.0) * amount for name, amount in found])
        return self.bias + self.trust * odds + round(gain, _PLACES)


class Sample(NamedTuple):
    """One turn of self-play, as the fit needs it."""

    facts: Sequence[Fact]
    odds: float
    """The network's log odds as the turn began."""
    luck: float
    explored: bool
    score: float
    """The game's score if this was its last turn, and otherwise NaN."""


class TunedEvaluator(FightEvaluator):
    """The fight evaluator, with a correction to its values."""

    def __init__(self, field: Field, correction: Correction) -> None:
        super().__init__(field, shipped_weights())
        self._correction = correction

    def corrected(self, odds: float, state: FightState) -> float:
        """Applies the correction."""
        return self._correction.applied(odds, facts(self._field, state))


@owned_cache()
def tuned_evaluator(field: Field) -> TunedEvaluator:
    """Returns the evaluator that is tuned to a fight. It depends on the fight's content alone."""
    evaluator = FightEvaluator(field, shipped_weights())
    tree = Tree(field, evaluator)
    search = Search(field, evaluator, _EXPLORED_EFFORT, tree)
    games = self_play(tree, partial(_exploring_choice, search, Random(1)), WORK)
    samples = [sample for game in games for sample in _samples(field, evaluator, tree, game)]
    return TunedEvaluator(field, fit(samples) if samples else Correction())


def fit(samples: Sequence[Sample]) -> Correction:
    """Fits a logistic ridge regression by Newton's method, with new TD(λ) targets at each step."""
    names, table = _fact_table(samples)
    odds = np.array([sample.odds for sample in samples])
    inputs = np.column_stack([odds, table])
    means = inputs.mean(axis=0)
    inputs = np.column_stack([np.ones(len(samples)), inputs - means])
    # The bias and the trust are held loosely. A rare flag is held as firmly as a common one.
    penalties = np.array([1, 6, *(PENALTY * np.maximum(table.var(axis=0), 0.25))])
    weights = np.zeros(len(penalties))
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh((odds + inputs @ weights) / 2)) / 2
        gradient = inputs.T @ (_targets(samples, chances) - chances) - penalties * weights
        curvature = np.maximum(chances * (1 - chances), 0.08)
        weights += np.linalg.solve((inputs.T * curvature) @ inputs + np.diag(penalties), gradient)
    # A few games can make the network look useless, and it never is.
    weights[1] = max(-0.4, weights[1])
    weights[2:] *= SHRINKAGE
    weights[0] -= means @ weights[1:]
    bias, slope, *by_fact = weights.round(_PLACES).tolist()
    return Correction(bias, 1 + slope, dict(zip(names, by_fact, strict=True)))


def _exploring_choice(search: Search, rng: Random, position: Position) -> Option:
    """Mostly returns the likeliest option, and now and then another that is plausible."""
    assert position.ask is not None
    options = search.candidates(position)
    if position.ask.kind == "coins" or rng.random() > EXPLORATION_RATE:
        return options[0]
    return rng.choice(options)


def _samples(field: Field, evaluator: FightEvaluator, tree: Tree, game: PlayedGame) -> list[Sample]:
    """Returns a sample for each of a game's turns that the value network judges."""
    turns = [turn for turn in game.turns if isinstance(evaluator.board(turn.leaf), Board)]
    values = tree.values([turn.leaf for turn in turns])
    samples = []
    for turn, value in zip(turns, values, strict=True):
        score = game.score if turn is turns[-1] else np.nan
        found = facts(field, turn.leaf.state)
        samples.append(Sample(found, log_odds(value), turn.luck, turn.explored, score))
    return samples


def _fact_table(samples: Sequence[Sample]) -> tuple[list[str], Array]:
    """Returns the names of the facts that vary enough to be fitted, and a column for each."""
    names = sorted({name for sample in samples for name, _ in sample.facts})
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((len(samples), len(names)))
    for row, sample in zip(table, samples, strict=True):
        for name, amount in sample.facts:
            row[columns[name]] += amount
    varied = np.flatnonzero(table.std(axis=0).round(_PLACES) > 0.1)
    return [names[column] for column in varied], table[:, varied]


def _targets(samples: Sequence[Sample], chances: Array) -> Array:
    """Returns each sample's TD(λ) target, given the chances that the fit has reached."""
    turns = [
        (chance, sample.score, sample.luck, sample.explored)
        for sample, chance in zip(samples, chances.tolist(), strict=True)
    ]
    return np.array(td_targets(turns, TRACE))
