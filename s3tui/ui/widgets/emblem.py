"""The game's emblem: a brass cash coin with a square hole, beside its three words."""

from collections.abc import Sequence
from itertools import groupby
from math import hypot

from textual.content import Content

from s3tui.ui import text
from s3tui.ui.text import BRASS, FAINT, centred, fit, line, plain
from s3tui.ui.widgets.drawing import Drawing

_WORDS = {"SILK": text.JADE, "STEAM": text.STEAM, "STEEL": text.CINNABAR}
_LETTERS = {
    "S": ("█▀▀", "▀▀█", "▀▀▀"),
    "I": ("█", "█", "▀"),
    "L": ("█  ", "█  ", "▀▀▀"),
    "K": ("█ ▄▀", "█▀▄ ", "▀  ▀"),
    "T": ("▀█▀", " █ ", " ▀ "),
    "E": ("█▀▀", "█▀ ", "▀▀▀"),
    "A": ("█▀█", "█▀█", "▀ ▀"),
    "M": ("█▄ ▄█", "█ ▀ █", "▀   ▀"),
}
_WIDEST = 21
_TARNISH = "$primary-darken-2"


def _metal(x: int, y: int, size: int) -> str:
    """The colour of one point of the coin, or nothing."""
    near, far = sorted(abs(2 * point + 1 - size) / size for point in (x, y))
    radius = hypot(near, far)
    if radius > 1 or far < 0.2:
        return ""
    inscribed = near < 0.12 and 0.47 < far < 0.66
    return BRASS if radius > 0.84 or far < 0.3 or inscribed else _TARNISH


def _cell(upper: str, lower: str) -> tuple[str, str]:
    """The glyph and style of a cell whose two halves have these colours."""
    if not upper:
        return "▄" if lower else " ", lower
    return "█" if upper == lower else "▀", f"{upper} on {lower}" if lower else upper


def coin(size: int) -> list[Content]:
    """Draws the coin `size` cells wide, with two points to a cell, one above the other."""
    rows = []
    for y in range(0, size, 2):
        cells = (_cell(_metal(x, y, size), _metal(x, y + 1, size)) for x in range(size))
        rows.append(line(*((glyph * len([*run]), style) for (glyph, style), run in groupby(cells))))
    return rows


def _lettering(word: str, large: bool) -> Sequence[str]:
    """Returns the word as lines of block letters if `large`, or else as spaced-out text."""
    if not large:
        return "", " ".join(word), ""
    return [" ".join(row) for row in zip(*(_LETTERS[letter] for letter in word), strict=True)]


class Emblem(Drawing):
    DEFAULT_CSS = "Emblem { content-align: left middle; }"

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the coin beside the game's name, sized to the space, above two taglines."""
        if width >= 60 and height >= 22:
            size = 30
        elif width >= 47:
            size = 22
        else:
            size = 18
        large = not getattr(self.app, "ascii", False)
        words = [
            plain(row, f"bold {style}")
            for word, style in _WORDS.items()
            for row in _lettering(word, large)
        ]
        margin = [Content()] * ((size // 2 - len(words)) // 2)
        pairs = zip(coin(size), [*margin, *words, *margin], strict=True)
        return [
            *(centred(line(face, "   ", fit(word, _WIDEST)), width) for face, word in pairs),
            Content(),
            centred(("Steampunk wuxia, settled by falling coins", "italic"), width),
            centred(("An unofficial take on the tabletop game", FAINT), width),
        ]
