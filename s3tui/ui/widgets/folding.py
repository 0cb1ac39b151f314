"""Fitting long labels and long lists into a few lines."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from s3tui.engine.wrapping import wrap

_PHRASE = re.compile(r" (?=(?:with|on|against|from) |\()|(?<=[:,.]) ")


def parted(text: str, width: int) -> list[str]:
    """Text in lines of that width, broken between phrases if two lines can then hold it."""
    rows = wrap(text, width)
    for gap in reversed(list(_PHRASE.finditer(text))) if rows[1:] else ():
        halves = [*wrap(text[: gap.start()], width), *wrap(text[gap.end() :], width)]
        if len(halves) == 2:
            return halves
    return rows


def window(count: int, cursor: int, height: int) -> range:
    """The lines to show of a longer list, with the cursor near the middle."""
    top = max(0, min(cursor - height // 2, count - height))
    return range(top, min(count, top + height))


def unfolded(labels: Sequence[str], first: int, width: int, height: int) -> list[list[str]]:
    """The lines of each label. Long ones run on while there is room, the `first` before others."""
    lines = [[label] for label in labels]
    spare = height - len(labels)
    for index in sorted(range(len(labels)), key=lambda index: index != first):
        if (
            cell_len(labels[index]) > width
            and len(rows := parted(labels[index], width)) <= spare + 1
        ):
            lines[index] = rows
            spare -= len(rows) - 1
    return lines


def with_aside(text: str, width: int) -> list[str]:
    """Wrapped prose, in which a short bracket at the end stays in one piece."""
    prose, bracket, rest = text.rpartition(" (")
    aside = wrap(f"({rest}", width)
    if not (bracket and text.endswith(")")) or aside[1:]:
        return wrap(text, width)
    *rows, last = wrap(prose, width)
    together = f"{last} {aside[0]}"
    return [*rows, together] if cell_len(together) <= width else [*rows, last, *aside]
