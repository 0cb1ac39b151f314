"""Small helpers for text that people read or wrote."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches

from s3tui.engine.sandbox import current_sandbox

# Control characters, and the bidirectional overrides that can disguise a line.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text without anything that a terminal would obey. Line feeds stay."""
    return _UNPRINTABLE.sub("", text.replace("\t", " "))


def single_spaced(text: str) -> str:
    """The printable text on one line, with each run of spaces as one."""
    return " ".join(printable(text).split())


def paragraphs(prose: str) -> list[str]:
    """Splits prose at blank lines, and joins the wrapped lines of each paragraph."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", prose) if part.strip()]


def suggestion(word: str, known: Iterable[str]) -> str:
    """The tail of an error message: "; did you mean `sword`?", or nothing."""
    close = get_close_matches(word.lower(), list(known), n=1)
    return f"; did you mean `{close[0]}`?" if close else ""


def percent(chance: float) -> str:
    """A chance for display. Only the impossible is 0%, and only the certain is 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    # Sums of many floats can fall a hair short of a certainty.
    if 0.995 <= chance < 1 - 1e-13:
        return ">99%"
    return f"{chance:.0%}"


def ending_words(ending: str) -> str:
    """Turns an ending's ID into words. A suffix such as `_2` becomes "in act 2"."""
    return re.sub("[_-]", " ", re.sub(r"_(\d+)$", r" in act \1", ending))


def estimate(chance: float, margin: float) -> str:
    """Formats a chance as "62% ±7". Only a chance with no margin may show as 0% or 100%."""
    if not margin:
        return percent(chance)
    return f"{percent(min(max(chance, 0.001), 0.999))} ±{max(1, round(100 * margin))}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Formats a count with its noun, as in "1 coin" or "3 coins"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def clock(moment: datetime) -> str:
    """A date and time to the minute, in local time where the platform can work that out."""
    if sandbox := current_sandbox():
        moment = sandbox.now
    else:
        with suppress(OverflowError, OSError, ValueError):
            moment = moment.astimezone()
    return f"{moment:%Y-%m-%d %H:%M}"
