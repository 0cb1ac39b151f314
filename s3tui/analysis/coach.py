"""The hint: the best choice, its chance to win, and why."""

from collections.abc import Callable, Iterator
from math import isclose
from typing import NamedTuple

from msgspec import Struct

from s3tui.analysis.contrast import TURNS, Line, in_the_throw, in_the_turns_after, quick_forecast
from s3tui.analysis.judge import Judge, best_of, coach_judges, margin_of
from s3tui.analysis.solver import TIE, Solver
from s3tui.engine.entries import Side
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import counted
from s3tui.play.forecast import NEVER, Chooser, leads_on, plainly, sensibly, turned
from s3tui.play.labels import brief
from s3tui.play.position import Position

_NOTICEABLE = 0.005
_Judges = Callable[[Position], Judge]


class Advice(Struct, frozen=True):
    path: tuple[Option, ...]
    """The best option, and the stages after it up to the throw or the other side's say."""
    chance: float
    """To win, for the side that is to choose. A draw counts a half."""
    exact: bool
    reason: str
    margin: float = 0.0
    """About one standard error of the chance."""


class _Stage(NamedTuple):
    position: Position
    judge: Judge
    best: Option
    score: float
    rival: Option | None
    """The plain choice, or the next best if the plain one is best."""
    gap: float

    @property
    def departs(self) -> bool:
        return self.best != sensibly(self.position)


def study(position: Position) -> None:
    """Does the coach's slow first work on a scenario, so that hints and reviews need not."""
    coach_judges()(position)


def advise(position: Position, reply: Chooser = plainly) -> Advice:
    """The chance to win is against the best play, and the throw's odds are against `reply`."""
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    side, judges = position.ask.side, coach_judges()
    stages = list(_best_line(position, side, judges, []))
    last = stages[-1]
    chance = last.score if side == "heroes" else 1 - last.score
    reason = _reason(stages, side, judges, reply)
    path = tuple(stage.best for stage in stages)
    margin = margin_of(last.judge, chance)
    return Advice(path, chance, isinstance(last.judge, Solver), reason, margin)


def _best_line(position: Position, side: Side, judges: _Judges, log: Log) -> Iterator[_Stage]:
    while (ask := position.ask) and ask.side == side and not turned(log):
        judge, plain = judges(position), sensibly(position)
        scores = judge.scores(position, plain)
        best = best_of(ask, scores)
        best = plain if abs(scores[best] - scores[plain]) < TIE else best
        others = {option: score for option, score in scores.items() if option != best}
        rival = plain if best != plain else best_of(ask, others) if others else None
        gap = abs(scores[best] - scores[rival]) if rival else 0.0
        yield _Stage(position, judge, best, scores[best], rival, gap)
        position = position.after(best, log)


def _reason(stages: list[_Stage], side: Side, judges: _Judges, reply: Chooser) -> str:
    path = [stage.best for stage in stages]
    log: Log = []
    end = stages[-1].position.after(path[-1], log)
    throwing = not turned(log) and leads_on(end.activity, path)

    def with_prospect(sentence: str) -> str:
        return " ".join([*(_prospect(end, side, reply) if throwing else []), sentence])

    # Where the hint departs from the plain choice says more than where it agrees.
    stage = max(stages, key=lambda s: (s.gap >= _NOTICEABLE, s.departs, s.gap))
    if stage.rival is None or stage.gap < _NOTICEABLE:
        return with_prospect("Little hangs on this choice.")
    at, fork = stages.index(stage), stage.position
    # Once the advice has left the plain path, later rows no longer hold what was shown.
    plain = "" if any(earlier.departs for earlier in stages[:at]) else "the plain choice, "
    named = f"{plain if stage.departs else 'the next best, '}“{brief(fork, stage.rival)}”"
    lead = f"{counted(max(1, round(100 * stage.gap)), 'point')} better than {named}"
    log = []
    rest = _best_line(fork.after(stage.rival, log), side, judges, log)
    lines = Line(fork, path[at:]), Line(fork, [stage.rival, *(later.best for later in rest)])
    now = in_the_throw(*lines, reply)
    # A gain that is smaller than the gap between the lines cannot be all of the reason.
    if now.gain < stage.gap and (later := in_the_turns_after(*lines)).gain > now.gain:
        return f"{lead}. In {TURNS} turns of plain play, roughly: {later.words}."
    if now.words:
        return f"{lead}: {now.words}."
    return with_prospect(f"{lead}.")


def _prospect(position: Position, side: Side, reply: Chooser) -> list[str]:
    """The most telling figure of the throw that the advice leads to."""
    odds = quick_forecast(position, side, reply)
    if odds is None or not odds.grades:
        return []
    prize = position.activity.prize
    span = dict(odds.effects).get(prize, NEVER)
    claim = f"The {prize}"
    if span.low < 0.2:
        passing, span = odds.passing, odds.success
        claim = f"The result is “{passing[-1]}”{' or better' * (len(passing) > 1)}"
    return [f"{claim} {span} of the time{', depending on the reply' * (not isclose(*span))}."]
