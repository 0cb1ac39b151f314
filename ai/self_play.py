"""A few dozen seeded games of one activity, with the luck of every throw measured."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan
from random import Random
from typing import NamedTuple

from s3tui.engine.chances import add_up
from s3tui.engine.dice import sample_results
from s3tui.engine.stages import Option
from s3tui.play.position import Position, TurnEnd
from s3tui.play.turns import TurnStep, land_throw, start_in_phase, take_option

from .tree import Tree, place_of

HARMLESS = 0.05
"""A choice whose prior is this close to the best does not spoil what a game shows."""
MOST_GAMES = 300
_USUAL_CAST = 10
"""With more fighters than this, work takes longer, and so less is allowed."""
_OVERRUN = 1.25
"""The last game is cut short at this many times the budget."""


@dataclass
class Turn:
    """A leaf that a game passed, and what came between it and the next."""

    leaf: TurnEnd
    luck: float = 0.0
    """The heroes'. Its mean is 0, so taking it out of a result leaves only less noise."""
    explored: bool = False
    """Whether somebody made a choice that was clearly not the likeliest."""


class PlayedGame(NamedTuple):
    """One game of self-play."""

    turns: list[Turn]
    score: float
    """The heroes' result, or the value of the position at which the game was cut short."""

    @property
    def adjusted_score(self) -> float:
        """The score with the luck taken out."""
        return self.score - add_up([turn.luck for turn in self.turns])


def self_play(tree: Tree, choose: Callable[[Position], Option], work: int) -> list[PlayedGame]:
    """Plays games from the opening, until a new tree has done about so much work."""
    budget = work * _USUAL_CAST // max(_USUAL_CAST, len(tree.graph.activity.cast))
    rng, games = Random(0), list[PlayedGame]()
    while tree.work < budget and len(games) < MOST_GAMES:
        games.append(_play(tree, choose, rng, _OVERRUN * budget))
    return games


def throw_with_luck(tree: Tree, throw: Position, rng: Random) -> tuple[TurnStep, float]:
    """Makes a throw, and says how much better than expected it landed for the heroes."""
    step = land_throw(throw, sample_results(throw.dice, rng))
    before, after = tree.values([throw, place_of(step)])
    return step, after - before


def td_targets(turns: Sequence[tuple[float, float, float, bool]], trace: float) -> list[float]:
    """Returns the TD(λ) target of each turn of some games, with the luck taken out.

    A turn is its value, its game's score, its luck and whether it explored. The score is NaN
    except in a game's last turn. A turn that explored passes on its own value.
    """
    targets, following = [], 0.5
    for value, score, luck, explored in reversed(turns):
        result = following if isnan(score) else score
        targets.append(value if explored else result - luck)
        following = trace * targets[-1] + (1 - trace) * value
    return targets[::-1]


def _play(
    tree: Tree, choose: Callable[[Position], Option], rng: Random, most_work: float
) -> PlayedGame:
    """Plays one game, or as much of it as the work allows."""
    activity = tree.graph.activity
    step = start_in_phase(tree.graph, activity.flow.initial, activity.start())
    turns = [Turn(TurnEnd(step.phase, step.state))]
    position = step.position
    while (position.ask or position.dice) and tree.work < most_work:
        tree.work += 1  # a step costs something even where the tree remembers it
        if position.ask:
            option, priors = choose(position), tree.priors(position)
            turns[-1].explored |= priors[option] < max(priors.values()) - HARMLESS
            step = take_option(position, option)
        else:
            step, luck = throw_with_luck(tree, position, rng)
            turns[-1].luck += luck
        if step.turn_ended:
            turns.append(Turn(TurnEnd(step.phase, step.state)))
        position = step.position
    return PlayedGame(turns, tree.values([position])[0])
