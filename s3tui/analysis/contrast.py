"""What one line of play gains or avoids beside another, and which of it the judge cares about.

The odds of each line are exact. Differences in them are offered as a reason only if they account
for a fair share of the judge's gap between the lines. Each accounts for its size, times the worth
of such a happening: the slope of the judge's value over sampled ends of the turn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import fsum, prod
from random import Random
from statistics import fmean
from typing import NamedTuple

from s3tui.analysis.judge import Judge
from s3tui.analysis.playout import Playout
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, ends_turn, this_turn
from s3tui.engine.stages import Log, Option
from s3tui.play.forecast import (
    NEVER,
    Chooser,
    Forecast,
    Forecaster,
    Span,
    default_option,
    leads_on,
    recommended_option,
    side_effects,
)
from s3tui.play.position import Graph, Position
from s3tui.play.prospects import Prospect, Prospector
from s3tui.play.seats import score_for

MOST_RESULTS = 3000
"""The most results of a throw that a hint follows."""
_SAMPLES = 40
"""How many times each line is played to the end of its turn."""
_MOST_JUDGED = 10
"""The most ends of one line that the judge is asked about."""
_MOST_STEPS = 40
"""The most steps of one sample, since a reply may go round in circles."""
_FITTING_PASSES = 20
_TELLING = 0.02
"""The least difference in a chance that is worth a sentence."""
_TELLING_HARM = 0.2
"""The same for an average amount of harm."""
_FAIR_SHARE = 1 / 3
"""The least share of the gap between two lines that a reason must account for."""
BETTER_PLACED = "it leaves you better placed for later turns"
_WIN, _LOSE = "you win", "you lose"
_DEALT, _TAKEN = "harm dealt averages", "harm taken averages"

Judges = Callable[[Position], Judge]


class LineOfPlay(NamedTuple):
    """A position, and the options that are chosen from it in order."""

    start: Position
    options: Sequence[Option]

    @property
    def side(self) -> Side:
        """The side that makes the line's first choice."""
        assert self.start.ask
        return self.start.ask.side

    def run(self) -> tuple[Position, Log]:
        """Plays the options, and returns the position reached and the events on the way."""
        position = self.start
        log: Log = []
        for option in self.options:
            position = position.after(option, log)
        return position, log


class _Difference(NamedTuple):
    """How one figure differs between our line and the other."""

    label: str
    rise: float
    """The least that the figure moves, whatever the replies."""
    words: str


class _End(NamedTuple):
    """One way in which a line's turn can end."""

    figures: dict[str, float]
    """1 for each thing that happened, and the harm on each side."""
    share: float
    """The share of the samples that had these figures."""
    position: Position
    value: float
    """The judge's chance to win there, for the line's side."""


class _TooMany(Exception):
    """A throw has more results than a hint has time to follow."""


def quick_forecast(
    position: Position, side: Side, reply: Chooser, earlier: Sequence[Event] = ()
) -> Forecast | None:
    """Forecasts the next throw. Returns None if there is none, or it has too many results."""
    try:
        return _forecast(position, side, reply, earlier)
    except _TooMany:
        return None


def _forecast(
    position: Position, side: Side, reply: Chooser, earlier: Sequence[Event] = ()
) -> Forecast | None:
    """Forecasts the next throw, if there is one. Raises `_TooMany`."""
    followed = count()

    def follow() -> None:
        if next(followed) > MOST_RESULTS:
            raise _TooMany

    at = Graph(position.activity).at(position.phase, position.state)
    return Forecaster(side, reply, between=follow)(at, earlier)


def passing_label(passing: Sequence[str]) -> str:
    """Names the passing grades by the lowest, as in "“success” or better"."""
    lowest = f"“{passing[-1]}”"
    return f"{lowest} or better" if len(passing) > 1 else lowest


