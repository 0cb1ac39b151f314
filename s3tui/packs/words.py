"""Keys and IDs as people type them, and how messages quote them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from s3tui.engine.text import printable

MOST_ID = 80
MOST_DEPTH = 32
KeyPath = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """Normalises a key or ID, so that `Hand to Hand` and `hand-to-hand` are `hand_to_hand`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", word).strip().casefold())


def _is_word_character(character: str) -> bool:
    """Whether a character is a letter, a combining mark or a number, in any script."""
    # Marks count, or names in scripts such as Devanagari would lose their vowels.
    return unicodedata.category(character)[0] in "LMN"


def slug(name: str) -> str:
    """The ID that a name suggests: `Lantern rope` is `lantern-rope`."""
    plain = re.sub("['’]", "", name.lower())
    words = "".join(c if _is_word_character(c) else " " for c in plain).split()
    return "-".join(words)[:MOST_ID] or name[:MOST_ID]


def id_fault(word: str) -> str:
    """The reason why a word cannot be an ID, or an empty string if it can."""
    if len(word) > MOST_ID:
        return f"the limit for an ID is {MOST_ID} characters"
    if word and all(c in "-_ " or _is_word_character(c) for c in word):
        return ""
    return f"{quoted(word)} cannot be an ID; use letters, digits and hyphens"


def one_line(text: str, most: int = 60) -> str:
    """Text cut to `most` characters, with line breaks and control characters escaped."""
    shown = "".join(c if printable(c) == c != "\n" else ascii(c)[1:-1] for c in text[:most])
    return shown + ("..." if len(text) > most else "")


def quoted(text: str) -> str:
    """A user's text in backticks, shortened and made safe for a message."""
    return f"`{one_line(text)}`" if text else "an empty string"


def listed(words: Iterable[object], last: str = "or") -> str:
    """Joins one or more words for a message, as in "`a`, `b` or `c`"."""
    *rest, final = [f"`{word}`" for word in words]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def dotted(trail: KeyPath) -> str:
    """A trail as messages and `--set` spell it: `scenarios.duel.foes.0.count`."""
    return ".".join(one_line(str(step)) for step in trail)


def noun(spec: type) -> str:
    """What a message calls one table of this type."""
    if own := getattr(spec, "noun", None):
        return str(own())
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", spec.__name__).lower()
