"""The hint: the best choice, its chance to win, and why."""

from msgspec import Struct

from s3tui.analysis.judges import MASTERLY, Judges, best_of
from s3tui.analysis.solver import Solver
from s3tui.engine.entries import Side
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.events import Turn
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import percent
from s3tui.flow.position import Position
from s3tui.flow.preview import preview
from s3tui.rules.combat.stakes import FOE_FALLS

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
    side, judges = position.ask.side, Judges(MASTERLY, solving=True)
    path: list[Option] = []
    log: Log = []
    chance, exact = 0.0, False
    gaps: list[tuple[bool, float, str]] = []
    while (ask := position.ask) and ask.side == side and not _turned(log):
        judge, plain = judges.of(position), ask.options[ask.default]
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
    clauses = [] if _turned(log) else _prospect(position, side)
    # Where the hint departs from the plain choice says more than where it agrees.
    if gaps := [gap for gap in gaps if gap[1] >= _NOTICEABLE]:
        _, gap, label = max(gaps)
        clauses.append(f'"{label.partition(":")[0]}" would give up {percent(gap)}')
    else:
        clauses.append("little hangs on this choice")
    reason = "; ".join(clauses)
    return Advice(tuple(path), chance, exact, f"{reason[0].upper()}{reason[1:]}.")


def _prospect(position: Position, side: Side) -> list[str]:
    """The most telling figure of the throw that the advice leads to."""
    odds = preview(position, side)
    if odds is None or not odds.grades:
        return []
    if (fall := dict(odds.effects).get(FOE_FALLS, 0.0)) >= 0.2:
        return [f"knocks out {percent(fall)}"]
    better = odds.grades[: max(1, len(odds.grades) // 2)]
    return [
        f"{better[-1][0]}{' or better' * (len(better) > 1)} {percent(sum(c for _, c in better))}"
    ]


def _turned(log: Log) -> bool:
    return any(type(event) is Turn for event in log)
