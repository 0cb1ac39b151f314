"""The game's emblem: a brass cash coin with a square hole, beside its three words."""

from math import hypot

from textual.content import Content

from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    FAINT,
    JADE,
    RULE,
    STEAM,
    centred,
    fit,
    joined,
    line,
    plain,
)
from s3tui.ui.widgets.sketch import Sketch

_WORDS = (
    (JADE, "SILK", ("┏━╸╻╻  ╻┏ ", "┗━┓┃┃  ┣┻┓", "╺━┛╹┗━╸╹ ╹")),
    (STEAM, "STEAM", ("┏━╸╺┳╸┏━╸┏━┓┏┳┓", "┗━┓ ┃ ┣╸ ┣━┫┃┃┃", "╺━┛ ╹ ┗━╸╹ ╹╹ ╹")),
    (CINNABAR, "STEEL", ("┏━╸╺┳╸┏━╸┏━╸╻  ", "┗━┓ ┃ ┣╸ ┣╸ ┃  ", "╺━┛ ╹ ┗━╸┗━╸┗━╸")),
)


def _metal(x: int, y: int, size: int) -> str:
    """The colour of one point of the coin, or nothing."""
    across, down = abs(x + 0.5 - size / 2), abs(y + 0.5 - size / 2)
    radius = hypot(across, down) / (size / 2)
    square = max(across, down) / (size / 2)
    if radius > 1 or square < 0.22:
        return ""
    return RULE if 0.72 < radius < 0.85 or square < 0.33 else BRASS


def coin(size: int) -> list[Content]:
    """Two points to a cell, one above the other."""
    rows = []
    for y in range(0, size, 2):
        cells = []
        for x in range(size):
            upper, lower = _metal(x, y, size), _metal(x, y + 1, size)
            if upper == lower:
                cells.append(plain("█" if upper else " ", upper))
            elif upper:
                cells.append(plain("▀", f"{upper} on {lower}" if lower else upper))
            else:
                cells.append(plain("▄", lower))
        rows.append(joined("", cells))
    return rows


class Emblem(Sketch):
    DEFAULT_CSS = "Emblem { content-align: left middle; }"

    def lines(self, width: int, height: int) -> list[Content]:
        size = 30 if width >= 56 and height >= 22 else 22 if width >= 40 else 18
        words = [
            fit((row, f"bold {style}"), 15)
            for style, word, letters in _WORDS
            for row in (("", " ".join(word), "") if getattr(self.app, "ascii", False) else letters)
        ]
        margin = [Content(" " * 15)] * ((size // 2 - len(words)) // 2)
        pairs = zip(coin(size), [*margin, *words, *margin], strict=True)
        return [
            *(centred(line(face, "   ", word), width) for face, word in pairs),
            Content(),
            centred(("Steampunk wuxia, settled by the fall of coins", "italic"), width),
            centred(("An unofficial rendering of the tabletop game", FAINT), width),
        ]
