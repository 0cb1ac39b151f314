"""Games of generated fights, as the turns that the network learns from."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
from s3tui_ai.guides.fight import FightGuide
from s3tui_ai.guides.guide import NEUTRAL
from s3tui_ai.prior.inputs import inputs
from s3tui_ai.search import Beam
from s3tui_ai.study.guided import GuidedPlay

from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity

from .fights import fight, harder

GAMES = 12
"""The games played of each fight. The first costs the most, as the guide remembers matchups."""
_GAMES_BEFORE_EVENING, _MOST_VERSIONS = 4, 2
"""The games after which a lopsided fight is changed, and the versions that it may have."""
_EXPLORATION_RATES = {
    "move": 0.12,
    "action": 0.1,
    "effect": 0.15,
    "who": 0.05,
    "talent": 0.05,
    "stunt": 0.05,
}
"""How often play strays to another option that a search would weigh, so that all are seen."""
_WEIGHED = Beam(8, 0.6)


class Turn(NamedTuple):
    """One training example: the network's inputs at the start of a turn, and what followed."""

    whole: Any
    rows: Any
    heroes: int
    luck: float
    strayed: bool
    score: float
    """The heroes' score if this is the game's last turn, and otherwise -1."""


def played(seed: int) -> list[list[Turn]]:
    """Plays the fight that a seed generates, and returns the turns of each version of it.

    A fight that one side keeps winning teaches little, so it is evened and played again.
    """
    drawn, rng, versions = fight(seed), Random(seed), list[list[Turn]]()
    for _ in range(_MOST_VERSIONS):
        field: Any = open_activity(drawn)
        guide, start, scores = FightGuide(field), Graph(field).start(), set[float]()
        if start.state.ending:
            break
        versions.append(found := [])
        for number in range(GAMES):
            if number == _GAMES_BEFORE_EVENING and len(scores) == 1:
                break
            found += game(guide, start, rng)
            scores.add(found[-1].score)
        else:
            break
        drawn = harder(drawn, 2 if scores == {1.0} else -2)
    return versions


def game(guide: FightGuide, position: Position, rng: Random) -> Iterator[Turn]:
    """Plays one game by the guide, with some exploration, and yields each of its turns."""
    guided = GuidedPlay(set())
    while not position.state.ending:
        seen = inputs(guide.survey(position.state), position.state)
        luck, strayed, turned = 0.0, False, False
        while not turned:
            if ask := position.ask:
                option = guided.choose(guide, position)
                if rng.random() < _EXPLORATION_RATES.get(ask.kind, 0):
                    appeal = guide.appeal(position, NEUTRAL)
                    usual, option = option, rng.choice(_WEIGHED.of(appeal))
                    strayed |= appeal[option] < appeal[usual] - 0.03
                after = position.after(option)
            else:
                after, more = guided.throw(guide, position, rng)
                luck += more
            turned, position = guide.turned(position, after), after
        score = position.state.score if position.state.ending else -1.0
        whole, rows = np.array(seen.whole, np.float16), np.array(seen.rows, np.float16)
        yield Turn(whole, rows, seen.heroes, luck, strayed, score)
