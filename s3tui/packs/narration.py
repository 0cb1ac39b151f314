"""A pack's `[narration]`: sentences with blanks, by key."""

import re
from typing import Any

from s3tui.engine.entries import Fault
from s3tui.packs.shapes import Many, Text
from s3tui.packs.walker import FAILED, Walker
from s3tui.packs.words import Trail

Narration = dict[str, tuple[str, ...]]
SENTENCES = Many(Text(prose=True, least=1), least=1)
# No index, attribute or format: filling a blank must never reach into the program.
BLANK = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")


def read_narration(walker: Walker, raw: Any, trail: Trail = ("narration",)) -> Narration:
    """TOML makes a table of a dotted key, so nested tables are joined up again with dots."""
    if not isinstance(raw, dict):
        walker.fail(trail, "expected a table of keys, each with a list of sentences")
        return {}
    narration: Narration = {}
    for typed, value in raw.items():
        here = (*trail, typed)
        if isinstance(value, dict):
            told = read_narration(walker, value, here)
        else:
            sentences = walker.read(SENTENCES, value, here)
            if sentences is FAILED:
                continue
            walker.faults += _blank_faults(sentences, here)
            told = {".".join(str(step).strip() for step in here[1:]): sentences}
        for key in told.keys() & narration.keys():
            walker.fail(here, f"`{key}` is given twice; keep one")
        narration |= told
    return narration


def _blank_faults(sentences: tuple[str, ...], trail: Trail) -> list[Fault]:
    message = "a blank is one plain name in braces, such as {actor}; remove any other braces"
    return [
        Fault((*trail, index), message)
        for index, sentence in enumerate(sentences)
        if re.search("[{}]", BLANK.sub("", sentence))
    ]
