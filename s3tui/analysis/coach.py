"""The hint: the best choice, its chance to win, and why."""

from math import isclose

from msgspec import Struct

from s3tui.analysis.judge import best_of, coach_judges
from s3tui.analysis.solver import TIE, Solver
from s3tui.engine.entries import Side
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import counted
from s3tui.play.forecast import NEVER, Chooser, Forecaster, leads_on, plainly, sensibly, turned
from s3tui.play.labels import brief
from s3tui.play.position import Position

_NOTICEABLE = 0.005


class Advice(Struct, frozen=True):
    path: tuple[Option, ...]
    """The best option, and the stages after it up to the throw or the other side's say."""
    chance: float
    """To win, for the side that is to choose. A draw counts a half."""
    exact: bool
    reason: str


def advise(position: Position, reply: Chooser = plainly) -> Advice:
    """The chance to win is against the best play, and the throw's odds are against `reply`."""
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    side, judges = position.ask.side, coach_judges()
    path: list[Option] = []
    log: Log = []
    chance, exact, departed = 0.0, False, False
    gaps: list[tuple[bool, float, str]] = []
    while (ask := position.ask) and ask.side == side and not turned(log):
        judge, plain = judges(position), sensibly(position)
        scores = judge.scores(position, plain)
        best = best_of(ask, scores)
        best = plain if abs(scores[best] - scores[plain]) < TIE else best
        chance = scores[best] if side == "heroes" else 1 - scores[best]
        exact = isinstance(judge, Solver)
        others = {option: score for option, score in scores.items() if option != best}
        if others:
            rival = best_of(ask, others) if best == plain else plain
            # Once the advice has left the plain path, later rows no longer hold what was shown.
            shown = "" if departed else "the plain choice, "
            other = "the next best, " if best == plain else shown
            named = f"{other}“{brief(position, rival)}”"
            gaps.append((best != plain, abs(scores[best] - scores[rival]), named))
        departed |= best != plain
        path.append(best)
        position = position.after(best, log)
    throwing = not turned(log) and leads_on(position.activity, path)
    sentences = _prospect(position, side, reply) if throwing else []
    # Where the hint departs from the plain choice says more than where it agrees.
    if gaps := [gap for gap in gaps if gap[1] >= _NOTICEABLE]:
        _, gap, named = max(gaps)
        sentences.append(f"{counted(max(1, round(100 * gap)), 'point')} better than {named}.")
    else:
        sentences.append("Little hangs on this choice.")
    return Advice(tuple(path), chance, exact, " ".join(sentences))


def _prospect(position: Position, side: Side, reply: Chooser) -> list[str]:
    """The most telling figure of the throw that the advice leads to."""
    odds = Forecaster(side, reply)(position)
    if odds is None or not odds.grades:
        return []
    prize = position.activity.prize
    span = dict(odds.effects).get(prize, NEVER)
    claim = f"The {prize}"
    if span.low < 0.2:
        passing, span = odds.passing, odds.success
        claim = f"It gets “{passing[-1]}”{' or better' * (len(passing) > 1)}"
    return [f"{claim} {span} of the time{', depending on the reply' * (not isclose(*span))}."]
