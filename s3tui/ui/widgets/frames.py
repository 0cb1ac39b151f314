"""Boxes drawn as lines of text, for pictures that join them together."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from textual.content import Content

from s3tui.ui.text import FAINT, RULE, Part, clip, fit, joined, line, plain


def edge(corners: str, left: Part, right: Part, width: int, style: str = RULE) -> Content:
    """A top or bottom border with a label at each end. The right one gives way."""
    start = clip(left, width - 4)
    start = start.pad(1, 1) if start else start
    room = width - 4 - start.cell_length
    end = clip(right, room).pad(1, 1) if line(right) and room > 2 else Content()
    rule = "─" * (width - 2 - start.cell_length - end.cell_length)
    return line((corners[0], style), start, (rule, style), end, (corners[1], style))


def box(
    top: Content, rows: Sequence[Content], bottom: Content, height: int, style: str = RULE
) -> list[Content]:
    """`height` lines of rows between two borders."""
    inner = top.cell_length - 3
    padded = [*rows, *[Content()] * height][:height]
    sides = [line(("│", style), fit(row, inner), (" │", style)) for row in padded]
    return [top, *sides, bottom]


def abreast(blocks: Sequence[Sequence[Content]], gap: str = " ") -> list[Content]:
    """Blocks of equal height, side by side."""
    return [joined(gap, row) for row in zip(*blocks, strict=True)]


def shares(weights: Sequence[int], total: int) -> list[int]:
    """Whole numbers in proportion to the weights that add up to the total."""
    marks = [total * sum(weights[:index]) // sum(weights) for index in range(len(weights) + 1)]
    return [end - start for start, end in pairwise(marks)]


def packed(parts: Iterable[Content], width: int) -> list[Content]:
    """As many parts to a line as fit."""
    rows: list[Content] = []
    for part in parts:
        if rows and rows[-1].cell_length + 3 + part.cell_length <= width:
            rows[-1] = joined((" · ", FAINT), [rows[-1], part])
        else:
            rows.append(part)
    return rows


def shortened(rows: Sequence[Content], height: int) -> list[Content]:
    """No more than `height` rows. If some are left out, the last one says so."""
    if len(rows) <= height:
        return list(rows)
    return [*rows[: height - 1], plain(f"  … {len(rows) - height + 1} more: inspect", FAINT)]
