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
"""Of each fight. Its first game costs the most, since the guide remembers matchups."""
_TRIAL, _TRIES = 4, 2
"""The games after which a lopsided fight is changed, and the versions that it may have."""
_WHIMS = {"move": 0.12, "action": 0.1, "effect": 0.15, "who": 0.05, "talent": 0.05, "stunt": 0.05}
"""How often play strays to another option that a search would weigh, so that all are seen."""
_WEIGHED = Beam(8, 0.6)


class Turn(NamedTuple):
    whole: Any
    rows: Any
    heroes: int
    luck: float
    strayed: bool
    score: float
    """Of the game, on its last turn. Below 0 on the others."""


def played(seed: int) -> list[list[Turn]]:
    """The turns of each version of a fight. One that a side keeps winning teaches little."""
    drawn, rng, versions = fight(seed), Random(seed), list[list[Turn]]()
    for _ in range(_TRIES):
        field: Any = open_activity(drawn)
        guide, start, scores = FightGuide(field), Graph(field).start(), set[float]()
        if start.state.ending:
            break
        versions.append(found := [])
        for number in range(GAMES):
            if number == _TRIAL and len(scores) == 1:
                break
            found += game(guide, start, rng)
            scores.add(found[-1].score)
        else:
            break
        drawn = harder(drawn, 2 if scores == {1.0} else -2)
    return versions


def game(guide: FightGuide, position: Position, rng: Random) -> Iterator[Turn]:
    guided = GuidedPlay(set())
    while not position.state.ending:
        seen = inputs(guide.survey(position.state), position.state)
        luck, strayed, turned = 0.0, False, False
        while not turned:
            if ask := position.ask:
                option = guided.choose(guide, position)
                if rng.random() < _WHIMS.get(ask.kind, 0):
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