def contrast(
    ours: LineOfPlay, theirs: LineOfPlay, gap: float, judges: Judges, reply: Chooser
) -> str:
    """Says what makes our line better than the other by `gap`. Empty if no one thing does.

    It looks at the odds of this turn, then at its harm, and then at the position that it leaves.
    """
    try:
        differences = _differences(_odds(ours, reply), _odds(theirs, reply))
        ends = [_ends(line, judges, reply) for line in (ours, theirs)]
        return (
            _reason(differences, ends, gap, ours.start)
            or _reason(_harms(ours, theirs, reply), ends, gap, ours.start)
            or _afterwards(ours, ends, gap, judges, reply)
        )
    except _TooMany:
        return ""


def _afterwards(
    ours: LineOfPlay, ends: Sequence[list[_End]], gap: float, judges: Judges, reply: Chooser
) -> str:
    """Compares the positions that the lines leave, by the other side's next turn if it comes next.

    Where both turns can end in several ways, it takes the likeliest way that they share.
    """
    side, (mine, other) = ours.side, ends
    pairs = [(a, b) for a in mine for b in other if a.position.ask and b.position.ask]
    if len(mine) > 1 and len(other) > 1:
        pairs = [(a, b) for a, b in pairs if a.figures == b.figures]
    if not pairs:
        return ""
    pair = max(pairs, key=lambda pair: pair[0].share * pair[1].share)
    if pair[0].value - pair[1].value < _FAIR_SHARE * gap:
        return ""
    if any(end.position.ask and end.position.ask.side == side for end in pair):
        return BETTER_PLACED
    odds = [_threats(end.position, side, reply) for end in pair]
    later = [_sampled_ends(end.position, [], side, None, judges, reply) for end in pair]
    words = _reason(_differences(*odds), later, gap, ours.start)
    if not words:
        return BETTER_PLACED
    if len(mine) == len(other) == 1:
        return f"in their next turn, {words}"
    return f"in their likeliest next turn, {words}"


def _threats(position: Position, side: Side, reply: Chooser) -> dict[str, Span]:
    """Returns the chance of each side effect of the other side's turn, which begins there."""
    forecast = _forecast(position, side, reply)
    return dict(forecast.effects) if forecast else {}


def _reason(
    differences: Sequence[_Difference], ends: Sequence[list[_End]], gap: float, start: Position
) -> str:
    """Words the one or two differences that account for most of the gap, and any large cost."""
    least = _FAIR_SHARE * gap
    amounts = _amounts(differences, ends, gap, start)
    gains, costs = [], []
    for difference in sorted(amounts, key=lambda each: -abs(amounts[each])):
        # A bad thing can seem good in so few samples. The activity knows better.
        direction = difference.rise * _wanted(start, difference.label)
        if amounts[difference] >= least / 3 and direction >= 0:
            gains.append(difference)
        elif amounts[difference] <= -least and direction < 0:
            costs.append(difference)
    # What happens says more than how a throw is graded, and the two would count one gain twice.
    happenings = [gain for gain in gains if not _is_grade(gain.label)]
    grades = [gain for gain in gains if _is_grade(gain.label)]
    for reasons in (happenings[: 1 if costs else 2], happenings[:2], grades[:1]):
        if fsum(amounts[reason] for reason in reasons) >= least:
            words = ", and ".join(reason.words for reason in reasons)
            return f"{words}, though {costs[0].words}" if costs else words
    # Failing all that, the gap is put down to something that only our line brings about for sure.
    unweighed = [each for each in differences if each not in amounts and each.rise == 1]
    return next((each.words for each in unweighed if _is_happening(each.label)), "")


def _amounts(
    differences: Sequence[_Difference], ends: Sequence[list[_End]], gap: float, start: Position
) -> dict[_Difference, float]:
    """Returns how much of the gap each difference accounts for, where that can be told."""
    # Things happen together, so their worths are fitted together. Grades and harm overlap them all.
    seen = {label: None for line in ends for end in line for label in end.figures}
    labels = [each.label for each in differences]
    labels += [label for label in seen if label not in (*labels, _WIN, _LOSE)]
    joint = _slopes([label for label in labels if _is_happening(label)], ends)
    amounts = {}
    for difference in differences:
        label, rise, _ = difference
        slope = (joint if _is_happening(label) else _slopes([label], ends)).get(label)
        if slope is not None:
            amounts[difference] = slope * rise
        elif abs(rise) == 1 and _is_happening(label) and (wanted := _wanted(start, label)):
            # It always happens in one line and never in the other, so the gap is all there is.
            amounts[difference] = gap * rise * wanted
    return amounts


