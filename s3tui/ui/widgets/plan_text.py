"""Fitting the figures of plans, and the remarks on one, into the room that the panel has."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len
from textual.content import Content

from s3tui.engine.wrapping import wrap
from s3tui.ui.plans import Cell, Figures, Remark
from s3tui.ui.text import BRASS, FAINT, STEAM, clip, fit, line

MOST_PERCENTAGES = 16
"""With more in view, the cells that can do without theirs drop them, from the bottom up."""


def fitting_form(forms: Sequence[str], width: int) -> str:
    """Returns the longest form that fits the width, or else the shortest."""
    return next((form for form in forms if cell_len(form) <= width), forms[-1])


def cell_texts(
    figures: Sequence[Figures | None], widths: Sequence[int], chosen: int
) -> list[list[tuple[str, int]]]:
    """Returns the text and tone of each cell, within `MOST_PERCENTAGES` if that can be done."""
    rows = [_marked(each) if each else [Cell(("…",))] * len(widths) for each in figures]
    # Two spaces part a column from the next, and the last needs only one.
    rooms = [*(width - 2 for width in widths[:-1]), widths[-1] - 1]
    texts = [
        [(fitting_form(cell.forms, room), cell.tone) for cell, room in zip(row, rooms, strict=True)]
        for row in rows
    ]
    excess = sum(text.count("%") for row in texts for text, _ in row) - MOST_PERCENTAGES
    for y in reversed(range(len(rows))):
        for x, cell in enumerate(rows[y]):
            if excess > 0 and cell.bare and y != chosen:
                excess -= texts[y][x][0].count("%") - cell.bare.count("%")
                texts[y][x] = cell.bare, cell.tone
    return texts


def _marked(figures: Figures) -> Sequence[Cell]:
    """Returns a plan's cells, with a question mark after each figure that is not exact."""
    if not figures.caveat:
        return figures.cells
    return [
        cell._replace(forms=tuple(f"{form}?" for form in cell.forms)) if cell.tone else cell
        for cell in figures.cells
    ]


@lru_cache(maxsize=64)
def vital_height(remarks: tuple[Remark, ...], width: int) -> int:
    """Returns the fewest lines in which the vital remarks can be shown whole."""
    return len(wrap(" ".join(each.whole for each in remarks if each.vital), width))


@lru_cache(maxsize=64)
def remark_lines(
    remarks: tuple[Remark, ...], width: int, height: int, explain_key: str
) -> Sequence[Content]:
    """Returns as many of the remarks as fit in `height` lines, in order.

    The vital ones come first, and run on as one paragraph if they would not fit otherwise.
    If something with a name is left out, the last line points to the key that explains it.
    """
    vital, rest = ([each for each in remarks if each.vital == kind] for kind in (True, False))
    if sum(len(wrap(each.whole, width)) for each in vital) <= height:
        return _listed([*vital, *rest], width, height, explain_key)
    paragraph = " ".join(each.whole for each in vital)
    if len(wrap(paragraph, width)) > height:
        rows = _cut_short(vital, width, height, explain_key)
    else:
        rows = _listed([Remark(paragraph, vital=True), *rest], width, height, explain_key)
    names = "|".join(re.escape(f"{each.name}:") for each in vital if each.name)
    return [row.highlight_regex(names, style=f"bold {STEAM}") for row in rows] if names else rows


def _cut_short(vital: Sequence[Remark], width: int, height: int, explain_key: str) -> list[Content]:
    """Returns the first remarks that fit whole, and then the key with a count of the others."""
    for kept in reversed(range(len(vital))):
        pointer = f"{explain_key}: {len(vital) - kept} more"
        rows = list(wrap(" ".join(each.whole for each in vital[:kept]), width)) if kept else []
        if rows and cell_len(f"{rows[-1]}  {pointer}") <= width:
            last = line(rows.pop(), "  ", (pointer, f"bold {BRASS}"))
        else:
            last = line((pointer, f"bold {BRASS}"))
        if len(rows) < height:
            return [*(clip(row, width) for row in rows), last]
    return []


def _listed(remarks: Sequence[Remark], width: int, height: int, explain_key: str) -> list[Content]:
    """Returns the remarks that fit in `height` lines, each beginning a new line."""
    drawn: list[Content] = []
    for number, remark in enumerate(remarks, 1):
        spare, whole, name = height - len(drawn), remark.whole, remark.name
        if spare < 1:
            break
        pointer = Content()
        unsaid = sum(bool(later.name) for later in remarks[number:])
        if unsaid and len(wrap(whole, width)) >= spare:
            pointer = line("  ", (explain_key, f"bold {BRASS}"), (f" +{unsaid}", FAINT))
        room = width - pointer.cell_length
        if pointer and remark.vital and len(wrap(whole, room)) > spare:
            pointer, room = Content(), width  # the pointer must not cut a vital remark
        rows = [clip(row, room) for row in _within(whole, room, spare)]
        if name:
            rows[0] = rows[0].stylize(f"bold {STEAM}", 0, len(name))
        if pointer:
            rows[-1] = fit(rows[-1], room) + pointer
            return drawn + rows
        drawn += rows
    return drawn


def _within(text: str, width: int, height: int) -> list[str]:
    """Wraps text into at most `height` lines, leaving out whole sentences where it can."""
    rows, kept = wrap(text, width), text
    while len(rows) > height and ". " in kept:
        kept = kept.rpartition(". ")[0]
        rows = wrap(f"{kept}…", width)
    return [*rows[: height - 1], " ".join(rows[height - 1 :])] if len(rows) > height else rows
