"""The short name and the letter by which a fighter is known wherever room is short."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from string import ascii_uppercase

from rich.cells import cell_len


class Names:
    """Shortens the names of one cast so that no two fighters read the same."""

    def __init__(self, names: Sequence[str]) -> None:
        parts = [_split_number(name) for name in names]
        self._short_kinds = _short_forms(list(dict.fromkeys(kind for kind, _ in parts)))
        letters = _letters(self._short_kinds)
        numbered = {kind for kind, number in parts if number}
        self.letters = [
            number if number and len(numbered) == 1 else letters[kind] + number
            for kind, number in parts
        ]
        """What marks each fighter in a drawing: a letter, a number, or both."""

    def short(self, name: str) -> str:
        """Returns the name of a fighter, or of a kind of them, as one word and any number."""
        kind, number = _split_number(name)
        return f"{self._short_kinds.get(kind, kind)} {number}".rstrip()


@lru_cache(maxsize=16)
def names_of(names: tuple[str, ...]) -> Names:
    """Returns the short names and letters of a cast, given its names in order."""
    return Names(names)


def _split_number(name: str) -> tuple[str, str]:
    """Splits a name into its words and its trailing number, which may be empty."""
    kind, _, number = name.rpartition(" ")
    return (kind, number) if kind and number.isdigit() else (name, "")


def _short_forms(kinds: list[str]) -> dict[str, str]:
    """Maps each name to its last word, or else its first, or else itself: whichever is unique."""
    words = {kind: kind.split() or [kind] for kind in kinds}
    endings = Counter(each[-1].lower() for each in words.values())
    chosen = {kind: w[-1] if endings[w[-1].lower()] == 1 else w[0] for kind, w in words.items()}
    uses = Counter(word.lower() for word in chosen.values())
    forms = {}
    for kind, word in chosen.items():
        if uses[word.lower()] > 1:
            forms[kind] = kind
        else:
            forms[kind] = word[:1].upper() + word[1:] if kind[:1].isupper() else word
    return forms


def _letters(short_kinds: dict[str, str]) -> dict[str, str]:
    """Maps each name to a letter of its own, which is its short form's initial if that is free."""
    letters: dict[str, str] = {}
    for kind, short in short_kinds.items():
        candidates = chain(short[:1].upper(), kind.upper(), ascii_uppercase)
        usable = (each for each in candidates if each.isalpha() and cell_len(each) == 1)
        letters[kind] = next((each for each in usable if each not in letters.values()), "•")
    return letters
