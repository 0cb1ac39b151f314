"""The hint: the best choice, its chance to win, and why."""

from collections.abc import Callable, Collection
from math import isclose
from typing import NamedTuple

from msgspec import Struct

from s3tui.analysis.contrast import (
    TURNS,
    LineOfPlay,
    in_the_throw,
    in_the_turns_after,
    passing_label,
    quick_forecast,
)
from s3tui.analysis.judge import Judge, best_of, coach_judges, margin_of
from s3tui.analysis.solver import TIE, Solver
from s3tui.engine.entries import Side
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Option
from s3tui.engine.text import counted
from s3tui.play.forecast import NEVER, Chooser, default_option, leads_on, recommended_option
from s3tui.play.labels import brief
from s3tui.play.position import Position, cancelled_by
from s3tui.play.turns import TurnPath, follow_turn, start_at, take_option

_NOTICEABLE = 0.005
_Judges = Callable[[Position], Judge]


class Advice(Struct, frozen=True):
    """A hint: the choices to make, the chance to win after them, and the reason."""

    path: tuple[Option, ...]
    """The best option, and the stages after it up to the throw or the other side's say."""
    chance: float
    """The chance to win, for the side that is to choose. A draw counts a half."""
    exact: bool
    reason: str
    margin: float = 0.0
    """About one standard error of the chance."""


class _Stage(NamedTuple):
    """One decision along the advised line, with its best option and that option's rival."""

    position: Position
    judge: Judge
    best: Option
    score: float
    rival: Option | None
    """The plain choice, or the next best if the plain one is best."""
    gap: float

    @property
    def departs(self) -> bool:
        """Whether the best option differs from the one that the activity recommends."""
        return self.best != recommended_option(self.position)


def study(position: Position) -> None:
    """Does the coach's slow first work on a scenario, so that hints and reviews need not."""
    coach_judges()(position)


def advise(position: Position, reply: Chooser = default_option) -> Advice:
    """Builds a hint. The chance to win assumes best play, and the throw's odds assume `reply`."""
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    side, judges = position.ask.side, coach_judges()
    stages = _best_line(position, side, judges)
    last = stages[-1]
    chance = last.score if side == "heroes" else 1 - last.score
    reason = _reason(stages, side, judges, reply)
    path = tuple(stage.best for stage in stages)
    margin = margin_of(last.judge, chance)
    return Advice(path, chance, isinstance(last.judge, Solver), reason, margin)


def _best_line(
    position: Position, side: Side, judges: _Judges, barred: Collection[Option] = ()
) -> list[_Stage]:
    """Finds the best choice at each stage of the turn, avoiding any that a later one cancels."""
    stages: list[_Stage] = []
    ruled_out: list[Option] = []

    def choose(path: TurnPath) -> Option | None:
        here, ask = path[-1].position, path[-1].ask
        if ask is None or ask.side != side:
            return None
        judge, plain = judges(here), recommended_option(here)
        weighed = judge.scores(here, plain).items()
        scores = {o: score for o, score in weighed if o == plain or o not in barred}
        best = best_of(ask, scores)
        best = plain if abs(scores[best] - scores[plain]) < TIE else best
        cancelled = cancelled_by(here, best)
        if cancelled and cancelled not in barred and any(s.best == cancelled for s in stages):
            ruled_out.append(cancelled)
            return None
        others = {option: score for option, score in scores.items() if option != best}
        rival: Option | None = plain
        if best == plain:
            rival = best_of(ask, others) if others else None
        gap = abs(scores[best] - scores[rival]) if rival else 0.0
        stages.append(_Stage(here, judge, best, scores[best], rival, gap))
        return best

    follow_turn(start_at(position), choose)
    return _best_line(position, side, judges, [*barred, *ruled_out]) if ruled_out else stages


def _reason(stages: list[_Stage], side: Side, judges: _Judges, reply: Chooser) -> str:
    """Explains the advice by comparing it with its rival at the stage that matters most."""
    path = [stage.best for stage in stages]
    last = take_option(stages[-1].position, path[-1])
    end = last.position
    throwing = not last.turn_ended and leads_on(end.activity, path)

    def with_prospect(sentence: str) -> str:
        return " ".join([*(_prospect(end, side, reply) if throwing else []), sentence])

    # Where the hint departs from the plain choice says more than where it agrees.
    stage = max(stages, key=lambda s: (s.gap >= _NOTICEABLE, s.departs, s.gap))
    if stage.rival is None or stage.gap < _NOTICEABLE:
        return with_prospect("Little hangs on this choice.")
    at, fork = stages.index(stage), stage.position
    after_rival = take_option(fork, stage.rival)
    rest = [] if after_rival.turn_ended else _best_line(after_rival.position, side, judges)
    named = _rival_name(stages, at, rest)
    lead = f"{counted(max(1, round(100 * stage.gap)), 'point')} better than {named}"
    lines = (
        LineOfPlay(fork, path[at:]),
        LineOfPlay(fork, [stage.rival, *(later.best for later in rest)]),
    )
    now = in_the_throw(*lines, reply)
    # A gain that is smaller than the gap between the lines cannot be all of the reason.
    if now.gain < stage.gap and (later := in_the_turns_after(*lines)).gain > now.gain:
        return f"{lead}. In {TURNS} turns of plain play, roughly: {later.words}."
    if now.words:
        return f"{lead}: {now.words}."
    return with_prospect(f"{lead}.")


def _rival_name(stages: list[_Stage], at: int, rest: list[_Stage]) -> str:
    """Names the line that leaves the advice at that stage, and goes on with `rest`.

    Its figures are those of the whole line, so a later choice is named too unless it is both plain
    and advised. Only a line without any other choice is called the plain one.
    """
    fork, advised = stages[at], [stage.best for stage in stages[at + 1 :]]
    assert fork.rival
    names = [brief(fork.position, fork.rival)]
    for later in rest:
        unremarkable = later.best.verb in later.position.activity.presenter.implied_verbs
        if later.departs or not (unremarkable or later.best in advised):
            names.append(brief(later.position, later.best))
    quoted = f"“{' · '.join(names)}”"
    if not fork.departs:
        return f"the next best, {quoted}"
    if any(stage.departs for stage in [*stages[:at], *rest]):
        return quoted
    return f"the plain choice, {quoted}"


def _prospect(position: Position, side: Side, reply: Chooser) -> list[str]:
    """Returns a sentence on the odds of the advised throw, in a list that is empty if none."""
    odds = quick_forecast(position, side, reply)
    if odds is None or not odds.grades:
        return []
    prize = position.activity.presenter.main_stake
    span = dict(odds.effects).get(prize, NEVER)
    claim = f"The {prize}"
    if span.low < 0.2:
        passing, span = odds.passing, odds.success
        claim = f"The result is {passing_label(passing)}"
    caveat = "" if isclose(*span) else ", depending on the reply"
    return [f"{claim} {span} of the time{caveat}."]
