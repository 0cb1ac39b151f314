"""What one line of play gains or avoids beside another, found by running both."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from math import sqrt
from random import Random
from typing import NamedTuple

from s3tui.analysis.playout import Playout
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round, Turn, ends_turn, this_turn
from s3tui.engine.stages import Log, Option
from s3tui.play.forecast import (
    NEVER,
    Chooser,
    Forecast,
    Forecaster,
    Span,
    leads_on,
    recommended_option,
    side_effects,
)
from s3tui.play.position import Graph, Position

TURNS = 4
"""How far the playouts go."""
_MOST_PAIRS, _FEWEST_PAIRS, _STEPS = 200, 20, 6000
_LONGEST = 150
MOST_RESULTS = 3000
_TELLING = 0.06
"""The least difference in a chance that is worth a sentence."""
_WIN, _LOSE = "you win", "you lose"


class LineOfPlay(NamedTuple):
    """A position, and the options that are chosen from it in order."""

    start: Position
    options: Sequence[Option]


class ChanceDifference(NamedTuple):
    """The chance of one happening in our line of play and in the other."""

    label: str
    ours: Span
    theirs: Span
    wanted: int
    """1 for something good, −1 for something bad, and 0 if the activity does not say."""

    @property
    def rise(self) -> float:
        """The least that the chance moves, whatever the replies."""
        return max(0.0, self.ours.low - self.theirs.high) or min(
            0.0, self.ours.high - self.theirs.low
        )

    def __str__(self) -> str:
        return f"{self.label} {self.ours} instead of {self.theirs}"


class Contrast(NamedTuple):
    """The words that say why our line of play is better than the other."""

    words: str = ""
    """Empty if nothing speaks for our line."""
    gain: float = 0.0
    """The difference in chance that the words lead with."""


class _TooMany(Exception):
    """A throw has more results than a hint has time to follow."""


def quick_forecast(
    position: Position, side: Side, reply: Chooser, earlier: Sequence[Event] = ()
) -> Forecast | None:
    """Forecasts the next throw. Returns None if there is none, or it has too many results."""
    followed = count()

    def follow() -> None:
        if next(followed) > MOST_RESULTS:
            raise _TooMany

    try:
        at = Graph(position.activity).at(position.phase, position.state)
        return Forecaster(side, reply, between=follow)(at, earlier)
    except _TooMany:
        return None


def in_the_throw(ours: LineOfPlay, theirs: LineOfPlay, reply: Chooser) -> Contrast:
    """Compares two lines by the exact odds of the throw that each leads to."""
    mine, other = _odds(ours, reply), _odds(theirs, reply)
    found = []
    for label in dict.fromkeys([*mine, *other]):
        grade = label.startswith("“")
        if not grade or (label in mine and label in other):
            wanted = 1 if grade else _wanted(ours.start, label)
            found.append(
                ChanceDifference(label, mine.get(label, NEVER), other.get(label, NEVER), wanted)
            )
    return _sentence(found)


def in_the_turns_after(ours: LineOfPlay, theirs: LineOfPlay) -> Contrast:
    """Compares two lines by playouts with shared luck, and reports only significant gaps."""
    graph = Graph(ours.start.activity, memory=10 * _STEPS)
    start = graph.at(ours.start.phase, ours.start.state)
    seen = Counter[str](), Counter[str]()
    apart = Counter[str]()
    pairs = steps = 0
    while pairs < _MOST_PAIRS and steps < _STEPS:
        met = []
        for line, counts in zip((ours, theirs), seen, strict=True):
            labels, taken = _playout(LineOfPlay(start, line.options), Random(pairs))
            counts.update(labels)
            met.append(set(labels))
            steps += taken
        apart.update(met[0] ^ met[1])
        pairs += 1
    found = []
    for label in seen[0] + seen[1] if pairs >= _FEWEST_PAIRS else ():
        mine, other = seen[0][label], seen[1][label]
        # McNemar's test, at 2.5 standard errors.
        if abs(mine - other) > 2.5 * sqrt(apart[label]):
            shares = _about(mine / pairs), _about(other / pairs)
            found.append(ChanceDifference(label, *shares, _wanted(start, label)))
    return _sentence(found)


def passing_label(passing: Sequence[str]) -> str:
    """Names the passing grades by the lowest, as in "“success” or better"."""
    lowest = f"“{passing[-1]}”"
    return f"{lowest} or better" if len(passing) > 1 else lowest


def _about(share: float) -> Span:
    """Rounds a sampled share to 5%, but never to 0% or 100%, which a sample cannot show."""
    share = min(0.99, max(0.01, round(20 * share) / 20))
    return Span(share, share)


def _sentence(found: Sequence[ChanceDifference]) -> Contrast:
    """Words the largest gain among the differences, with the largest cost or a second gain."""

    def weight(difference: ChanceDifference) -> float:
        # What happens says more than how a throw is graded.
        return abs(difference.rise) * (0.5 if difference.label.startswith("“") else 1)

    telling = sorted((d for d in found if abs(d.rise) >= _TELLING), key=weight, reverse=True)
    gains = [d for d in telling if d.rise * d.wanted > 0]
    # Of something that is neither good nor bad, only its coming about can be a reason.
    gains += [d for d in telling if not d.wanted and d.rise > 0]
    costs = [d for d in telling if d.rise * d.wanted < 0]
    if not gains:
        return Contrast()
    more = [f", though {costs[0]}"] if costs else [f", and {d}" for d in gains[1:2]]
    return Contrast("".join([str(gains[0]), *more]), abs(gains[0].rise))


def _wanted(position: Position, label: str) -> int:
    """Returns 1 if the labelled happening is good, −1 if it is bad, and 0 if that is unknown."""
    presenter = position.activity.presenter
    good = label in (_WIN, presenter.main_stake)
    bad = label == _LOSE or label in presenter.threat_words
    if good == bad:
        return 0
    return 1 if good else -1


def _side(line: LineOfPlay) -> Side:
    """Returns the side that makes the line's first choice."""
    assert line.start.ask
    return line.start.ask.side


