"""A forecast against the other side's default options, in single figures."""

from msgspec import Struct

from s3tui.engine.entries import Side
from s3tui.play.forecast import Forecaster
from s3tui.play.position import Position


class Preview(Struct, frozen=True):
    """The chances of a throw's grades and side effects, each as a single figure."""

    grades: tuple[tuple[str, float], ...]
    """The chance of each grade, best first. The chances sum to 1."""
    effects: tuple[tuple[str, float], ...]
    """Side effects, such as a knockout. They may overlap."""
    assumed: tuple[str, ...]
    """The labels of the other side's choices that had to be assumed."""


def preview(position: Position, side: Side) -> Preview | None:
    """Returns the odds of the turn's next throw if the other side takes its default options."""
    odds = Forecaster(side)(position)
    if odds is None:
        return None
    return Preview(
        tuple((label, span.low) for label, span in odds.grades),
        tuple((label, span.low) for label, span in odds.effects),
        odds.reply,
    )
