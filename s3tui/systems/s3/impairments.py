"""Rejects narration in which a fighter does what an injury prevents, such as seeing while blind."""

import re
from collections.abc import Sequence

from s3tui.engine.display import Beat
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Sheet

_SIGHT = r"sees?|seen|saw|watch(es|ing)?|look(s|ing)?|eyes?|blinks?|glares?|reads?|view|in sight"
_HEARING = r"hears?|heard|listens?"
_AGILITY = r"leaps?|runs?|springs?|bounds|vaults?|kicks?|charges|spins|too quick|loses no time"
_BOTH_HANDS = r"both hands|the other hand|with one hand|hands|handholds"
_ANY_HAND = r"hand|wrist|palm|elbow|fingers?|grip|fistful|grabs|arm"
_BLANK_OR_WORDS = re.compile(r"\{(\w+)\}|([^{]+)")


def suits(sheets: Sequence[Sheet], bodies: Sequence[Body], beat: Beat, sentence: str) -> bool:
    """Whether a sentence of narration fits the injuries of the fighters in it.

    A word is taken to be about the fighter last named before it, or else about `who`.
    """
    hurt = {
        sheet.name: body
        for sheet, body in zip(sheets, bodies, strict=True)
        if body.blind or body.deaf or body.legs or body.arms
    }
    if not hurt:
        return True
    names = {sheet.name for sheet in sheets}
    subject = beat.words.get("who", "")
    for blank, words in _BLANK_OR_WORDS.findall(sentence):
        if beat.words.get(blank) in names:
            subject = beat.words[blank]
        elif subject in hurt and _needs_lost_ability(hurt[subject], beat, words):
            return False
    return True


def _needs_lost_ability(body: Body, beat: Beat, words: str) -> bool:
    """Whether the words describe something that this body's injuries prevent."""
    lost = {
        "blind": _SIGHT if body.blind else "",
        "deaf": _HEARING if body.deaf else "",
        "leg": _AGILITY if body.legs else "",
        "arm": ("", _BOTH_HANDS, f"{_BOTH_HANDS}|{_ANY_HAND}")[body.arms],
    }
    # The line that tells of an injury has to name what was lost.
    return any(
        re.search(rf"\b({pattern})\b", words, re.IGNORECASE)
        for injury, pattern in lost.items()
        if pattern and f"afflicted.{injury}" not in beat.keys
    )
