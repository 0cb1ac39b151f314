"""Choosing, among options that a judge cannot tell apart, one that does something.

What an option does is found by running the rest of the turn, so no verb or effect is named here.
"""

from collections.abc import Sequence
from enum import IntEnum

from s3tui.analysis.judge import Judge, best_of
from s3tui.analysis.solver import TIE, Solver
from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.play.forecast import recommended_option
from s3tui.play.position import Position
from s3tui.play.prospects import Prospect, Prospector
from s3tui.play.seats import score_for

ESTIMATE_NOISE = 0.01
"""Estimates of two options that are closer than this are taken to be tied."""
_MOST_RUN = 6
"""The most tied options that are run, besides the plain choice."""
_SLIGHT = 0.005
"""A change in an average toll that is too small to be an option's purpose."""


class Purpose(IntEnum):
    """How plainly an option does something, from the least to the most."""

    IDLE = 0
    """It passes the turn, or another option outdoes it in every respect."""
    UNSEEN = 1
    """Nothing comes of it this turn."""
    ACTIVE = 2
    """It moves or strikes, but gains nothing over the plain choice."""
    PLAIN = 3
    """It is the plain choice, though it harms no enemy."""
    USEFUL = 4
    """It is the plain choice and strikes, or it has a better toll than the plain choice."""
    WINNING = 5


def noise_of(judge: Judge) -> float:
    """Returns the least difference between two of the judge's scores that means anything."""
    return TIE if isinstance(judge, Solver) else ESTIMATE_NOISE


def strikes(prospect: Prospect) -> bool:
    """Whether the turn may harm an enemy."""
    return prospect.dealt > _SLIGHT or prospect.fells > _SLIGHT


def tied_with_best(side: Side, scores: dict[Option, float], noise: float) -> list[Option]:
    """Returns the options that score within `noise` of the side's best, the best first."""
    ranked = sorted(scores, key=lambda option: -score_for(side, scores[option]))
    return [option for option in ranked if abs(scores[option] - scores[ranked[0]]) < noise]


def purposeful_best(
    position: Position, scores: dict[Option, float], noise: float, prospector: Prospector
) -> Option:
    """Returns the option with the most purpose of those that score within `noise` of the best.

    Of equals it takes the best scored, and the plain choice in an exact tie. `prospector` must be
    that of the side which chooses.
    """
    ask, activity = position.ask, position.activity
    assert ask
    plain, best = recommended_option(position), best_of(ask, scores)
    if plain in scores and abs(scores[best] - scores[plain]) < TIE:
        best = plain
    tied = tied_with_best(ask.side, scores, noise)
    # Every wager leads to the same throw, and a story's choices have no toll to compare.
    if len(tied) == 1 or ask.kind == activity.wager or activity.episodic:
        return best
    run = [*dict.fromkeys([best, *tied[:_MOST_RUN], *({plain} & set(tied))])]
    purposes = _purposes(position, run, prospector)
    return max(run, key=purposes.__getitem__)


def _purposes(
    position: Position, options: Sequence[Option], prospector: Prospector
) -> dict[Option, Purpose]:
    """Runs each option through the rest of the turn, and compares it with the plain choice."""
    ask, activity = position.ask, position.activity
    assert ask
    plain = recommended_option(position)
    usual = prospector.of_option(position, plain)
    outdone = activity.presenter.outdone(position.state, ask)

    def purpose_of(option: Option) -> Purpose:
        outcome = position.after(option).outcome
        if outcome and score_for(ask.side, outcome.score) == 1:
            return Purpose.WINNING
        if option.verb in activity.presenter.idle_verbs or option in outdone:
            return Purpose.IDLE
        if option == plain:
            return Purpose.USEFUL if strikes(usual) else Purpose.PLAIN
        prospect = prospector.of_option(position, option)
        if _improves(prospect, usual):
            return Purpose.USEFUL
        if strikes(prospect) or option.verb in activity.movement_verbs:
            return Purpose.ACTIVE
        return Purpose.UNSEEN

    return {option: purpose_of(option) for option in options}


def _improves(new: Prospect, usual: Prospect) -> bool:
    """Whether a turn harms enemies more than the usual one, or as much at less cost."""
    if new.dealt > usual.dealt + _SLIGHT or new.fells > usual.fells + _SLIGHT:
        return True
    safer = new.taken < usual.taken - _SLIGHT or new.falls < usual.falls - _SLIGHT
    return safer and new.dealt > usual.dealt - _SLIGHT
