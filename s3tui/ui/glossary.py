"""The words that can be explained, and where they stand in a line of text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from s3tui.engine.teaching import Term


class Mention(NamedTuple):
    """A term, and the characters of a line that name it."""

    start: int
    end: int
    term: Term


class Glossary:
    """Finds terms by any of their spellings. Terms that share a name are explained together."""

    def __init__(self, terms: Iterable[Term]) -> None:
        by_name: dict[str, list[Term]] = {}
        for term in terms:
            by_name.setdefault(term.name.lower(), []).append(term)
        merged = {name: _merged(namesakes) for name, namesakes in by_name.items() if name}
        spelled = {word.lower(): term for term in merged.values() for word in term.spellings}
        self._terms = spelled | merged
        # The longest spelling wins, so that "light wound" is not read as "wound".
        words = "|".join(map(re.escape, sorted(self._terms, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)({words})s?(?!\w)", re.IGNORECASE)

    @property
    def names(self) -> list[str]:
        """The name of every term, in alphabetical order."""
        return sorted({term.name for term in self._terms.values()}, key=str.lower)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Yields each term that the text names, from left to right."""
        for match in self._pattern.finditer(text):
            if term := self._terms.get(match[1].lower()):
                yield Mention(match.start(), match.end(), term)


def _merged(namesakes: list[Term]) -> Term:
    """Returns one term that has each distinct text and spelling of the namesakes."""
    texts = dict.fromkeys(term.text for term in namesakes)
    spellings = tuple(word for term in namesakes for word in term.spellings)
    return Term(namesakes[0].name, "\n".join(texts), spellings)