def _run(line: LineOfPlay) -> tuple[Position, Log]:
    """Plays the line's options, and returns the position reached and the events on the way."""
    position = line.start
    log: Log = []
    for option in line.options:
        position = position.after(option, log)
    return position, log


def _protagonist(line: LineOfPlay) -> int | None:
    """The fighter who makes the line's last choice, or is picked by it to act."""
    last, _ = _run(LineOfPlay(line.start, line.options[:-1]))
    assert last.ask
    if last.ask.kind == last.activity.actor_decision:
        return line.options[-1].target
    return last.ask.actor


def _happenings(line: LineOfPlay, position: Position, log: Log) -> Iterator[str]:
    """The labels of all that befell the line's side on the way to that position."""
    side = _side(line)
    events = [event for event in log if type(event) is not Round]
    yield from side_effects(position.activity, events, side, _protagonist(line))
    if position.outcome and position.outcome.score != 0.5:
        yield _WIN if (position.outcome.score > 0.5) == (side == "heroes") else _LOSE


def _odds(line: LineOfPlay, reply: Chooser) -> dict[str, Span]:
    """Returns the chance of each happening in the line's throw, or its turn if it has no throw."""
    (end, log), side = _run(line), _side(line)
    throwing = not ends_turn(log) and leads_on(end.activity, line.options)
    if throwing and (forecast := quick_forecast(end, side, reply, log)) and forecast.grades:
        odds = dict(forecast.effects)
        odds[passing_label(forecast.passing)] = forecast.success
        return odds
    return dict.fromkeys(_happenings(line, end, this_turn(log)), Span(1.0, 1.0))


def _playout(line: LineOfPlay, rng: Random) -> tuple[list[str], int]:
    """Plays on from the line, and returns the distinct happenings and the number of steps."""
    position, log = _run(line)
    playout = Playout(position, recommended_option, rng, log=log)
    turns = read = 0
    while len(line.options) + playout.steps < _LONGEST and not playout.over:
        turns += sum(type(event) is Turn for event in log[read:])
        read = len(log)
        if turns >= TURNS:
            break
        playout.step()
    labels = list(dict.fromkeys(_happenings(line, playout.position, log)))
    return labels, len(line.options) + playout.steps
