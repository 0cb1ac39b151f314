"""Self-play. The policy plays both sides, and now and then the search grades its options."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from random import Random
from typing import Any, NamedTuple

import numpy as np
from s3tui_ai.evaluator import UNWEIGHED
from s3tui_ai.fights.evaluator import FightEvaluator
from s3tui_ai.fights.networks import Array, Board, Weights, board_arrays, row_array
from s3tui_ai.fights.rows import Row
from s3tui_ai.self_play import HARMLESS, throw_with_luck
from s3tui_ai.tree import Tree, after_option

from s3tui.engine.stages import Option
from s3tui.play.position import Position, TurnEnd
from s3tui.play.turns import TurnStep, start_in_phase, take_option
from s3tui.systems import open_activity
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.temperament import Temperament

from .fights import harder, random_fight

GAMES = 3
"""Of each fight."""
GRADED_OPTIONS = 5
"""The most options of one decision that are graded."""
TEMPERATURE = 0.06
"""The gap in log odds at which one option should be e times as likely as another."""
DEFAULT_BONUS = 0.01
"""What the default option is given in log odds, so that nobody dawdles for nothing."""
FLIGHT_PENALTY = 0.1
"""What fleeing costs besides, so that a side with little hope still fights."""
_GRADING_RATES = {"coins": 0.12, "defence": 0.1, "press": 0.4, "effect": 0.4}
_USUAL_GRADING_RATE = 0.18
_EXPLORATION_RATES = {"effect": 0.12, "coins": 0.0, "defence": 0.01, "press": 0.02}
_USUAL_EXPLORATION_RATE = 0.04
_EVEN = 0.3
"""Most fights are made easier or harder until the heroes' chance is this close to a half."""


class Turn(NamedTuple):
    """A board, and what came between it and the next."""

    board: Board
    luck: float = 0.0
    """The heroes'. Its mean is 0, so taking it out of a result leaves only less noise."""
    explored: bool = False
    score: float = np.nan
    """The game's result, if there was no next board."""


class Lessons(NamedTuple):
    """Graded decisions, as one batch for a policy network."""

    rows: Array
    slots: Array
    """Each row's index in the flattened `shares`."""
    shares: Array
    """For each decision, how likely each graded option should be. Unused slots are 0."""


class Experience(NamedTuple):
    """What a number of games showed. Turns are numbered in order of play."""

    boards: dict[tuple[int, int], tuple[Array, list[Array]]]
    """By the numbers of hero and foe rows: the turns' numbers, and the network's inputs."""
    luck: Array
    explored: Array
    scores: Array
    lessons: dict[str, Lessons]


_Graded = tuple[list[tuple[int, Row]], list[float]]
"""A decision's rows, each with its option's slot, and the share of each slot."""
Grades = dict[str, list[_Graded]]
"""The graded decisions, by policy network."""


def experience(weights: Weights, seeds: range) -> Experience:
    """Plays the fights that the seeds generate."""
    turns: list[Turn] = []
    graded: Grades = defaultdict(list)
    for seed in seeds:
        rng = Random(seed)
        player = _evened(random_fight(rng), weights, rng)
        for _ in range(GAMES):
            turns += player.game(graded)
    by_shape = defaultdict(list)
    for number, turn in enumerate(turns):
        by_shape[len(turn.board.heroes), len(turn.board.foes)].append(number)
    boards = {}
    for shape, numbers in by_shape.items():
        inputs = board_arrays([turns[number].board for number in numbers])
        boards[shape] = np.array(numbers), [part.astype(np.float16) for part in inputs]
    return Experience(
        boards,
        np.array([turn.luck for turn in turns]),
        np.array([turn.explored for turn in turns]),
        np.array([turn.score for turn in turns]),
        {network: _lessons(decisions) for network, decisions in graded.items()},
    )


def _lessons(decisions: list[_Graded]) -> Lessons:
    """Packs graded decisions into arrays."""
    rows, slots, shares = [], [], np.zeros((len(decisions), GRADED_OPTIONS), np.float32)
    for number, (candidates, own_shares) in enumerate(decisions):
        rows += [row for _, row in candidates]
        slots += [number * GRADED_OPTIONS + slot for slot, _ in candidates]
        shares[number, : len(own_shares)] = own_shares
    return Lessons(row_array(rows).astype(np.float16), np.array(slots), shares)


