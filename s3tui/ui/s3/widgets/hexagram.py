"""A hexagram, beside what it says."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from s3tui.systems.s3.campaign.omens import Omens, number, trigrams
from s3tui.ui.s3.description.campaign import omen_rules
from s3tui.ui.text import BRASS, EMBER, FAINT, STEAM, fit, line, plain, wrapped

INDENT = 12


def strokes(hexagram: int, cast: int = 6) -> list[Content]:
    """The hexagram's lines from the top down. Only the lowest `cast` of them are drawn."""
    return [
        plain("▄▄▄▄▄▄▄▄▄" if hexagram >> at & 1 else "▄▄▄   ▄▄▄", EMBER if at > 2 else STEAM)
        if at < cast
        else plain("    ·    ", FAINT)
        for at in reversed(range(6))
    ]


def beside(figure: Sequence[Content], words: Sequence[Content]) -> list[Content]:
    """Rows with the figure on the left and the words on the right."""
    rows = zip_longest(figure, words, fillvalue=Content())
    return [fit(stroke, INDENT) + row for stroke, row in rows]


def reading(omens: Omens, hexagram: int, width: int) -> list[Content]:
    """The hexagram's title and verse, wrapped to the width."""
    lower, upper = trigrams(hexagram)
    said = omens.reading(hexagram)
    title = line(
        (f"{number(hexagram)}. {said.name}", f"bold {BRASS}"), (f"  {upper} over {lower}", FAINT)
    )
    return [title, *wrapped(said.text, width, "italic")]


def rules(omens: Omens, hexagram: int, width: int) -> list[Content]:
    """The rules of the upper trigram and then the lower, each in the colour of its lines."""
    return [
        row
        for rule, style in zip(omen_rules(omens, hexagram), (EMBER, STEAM), strict=True)
        for row in line((f"{rule.name}: ", f"bold {style}"), rule.text).wrap(width)
    ]
