"""A pack's `[narration]`: sentences with blanks, by key."""

import re
from collections.abc import Collection
from typing import Any

from s3tui.packs.shapes import Many, Text
from s3tui.packs.walker import FAILED, Walker
from s3tui.packs.words import Trail

Narration = dict[str, tuple[str, ...]]
SENTENCES = Many(Text(prose=True, least=1), least=1)
# No index, attribute or format: filling a blank must never reach into the program.
BLANK = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")


def blanks_of(narration: Narration) -> set[str]:
    return {blank for told in narration.values() for line in told for blank in BLANK.findall(line)}


def read_narration(
    walker: Walker, raw: Any, usual: Collection[str], trail: Trail = ("narration",)
) -> Narration:
    """`usual` are blanks that are known to be filled. One that nearly matches is a slip."""
    if not isinstance(raw, dict):
        walker.fail(trail, "expected a table of keys, each with a list of sentences")
        return {}
    narration: Narration = {}
    for typed, value in raw.items():
        here = (*trail, typed)
        if isinstance(value, dict):
            # TOML makes a table of a dotted key.
            told = read_narration(walker, value, usual, here)
        else:
            sentences = walker.read(SENTENCES, value, here)
            if sentences is FAILED:
                continue
            for index, sentence in enumerate(sentences):
                _check_blanks(walker, sentence, usual, (*here, index))
            told = {".".join(str(step).strip() for step in here[1:]): sentences}
        for key in told.keys() & narration.keys():
            walker.fail(here, f"`{key}` is given twice; keep one")
        narration |= told
    return narration


def _check_blanks(walker: Walker, sentence: str, usual: Collection[str], trail: Trail) -> None:
    if re.search("[{}]", BLANK.sub("", sentence)):
        walker.fail(
            trail, "a blank is one plain name in braces, such as {who}; remove other braces"
        )
    for blank in BLANK.findall(sentence):
        if blank not in usual and (fix := walker.suggest(blank, usual)):
            walker.fail(trail, f"no blank `{blank}`{fix}")
