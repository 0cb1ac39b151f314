"""The hint: the best choice, its chance to win, and why."""

from collections.abc import Collection
from math import isclose
from typing import NamedTuple

from msgspec import Struct

from s3tui.analysis.contrast import Judges, LineOfPlay, contrast, passing_label, quick_forecast
from s3tui.analysis.judge import Judge, coach_judges, margin_of
from s3tui.analysis.purpose import noise_of, purposeful_best, strikes, tied_with_best
from s3tui.analysis.solver import Solver
from s3tui.engine.entries import Side
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.stages import Option
from s3tui.engine.text import counted
from s3tui.play.forecast import NEVER, Chooser, default_option, leads_on, recommended_option
from s3tui.play.labels import brief
from s3tui.play.position import Position, cancelled_by
from s3tui.play.prospects import Prospect, Prospector
from s3tui.play.seats import score_for
from s3tui.play.turns import TurnPath, follow_turn, start_at, take_option

_NOTICEABLE = 0.005
_MOST_RETRIES = 2
"""How many other lines are tried in place of one that comes to nothing."""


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
    """How far the best option is ahead of its rival. A tie gives 0."""
    tied: bool = False
    """Whether the judge cannot tell the best option from some other."""

    @property
    def departs(self) -> bool:
        """Whether the best option differs from the one that the activity recommends."""
        return self.best != recommended_option(self.position)


def prepare(position: Position) -> None:
    """Does the coach's slow first work on a scenario, so that hints and reviews need not."""
    for hurried in (True, False):
        coach_judges(hurried)(position).value(position)


def advise(position: Position, reply: Chooser = default_option) -> Advice:
    """Builds a hint. The chance to win assumes best play, and the throw's odds assume `reply`."""
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    side, judges = position.ask.side, coach_judges(hurried=True)
    stages = _purposeful_line(position, side, judges)
    last = stages[-1]
    chance = score_for(side, last.score)
    reason = _reason(stages, side, judges, reply)
    path = tuple(stage.best for stage in stages)
    margin = margin_of(last.judge, chance)
    return Advice(path, chance, isinstance(last.judge, Solver), reason, margin)


def _purposeful_line(position: Position, side: Side, judges: Judges) -> list[_Stage]:
    """Finds the best line. If it strikes nobody, a line that does and is as good takes its place.

    Each stage is chosen with plain choices in mind for the rest of the turn. Only the whole line
    shows that it comes to nothing, as a step there and back does.
    """
    prospector = Prospector(side)

    def is_a_strike(line: list[_Stage]) -> bool:
        last, earlier = LineOfPlay(line[0].position, [stage.best for stage in line[:-1]]).run()
        toll = position.activity.presenter.toll(line[0].position.state, earlier, side)
        return strikes(Prospect(*toll).plus(prospector.of_option(last, line[-1].best)))

    first = _best_line(position, side, judges, prospector)
    forks = [at for at, stage in enumerate(first[:-1]) if stage.tied]
    if not forks or position.activity.episodic or is_a_strike(first):
        return first
    for at in forks[::-1][:_MOST_RETRIES]:
        fork = first[at]
        line = _best_line(fork.position, side, judges, prospector, avoided=fork.best)
        if abs(line[0].score - fork.score) < noise_of(fork.judge) and is_a_strike(line):
            return [*first[:at], *line]
    return first


def _best_line(
    position: Position,
    side: Side,
    judges: Judges,
    prospector: Prospector,
    barred: Collection[Option] = (),
    avoided: Option | None = None,
) -> list[_Stage]:
    """Finds the best choice at each stage of the turn, avoiding any that a later one cancels.

    `barred` has the options that were found to be cancelled. `avoided` is not taken first.
    """
    stages: list[_Stage] = []
    ruled_out: list[Option] = []

    def choose(path: TurnPath) -> Option | None:
        here, ask = path[-1].position, path[-1].ask
        if ask is None or ask.side != side:
            return None
        judge, plain = judges(here), recommended_option(here)
        weighed = judge.scores(here, plain).items()
        scores = {o: score for o, score in weighed if o == plain or o not in barred}
        stage = _stage(here, judge, scores, prospector, None if stages else avoided)
        cancelled = cancelled_by(here, stage.best)
        if cancelled and cancelled not in barred and any(s.best == cancelled for s in stages):
            ruled_out.append(cancelled)
            return None
        stages.append(stage)
        return stage.best

    follow_turn(start_at(position), choose)
    if ruled_out:
        return _best_line(position, side, judges, prospector, [*barred, *ruled_out], avoided)
    return stages


def _stage(
    position: Position,
    judge: Judge,
    scores: dict[Option, float],
    prospector: Prospector,
    avoided: Option | None,
) -> _Stage:
    """Picks one decision's best option, other than `avoided` if it can, and that option's rival."""
    assert position.ask
    side, noise, plain = position.ask.side, noise_of(judge), recommended_option(position)
    allowed = {option: score for option, score in scores.items() if option != avoided}
    best = purposeful_best(position, allowed or scores, noise, prospector)
    others = {option: score for option, score in scores.items() if option != best}
    if not others:
        return _Stage(position, judge, best, scores[best], None, 0.0)
    rival = plain if best != plain else purposeful_best(position, others, noise, prospector)
    gap = score_for(side, scores[best]) - score_for(side, scores[rival])
    tied = len(tied_with_best(side, scores, noise)) > 1
    return _Stage(position, judge, best, scores[best], rival, gap if gap >= noise else 0.0, tied)


def _reason(stages: list[_Stage], side: Side, judges: Judges, reply: Chooser) -> str:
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
    rest = []
    if not after_rival.turn_ended:
        rest = _best_line(after_rival.position, side, judges, Prospector(side))
    named = _rival_name(stages, at, rest)
    lead = f"{counted(max(1, round(100 * stage.gap)), 'point')} better than {named}"
    lines = (
        LineOfPlay(fork, path[at:]),
        LineOfPlay(fork, [stage.rival, *(later.best for later in rest)]),
    )
    words = contrast(*lines, stage.gap, judges, reply)
    return f"{lead}: {words}." if words else with_prospect(f"{lead}.")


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
