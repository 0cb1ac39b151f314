"""The exact odds of the next throw, from the code that will resolve it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Turn
from s3tui.engine.stages import Log, Option
from s3tui.play.position import Position


class Preview(Struct, frozen=True):
    grades: tuple[tuple[str, float], ...]
    """Best first. Their chances sum to 1."""
    effects: tuple[tuple[str, float], ...]
    """Side effects, such as a knockout. They may overlap."""
    assumed: tuple[str, ...]
    """The labels of the other side's choices that had to be assumed."""


def leads_on(activity: Activity[Any, Any], choices: Sequence[Option]) -> bool:
    """Whether the next throw is their doing. Letting a foe pass leaves the rest to that foe."""
    return not choices or choices[-1].verb not in activity.yielding


def preview(position: Position, side: Side) -> Preview | None:
    """What the turn's next throw may bring, if every choice from here on is the plain one."""
    activity = position.activity
    assumed: list[str] = []
    log: Log = []
    while (ask := position.ask) and not _turned(log):
        option = ask.options[ask.default]
        if ask.side != side:
            assumed.append(activity.label(position.state, ask, option))
        position = position.after(option, log)
    if _turned(log) or not position.dice:
        return None
    chances: dict[Stake, float] = defaultdict(float)
    _weigh(position, [], 1.0, side, chances)
    scale = next((stake.scale for stake in chances if stake.scale), ())
    return Preview(
        tuple((label, chances.get(Stake(label, scale), 0.0)) for label in scale),
        tuple((stake.label, chance) for stake, chance in chances.items() if not stake.scale),
        tuple(assumed),
    )


def _weigh(
    position: Position, earlier: Log, reach: float, side: Side, chances: dict[Stake, float]
) -> None:
    for results, chance in position.results():
        log = list(earlier)
        end = position.landed(results, log)
        stakes = _stakes(position, log, side)
        if end.dice and not _turned(log) and not any(stake.scale for stake in stakes):
            # Not settled yet: a tie-break or a second roll follows.
            _weigh(end, log, reach * chance, side, chances)
            continue
        if end.ask and not _turned(log):
            while (ask := end.ask) and not _turned(log):
                end = end.after(ask.options[ask.default], log)
            stakes = _stakes(position, log, side)
        for stake in stakes:
            chances[stake] += reach * chance


def _stakes(position: Position, log: Log, side: Side) -> list[Stake]:
    end = next((index for index, event in enumerate(log) if type(event) is Turn), len(log))
    return list(dict.fromkeys(position.activity.stakes(log[:end], side)))


def _turned(log: Log) -> bool:
    return any(type(event) is Turn for event in log)
