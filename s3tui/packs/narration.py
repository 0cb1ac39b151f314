"""A pack's `[narration]`: sentences with blanks, by key."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from s3tui.engine.entries import Entry
from s3tui.packs.linker import Shelf
from s3tui.packs.shapes import Many, Text, tables_within
from s3tui.packs.walker import FAILED, Walker
from s3tui.packs.words import KeyPath, fold, listed, quoted

Narration = dict[str, tuple[str, ...]]
SENTENCES = Many(Text(prose=True, least=1), least=1)
# No index, attribute or format: filling a blank must never reach into the program.
BLANK = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")


def read_narration(walker: Walker, raw: Any, shelves: Iterable[Shelf], whole: bool) -> Narration:
    """Reads a pack's `[narration]` table, and notes its faults in `walker`.

    Keys may name the entries on the `shelves`. If `whole` is false some entries failed to load, so
    an unknown ID in a key is not reported.
    """
    if not isinstance(raw, dict):
        walker.fail(("narration",), "expected a table of keys, each with a list of sentences")
        return {}
    shelved = [
        built.value for shelf in shelves for held in shelf.values() for built in held.values()
    ]
    # Some entries are written inline, such as a scenario's zones.
    known = walker.system.narration([t for t in tables_within(shelved) if isinstance(t, Entry)])
    spellings: dict[str, list[str]] = {}
    for key in known:
        spellings.setdefault(_folded(key), []).append(key)
    narration: Narration = {}
    for trail, value in _flattened(raw, ("narration",)):
        typed = ".".join(str(step).strip() for step in trail[1:])
        sentences = walker.read(SENTENCES, value, trail)
        keys = spellings.get(_folded(typed), [])
        if not keys and (whole or _folded(typed).partition(".")[0] not in spellings):
            _report_unknown_key(walker, typed, known, trail)
        if keys and keys[0] in narration:
            walker.fail(trail, f"{quoted(typed)} is given twice; keep one")
        if keys and sentences is not FAILED:
            for index, sentence in enumerate(sentences):
                _check_blanks(walker, sentence, known[keys[0]], (*trail, index))
            narration |= dict.fromkeys(keys, sentences)
    return narration


def _folded(key: str) -> str:
    """A dotted key with each of its parts folded to one spelling."""
    return ".".join(map(fold, key.split(".")))


def _flattened(table: Mapping[str, Any], trail: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """Yields the path and value of everything in nested tables that is not itself a table."""
    for key, value in table.items():
        if isinstance(value, dict):  # TOML makes a table of a dotted key
            yield from _flattened(value, (*trail, key))
        else:
            yield (*trail, key), value


def _report_unknown_key(walker: Walker, typed: str, known: Collection[str], trail: KeyPath) -> None:
    """Notes a fault for a narration key that the system lacks, suggesting a near one."""
    if known:
        fix = walker.suggest(typed, known) or "; the manual's page on narration lists the keys"
        walker.fail(trail, f"no narration key {quoted(typed)}{fix}")
    else:
        walker.fail(trail, f"`{walker.system.id}` has no narration keys; remove this")


def _check_blanks(walker: Walker, sentence: str, filled: Collection[str], trail: KeyPath) -> None:
    """Notes a fault for stray braces in a sentence, and for each blank not in `filled`."""
    if re.search("[{}]", BLANK.sub("", sentence)):
        walker.fail(
            trail, "a blank is one plain name in braces, such as {who}; remove other braces"
        )
    for blank in BLANK.findall(sentence):
        if blank not in filled:
            fix = walker.suggest(blank, filled) or f"; it has {listed(sorted(filled), 'and')}"
            walker.fail(trail, f"this key has no blank {quoted(blank)}{fix}")