def _evened(fight: Skirmish, weights: Weights, rng: Random) -> "SelfPlay":
    """Returns a player of the fight, mostly after making it more even."""
    player = SelfPlay(fight, weights, rng)
    for _ in range(rng.choice([0, 1, 3, 3, 3])):
        lead = player.opening_value() - 0.5
        if abs(lead) < _EVEN:
            break
        step = 2 if abs(lead) > 0.43 else 1
        fight = harder(fight, step if lead > 0 else -step)
        player = SelfPlay(fight, weights, rng)
    return player


class Untrained(FightEvaluator):
    """The evaluator of the first generation, which has no weights."""

    def priors(self, position: Position, temperament: Temperament | None) -> list[float]:
        """Prefers the default option."""
        assert position.ask is not None
        priors = [UNWEIGHED] * len(position.ask.options)
        for candidate in self.candidates(position)[1]:
            priors[candidate.place] = 0.0
        priors[position.ask.default] = DEFAULT_BONUS
        return priors

    def values(self, leaves: Sequence[TurnEnd]) -> list[float]:
        """Takes any unfinished fight to be even."""
        return [0.5 if isinstance(one, Board) else one for one in map(self.board, leaves)]


class SelfPlay:
    """Plays one fight."""

    def __init__(self, fight: Skirmish, weights: Weights, rng: Random) -> None:
        field: Any = open_activity(fight)
        self._evaluator = FightEvaluator(field, weights) if weights else Untrained(field, weights)
        self._rng = rng
        self._tree = Tree(field, self._evaluator)
        self._opening = start_in_phase(self._tree.graph, field.flow.initial, field.start())

    def opening_value(self) -> float:
        """Returns the value network's opinion of the fight."""
        return self._evaluator.values([TurnEnd(self._opening.phase, self._opening.state)])[0]

    def game(self, graded: Grades) -> list[Turn]:
        """Plays a game and returns its turns. Graded decisions are added to `graded`."""
        step, turns = self._opening, list[Turn]()
        while not step.state.ending:
            board = self._evaluator.board(TurnEnd(step.phase, step.state)) if step.turn_ended else 0
            if isinstance(board, Board):
                turns.append(Turn(board))
            if step.position.state.ending:
                break
            position, luck, explored = step.position, 0.0, False
            if position.ask:
                step, explored = self._choose(position, graded)
            else:
                step, luck = throw_with_luck(self._tree, position, self._rng)
            if turns:
                last = turns[-1]
                turns[-1] = Turn(last.board, last.luck + luck, last.explored or explored)
        if turns:
            turns[-1] = turns[-1]._replace(score=step.position.state.score)
        return turns

    def _choose(self, position: Position, graded: Grades) -> tuple[TurnStep, bool]:
        """Makes a choice, and says whether exploring led it astray."""
        rng, ask = self._rng, position.ask
        assert ask is not None
        priors = self._tree.priors(position)
        options = [option for option, prior in priors.items() if prior > UNWEIGHED]
        if len(options) > 1 and rng.random() < _GRADING_RATES.get(ask.kind, _USUAL_GRADING_RATE):
            self._grade(position, options, graded)
        option = options[0]
        if rng.random() < _EXPLORATION_RATES.get(ask.kind, _USUAL_EXPLORATION_RATE):
            option = rng.choice(options)
        return take_option(position, option), priors[option] < priors[options[0]] - HARMLESS

    def _grade(self, position: Position, ranked: list[Option], graded: Grades) -> None:
        """Searches the best two options and some others, and notes how likely each should be."""
        ask, others = position.ask, ranked[2:]
        assert ask is not None
        cheap = ask.kind in ("coins", "effect")
        options = ranked[:2] + self._rng.sample(others, min(len(others), 3 if cheap else 1))
        scores = self._tree.values([after_option(position, option) for option in options])
        chance = sum(scores) / len(scores)
        # Near the middle this turns chances into log odds, and it stays finite at the ends.
        to_odds = (1 if ask.side == "heroes" else -1) / (chance * (1 - chance) + 0.02)
        merits = [
            score * to_odds
            + DEFAULT_BONUS * (option == ask.options[ask.default])
            - FLIGHT_PENALTY * (option.verb == "flee")
            for option, score in zip(options, scores, strict=True)
        ]
        shares = [exp((merit - max(merits)) / TEMPERATURE) + 1e-9 for merit in merits]
        network, candidates = self._evaluator.candidates(position)
        slots = {ask.options.index(option): slot for slot, option in enumerate(options)}
        rows = [(slots[one.place], one.row) for one in candidates if one.place in slots]
        graded[network].append((rows, [share / sum(shares) for share in shares]))
