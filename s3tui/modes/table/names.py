"""Finds the character, skill or weapon that a few typed letters stand for."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from s3tui.engine.errors import BadInput
from s3tui.engine.notation import TERMS, sum_of, tidy
from s3tui.packs.words import quoted
from s3tui.storage.table_state import TableCharacter

T = TypeVar("T")
_MOST_LISTED = 30
_ROW = re.compile(r"#([0-9]{1,9})(?![0-9])")
_ENDING = re.compile(rf"(?:/([0-9]{{1,9}}))?({TERMS})$")
# The last one counts, so that `v` can also be the first letter of a weapon.
_VERSUS = re.compile(r"(.*\S)\s+(?:vs\.?(?:\s+|$)|v\s+(?=\S))(.*)", re.IGNORECASE)


class Named(NamedTuple):
    """One side of a roll that was typed by name, as in `quill sword,stealth/2+1`."""

    character: TableCharacter
    means: str = ""
    """What was typed for the skill or weapon."""
    extras: tuple[str, ...] = ()
    """What was typed after each comma."""
    coins: int | None = None
    bonus: int = 0


def words_of(text: str) -> list[str]:
    """The runs of letters and of digits in a text, without case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    kept = "".join(c for c in letters if c not in "'’" and not unicodedata.combining(c))
    return re.findall(r"\d+|[^\W\d_]+", kept)


def closeness(typed: Sequence[str], name: str) -> int:
    """How well typed words fit a name: 0 unless each begins one of its words, in order.

    The whole name fits best, then whole words of it, and then a start at its first word.
    """
    words = words_of(name)
    if not typed or not words:
        return 0
    if "".join(typed) == "".join(words):
        return 5
    left = iter(words)
    if not all(any(_begins(part, word) for word in left) for part in typed):
        return 0
    whole = all(part in words for part in typed)
    return 3 if whole else 1 + _begins(typed[0], words[0])


def _begins(part: str, word: str) -> bool:
    """Whether a word starts with `part`. A number must be whole, so that 1 is not 12."""
    return part == word if part.isdecimal() else word.startswith(part)


def closest(typed: str, things: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """The things whose names fit the typed text best. Empty if none fits."""
    words = words_of(typed)
    ranked = [(closeness(words, name(thing)), thing) for thing in things]
    best = max((rank for rank, _ in ranked), default=0)
    return [thing for rank, thing in ranked if best and rank == best]


def only_one(typed: str, names: Iterable[tuple[str, T]], what: str) -> T:
    """The value whose name the typed text stands for. Raises `BadInput` that lists the names.

    One value may have several names. Of values with the same name, the first is taken.
    """
    named: dict[str, T] = {}
    for name, value in names:
        named.setdefault(name, value)
    found = closest(typed, named, str)
    if found and all(named[name] == named[found[0]] for name in found):
        return named[found[0]]
    if found:
        raise BadInput(f"{quoted(typed)} could be {_some(found)}.")
    problem = f"{quoted(typed)} is not among" if typed else "Add one of"
    raise BadInput(f"{problem} {what}: {_some(list(named)) or 'there are none'}.")


def _some(names: Sequence[str]) -> str:
    """The first of the names, as a list in words."""
    return ", ".join(names[:_MOST_LISTED]) + (", …" if names[_MOST_LISTED:] else "")


def split_sides(text: str) -> list[str]:
    """The two sides of `A vs B`, or just the text if it has no `vs`."""
    match = _VERSUS.fullmatch(text)
    return [match[1], match[2]] if match else [text]


def is_named(text: str) -> bool:
    """Whether a side of a roll begins with a name or a row's number, and so is not notation."""
    text = tidy(text)
    return (text[:1].isalpha() or text[:1] == "#") and not re.match("(?i)vs ?[-+0-9]", text)


def read_named(
    text: str, characters: Sequence[TableCharacter], is_out: Callable[[TableCharacter], bool]
) -> Named:
    """Parses a side of a roll that begins with a name. Raises `BadInput`.

    Where the name fits several characters, those who are out give way to the others.
    """
    text = tidy(text)
    ending = _ENDING.search(text)
    assert ending  # every part of it is optional
    head, *extras = text[: ending.start()].split(",")
    if "/" in text[: ending.start()] or head.endswith(("+", "-")):
        raise BadInput("After the words come /COINS and then any bonus, as /2+1.")
    found, means = _leading_name(head, characters)
    found = [character for character in found if not is_out(character)] or found
    if len(found) > 1:
        rows = [f"{one.name} (#{characters.index(one) + 1})" for one in found]
        raise BadInput(f"Which one? {_some(rows)}.")
    coins = int(ending[1]) if ending[1] else None
    return Named(found[0], means, tuple(extras), coins, sum_of(ending[2]))


def _leading_name(
    text: str, characters: Sequence[TableCharacter]
) -> tuple[list[TableCharacter], str]:
    """The characters whom the most leading words fit, and the rest of the text."""
    if row := _ROW.match(text):
        if not 1 <= int(row[1]) <= len(characters):
            raise BadInput(f"The table has no row {row[1]}.")
        return [characters[int(row[1]) - 1]], text[row.end() :].strip()
    words = words_of(text)
    for count in range(len(words), 0, -1):
        if found := closest(" ".join(words[:count]), characters, lambda one: one.name):
            return found, " ".join(words[count:])
    raise BadInput(f"Nobody at the table is called {quoted(text)}. F4 adds a character.")


def reference(character: TableCharacter, characters: Sequence[TableCharacter], rest: str) -> str:
    """Text that `read_named` takes for this character, followed by the words in `rest`."""
    text = " ".join([*words_of(character.name), *words_of(rest)])
    is_clear = is_named(text) and len(split_sides(text)) == 1 and words_of(character.name)
    if is_clear and _leading_name(text, characters) == ([character], " ".join(words_of(rest))):
        return text
    return " ".join([f"#{characters.index(character) + 1}", *words_of(rest)])
