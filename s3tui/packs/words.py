"""Keys and IDs as people type them, and how messages quote them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from s3tui.engine.text import printable

MOST_ID = 80
MOST_DEPTH = 32
Trail = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """One spelling for `Hand to Hand`, `hand-to-hand` and `HAND_TO_HAND`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", word).strip().casefold())


def _in_word(character: str) -> bool:
    # Marks count, or names in scripts such as Devanagari would lose their vowels.
    return unicodedata.category(character)[0] in "LMN"


def slug(name: str) -> str:
    """The ID that a name suggests: `Lantern rope` is `lantern-rope`."""
    plain = re.sub("['’]", "", name.lower())
    words = "".join(c if _in_word(c) else " " for c in plain).split()
    return "-".join(words)[:MOST_ID] or name[:MOST_ID]


def id_fault(word: str) -> str:
    """Why a word cannot be an ID, or nothing."""
    if len(word) > MOST_ID:
        return f"the limit for an ID is {MOST_ID} characters"
    if word and all(c in "-_ " or _in_word(c) for c in word):
        return ""
    return f"{quoted(word)} cannot be an ID; use letters, digits and hyphens"


def one_line(text: str, most: int = 60) -> str:
    shown = "".join(c if printable(c) == c != "\n" else ascii(c)[1:-1] for c in text[:most])
    return shown + ("..." if len(text) > most else "")


def quoted(text: str) -> str:
    return f"`{one_line(text)}`" if text else "an empty string"


def listed(words: Iterable[object], last: str = "or") -> str:
    *rest, final = [f"`{word}`" for word in words]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def dotted(trail: Trail) -> str:
    """A trail as messages and `--set` spell it: `scenarios.duel.foes.0.count`."""
    return ".".join(one_line(str(step)) for step in trail)


def noun(spec: type) -> str:
    """What a message calls one table of this type."""
    if own := getattr(spec, "noun", None):
        return str(own())
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", spec.__name__).lower()
