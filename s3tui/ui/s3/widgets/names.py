"""Names cut down to a word or a letter, for where there is little room."""

from functools import lru_cache

from rich.cells import cell_len


def _parts(name: str) -> tuple[list[str], list[str]]:
    """Splits a name into its words and its trailing number, if it has one."""
    words = name.split() or [name]
    return (words[:-1], words[-1:]) if words[1:] and words[-1].isdigit() else (words, [])


@lru_cache(maxsize=1024)
def short_name(name: str, among: frozenset[str]) -> str:
    """The name's last word, or its first if another name ends the same way, with its number."""
    words, number = _parts(name)
    others = (_parts(other)[0] for other in among)
    shared = any(other != words and other[-1] == words[-1] for other in others)
    word = words[0] if shared else words[-1]
    return " ".join([word[:1].upper() + word[1:] if name[:1].isupper() else word, *number])


def initial(short: str) -> str:
    """One cell for a short name: its first letter, or its number up to 9."""
    words, number = _parts(short)
    letter = (number[0] if number and len(number[0]) == 1 else words[0])[:1].upper()[:1]
    return letter if letter.isalnum() and cell_len(letter) == 1 else "•"