def _slopes(labels: Sequence[str], ends: Sequence[list[_End]]) -> dict[str, float]:
    """Returns what one unit of each figure is worth, by least squares within each line's ends.

    It uses coordinate descent. A figure that varies within neither line is left out.
    """
    lines = [line for line in ends if line]
    shares = [end.share for line in lines for end in line]

    def centred(rows: Sequence[list[float]]) -> list[float]:
        means = [
            fmean(row, [end.share for end in line]) for row, line in zip(rows, lines, strict=True)
        ]
        return [figure - mean for row, mean in zip(rows, means, strict=True) for figure in row]

    def dot(first: Sequence[float], second: Sequence[float]) -> float:
        return fsum(map(prod, zip(shares, first, second, strict=True)))

    columns = {}
    for label in labels:
        rows = [[end.figures.get(label, 0.0) for end in line] for line in lines]
        if any(len(set(row)) > 1 for row in rows):
            columns[label] = centred(rows)
    residuals = centred([[end.value for end in line] for line in lines])
    slopes = dict.fromkeys(columns, 0.0)
    for _ in range(_FITTING_PASSES):
        for label, column in columns.items():
            step = dot(column, residuals) / dot(column, column)
            slopes[label] += step
            residuals = [rest - step * x for rest, x in zip(residuals, column, strict=True)]
    return slopes


def _differences(mine: dict[str, Span], other: dict[str, Span]) -> list[_Difference]:
    """Returns the telling differences between two sets of odds."""
    found = []
    for label in dict.fromkeys([*mine, *other]):
        if _is_grade(label) and label not in mine:
            continue  # it is a grade of a throw that our line does not make
        ours, theirs = mine.get(label, NEVER), other.get(label, NEVER)
        rise = max(0.0, ours.low - theirs.high) or min(0.0, ours.high - theirs.low)
        if abs(rise) >= _TELLING:
            found.append(_Difference(label, rise, f"{label} {ours} instead of {theirs}"))
    return found


def _harms(ours: LineOfPlay, theirs: LineOfPlay, reply: Chooser) -> list[_Difference]:
    """Returns the telling differences in the average harm that the lines deal and take."""
    prospector = Prospector(ours.side, reply)
    mine, other = (_prospect(line, prospector) for line in (ours, theirs))
    figures = (_DEALT, mine.dealt, other.dealt), (_TAKEN, mine.taken, other.taken)
    return [
        _Difference(label, new - old, f"{label} {new:.1f} instead of {old:.1f}")
        for label, new, old in figures
        if abs(new - old) >= _TELLING_HARM
    ]


def _prospect(line: LineOfPlay, prospector: Prospector) -> Prospect:
    """Returns the averages of the line's last choice and the rest of its turn."""
    last, _ = LineOfPlay(line.start, line.options[:-1]).run()
    return prospector.of_option(last, line.options[-1])


def _is_grade(label: str) -> bool:
    """Whether the label is one that `passing_label` made."""
    return label.startswith("“")


def _is_happening(label: str) -> bool:
    """Whether the label is that of a side effect or a result, and not a grade or an amount."""
    return not _is_grade(label) and label not in (_DEALT, _TAKEN)


def _wanted(position: Position, label: str) -> int:
    """Returns 1 if the labelled figure is good, −1 if it is bad, and 0 if that is unknown."""
    presenter = position.activity.presenter
    if label in (_WIN, _DEALT, presenter.main_stake) or _is_grade(label):
        return 1
    return -1 if label in (_LOSE, _TAKEN) or label in presenter.threat_words else 0


def _protagonist(line: LineOfPlay) -> int | None:
    """Returns the fighter who makes the line's last choice, or is picked by it to act."""
    last, _ = LineOfPlay(line.start, line.options[:-1]).run()
    assert last.ask
    if last.ask.kind == last.activity.actor_decision:
        return line.options[-1].target
    return last.ask.actor


