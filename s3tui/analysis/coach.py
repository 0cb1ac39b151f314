"""The hint: the best choice, its chance to win, and why."""

from msgspec import Struct

from s3tui.analysis.judge import best_of, coach_judges
from s3tui.analysis.solver import Solver
from s3tui.engine.entries import Side
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.events import Turn
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import counted, percent
from s3tui.play.forecast import leads_on
from s3tui.play.position import Position
from s3tui.play.preview import preview

_NOTICEABLE = 0.005


class Advice(Struct, frozen=True):
    path: tuple[Option, ...]
    """The best option, and the stages after it up to the throw or the other side's say."""
    chance: float
    """To win, for the side that is to choose. A draw counts a half."""
    exact: bool
    reason: str


def advise(position: Position) -> Advice:
    if position.ask is None:
        raise OutOfPhase(f"nothing can be chosen in the `{position.phase}` phase")
    side, judges = position.ask.side, coach_judges()
    path: list[Option] = []
    log: Log = []
    chance, exact = 0.0, False
    gaps: list[tuple[bool, float, str]] = []
    while (ask := position.ask) and ask.side == side and not _turned(log):
        judge, plain = judges(position), ask.options[ask.default]
        scores = judge.scores(position, plain)
        best = best_of(ask, scores)
        chance = scores[best] if side == "heroes" else 1 - scores[best]
        exact = isinstance(judge, Solver)
        others = {option: score for option, score in scores.items() if option != best}
        if others:
            rival = best_of(ask, others) if best == plain else plain
            label = position.activity.label(position.state, ask, rival)
            gaps.append((best != plain, abs(scores[best] - scores[rival]), label))
        path.append(best)
        position = position.after(best, log)
    throwing = not _turned(log) and leads_on(position.activity, path)
    sentences = _prospect(position, side) if throwing else []
    # Where the hint departs from the plain choice says more than where it agrees.
    if gaps := [gap for gap in gaps if gap[1] >= _NOTICEABLE]:
        departs, gap, label = max(gaps)
        other = "the plain choice" if departs else "the next best"
        lead = counted(max(1, round(100 * gap)), "point")
        sentences.append(f"{lead} better than {other}, “{brief(label)}”.")
    else:
        sentences.append("Little hangs on this choice.")
    return Advice(tuple(path), chance, exact, " ".join(sentences))


def brief(label: str) -> str:
    """An option's label without its figures."""
    return label.partition(": ")[0].partition(" (")[0]


def _prospect(position: Position, side: Side) -> list[str]:
    """The most telling figure of the throw that the advice leads to."""
    odds = preview(position, side)
    if odds is None or not odds.grades:
        return []
    prize = position.activity.prize
    if (fall := dict(odds.effects).get(prize, 0.0)) >= 0.2:
        return [f"The {prize} {percent(fall)} of the time."]
    better = odds.grades[: max(1, len(odds.grades) // 2)]
    grade = f"“{better[-1][0]}”{' or better' * (len(better) > 1)}"
    return [f"It gets {grade} {percent(sum(chance for _, chance in better))} of the time."]


def _turned(log: Log) -> bool:
    return any(type(event) is Turn for event in log)
