"""Narrows a list to what has been typed."""

from collections.abc import Sequence


def best_matches(typed: str, rows: Sequence[tuple[str, str]]) -> list[int]:
    """Returns the indexes of the rows, each a name and a note, that hold every typed word.

    The exact name comes first, then names that begin with the text, and then those that hold it.
    """
    words = typed.casefold().split()
    wanted = " ".join(words)
    ranks = {}
    for index, (name, note) in enumerate(rows):
        name, note = name.casefold(), note.casefold()
        if all(word in name or word in note for word in words):
            in_name = all(word in name for word in words)
            ranks[index] = name == wanted, name.startswith(wanted), in_name
    return sorted(ranks, key=ranks.__getitem__, reverse=True)