def _happenings(end: Position, log: Log, side: Side, you: int | None) -> Iterator[str]:
    """Yields the label of all that befell the side in the turn that led to `end`."""
    yield from side_effects(end.activity, this_turn(log), side, you)
    if end.outcome and end.outcome.score != 0.5:
        yield _WIN if score_for(side, end.outcome.score) > 0.5 else _LOSE


def _odds(line: LineOfPlay, reply: Chooser) -> dict[str, Span]:
    """Returns the chance of each happening in the line's throw, or its turn if it has no throw."""
    end, log = line.run()
    throwing = not ends_turn(log) and leads_on(end.activity, line.options)
    if throwing and (forecast := _forecast(end, line.side, reply, log)) and forecast.grades:
        return dict(forecast.effects) | _grades_or_better(forecast)
    return dict.fromkeys(_happenings(end, log, line.side, _protagonist(line)), Span(1.0, 1.0))


def _grades_or_better(forecast: Forecast) -> dict[str, Span]:
    """Returns the chance of reaching each grade but the worst."""
    odds = {passing_label(forecast.passing): forecast.success}
    for reached in range(1, len(forecast.grades)):
        labels, spans = zip(*forecast.grades[:reached], strict=True)
        low, high = (min(1.0, fsum(bounds)) for bounds in zip(*spans, strict=True))
        odds.setdefault(passing_label(labels), Span(low, high))
    return odds


def _ends(line: LineOfPlay, judges: Judges, reply: Chooser) -> list[_End]:
    """Returns the likeliest ends of the line's turn."""
    return _sampled_ends(line.start, line.options, line.side, _protagonist(line), judges, reply)


def _sampled_ends(
    start: Position,
    options: Sequence[Option],
    side: Side,
    you: int | None,
    judges: Judges,
    reply: Chooser,
) -> list[_End]:
    """Plays the options and the rest of the turn many times, and has the commonest ends judged."""
    replies: dict[object, Option] = {}

    def choose(position: Position) -> Option:
        assert position.ask
        if position.ask.side == side:
            return recommended_option(position)
        key = position.phase, position.state
        if key not in replies:
            replies[key] = reply(position) or default_option(position)
        return replies[key]

    before_last, _ = LineOfPlay(start, options[:-1]).run()
    chosen, earlier = LineOfPlay(start, options).run()
    alike: dict[tuple[tuple[str, float], ...], list[tuple[Position, Position]]] = defaultdict(list)
    rng = Random(0)
    for _ in range(_SAMPLES):
        before, log = before_last, list(earlier)
        playout = Playout(chosen, choose, rng, log=log)
        while not (playout.over or ends_turn(log)) and playout.steps < _MOST_STEPS:
            before = playout.position
            playout.step()
        figures = _figures(start, playout.position, log, side, you)
        alike[tuple(sorted(figures.items()))].append((before, playout.position))
    ends = []
    for key, samples in sorted(alike.items(), key=lambda item: -len(item[1]))[:_MOST_JUDGED]:
        before, end = samples[0]
        value = score_for(side, judges(before).after(before, end))
        ends.append(_End(dict(key), len(samples) / _SAMPLES, end, value))
    return ends


def _figures(
    start: Position, end: Position, log: Log, side: Side, you: int | None
) -> dict[str, float]:
    """Returns what happened in one sample of a turn, under the labels that its odds have."""
    presenter, events = start.activity.presenter, this_turn(log)
    figures = dict.fromkeys(_happenings(end, log, side, you), 1.0)
    grade = next((stake for stake in presenter.stakes(events, side) if stake.scale), None)
    if grade:
        for reached in range(grade.scale.index(grade.label) + 1, len(grade.scale)):
            figures[passing_label(grade.scale[:reached])] = 1.0
    toll = presenter.toll(start.state, events, side)
    return figures | {_DEALT: toll.dealt, _TAKEN: toll.taken}
