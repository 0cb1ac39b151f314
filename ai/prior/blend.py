"""What a position is taken to be worth before its scenario has been studied."""

from s3tui.engine.chances import log_odds, logistic
from s3tui.play.position import Position

from ..guides import guide_for
from ..guides.fight import FightGuide
from .inputs import inputs

TRUST = 0.7
"""The network's share. A search finds the errors of either alone, and the two err differently."""


def prior_of(position: Position) -> float:
    """The heroes' chance as a turn begins."""
    guide = guide_for(position.activity)
    if guide is None:
        return 0.5
    chance, state = guide.value(position), position.state
    if not isinstance(guide, FightGuide) or state.ending:
        return chance
    survey = guide.survey(state)
    if not (survey.heroes and survey.foes):
        return chance
    from .network import trained  # NumPy is slow to load, and only a study needs it

    return logistic(TRUST * trained().odds(inputs(survey, state)) + (1 - TRUST) * log_odds(chance))
