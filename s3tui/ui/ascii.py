"""The ASCII-only setting: one filter over every line that any screen draws."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LIKENESSES = {
    "-": "╾╼─━╌╍┄┅┈┉╴╶╸╺–—−▔▬",
    "=": "═≡☰",
    "|": "│┃║╎╏┆┇┊┋╵╷╹╻▏▎▍▕▊▌▐◐¦",
    "#": "█▉▋▓■▇▆▅▣",
    ":": "▒",
    ".": "·░…▁▂▃⋅∙▗▖",
    "_": "▄",
    '"': "“”▀",
    "'": "‘’▝▘",
    "*": "✸✦✧★☆•✱⚙",
    "@": "●◆◉",
    "X": "⊗╳",
    "H": "╫",
    "P": "⚑",
    "o": "◍⊕○◇◌□°",
    "!": "⚠",
    "O": "◎",
    "x": "×✕✗✘☠",
    ">": "▶▸►→⇢›»❯⇒↳≥",
    "<": "◀◂◄←‹«≤",
    "^": "▲▴↑",
    "v": "▼▾↓✓✔",
    "~": "↔↕≈",
    "/": "÷╱◓",
    "\\": "╲◒",
    "+": "±◑",
}
_TABLE = {glyph: likeness for likeness, glyphs in _LIKENESSES.items() for glyph in glyphs}


@lru_cache(maxsize=4096)
def _likeness(glyph: str) -> str:
    """An ASCII stand-in for a glyph, of the same width so that nothing moves."""
    bare = unicodedata.normalize("NFKD", glyph)[0]
    if glyph in _TABLE:
        stand_in = _TABLE[glyph]
    elif "─" <= glyph <= "╿":
        stand_in = "+"
    elif "▀" <= glyph <= "▟":
        stand_in = "#"
    elif "⠀" <= glyph <= "⣿":
        stand_in = " " if glyph == "⠀" else "."
    else:
        stand_in = bare if bare.isascii() else "?"
    return stand_in * cell_len(glyph)


def to_ascii(text: str) -> str:
    """Returns the text with each non-ASCII character replaced by an ASCII look-alike."""
    if text.isascii():
        return text
    return "".join(glyph if glyph.isascii() else _likeness(glyph) for glyph in text)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """Returns the segments with their text in ASCII and their styles unchanged."""
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
