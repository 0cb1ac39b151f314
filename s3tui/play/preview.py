"""A forecast against a plain reply, in single figures."""

from msgspec import Struct

from s3tui.engine.entries import Side
from s3tui.play.forecast import Forecaster
from s3tui.play.position import Position


class Preview(Struct, frozen=True):
    grades: tuple[tuple[str, float], ...]
    """Best first. Their chances sum to 1."""
    effects: tuple[tuple[str, float], ...]
    """Side effects, such as a knockout. They may overlap."""
    assumed: tuple[str, ...]
    """The labels of the other side's choices that had to be assumed."""


def preview(position: Position, side: Side) -> Preview | None:
    """What the turn's next throw may bring, if the other side's every choice is the plain one."""
    odds = Forecaster(side)(position)
    if odds is None:
        return None
    return Preview(
        tuple((label, span.low) for label, span in odds.grades),
        tuple((label, span.low) for label, span in odds.effects),
        odds.reply,
    )
