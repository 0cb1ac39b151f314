"""The narration keys that fights and chases tell, and the blanks that each one fills."""

from collections.abc import Collection, Iterable
from string import Formatter
from typing import get_args

from s3tui.engine.entries import Entry
from s3tui.systems.s3.chase.text import LINES as CHASE_LINES
from s3tui.systems.s3.combat.lines import plain_lines
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.gear import BARE_HANDS, Element, Trick, Weapon
from s3tui.systems.s3.heroes.pairings import SKILLS
from s3tui.systems.s3.skills import WEAPON_SKILLS

_ATTACKS = ("attack", "foiled", "countered")
_BLOWS = ("scratch", "light", "heavy", "knockout")
_UNSAID = {
    **dict.fromkeys(_ATTACKS, ("zone",)),
    **dict.fromkeys((*_BLOWS, "counter", "shield", "strangle", "drag"), ("other", "weapon")),
}
"""Blanks that are filled although the plain sentence has no use for them."""


def narration_keys(entries: Collection[Entry]) -> dict[str, Collection[str]]:
    """Every narration key that a pack with these entries may use, with its blanks."""

    def ids(kind: type[Entry]) -> list[str]:
        return [entry.id for entry in entries if isinstance(entry, kind)]

    keys: dict[str, Collection[str]] = {"stunt": {"who", "trick"}}
    for key, line in (plain_lines() | CHASE_LINES).items():
        said = {blank for _, blank, _, _ in Formatter().parse(line) if blank}
        keys[key] = said.union(_UNSAID.get(key, ()))
    elements = [element for element in get_args(Element) if element != "plain"]
    narrower: dict[str, Iterable[str]] = {
        "attack": [*WEAPON_SKILLS, BARE_HANDS.id, *ids(Weapon)],
        **dict.fromkeys(("used", "triggered"), ids(Source)),
        "stunt": [*SKILLS, *ids(Trick)],
        **dict.fromkeys(("foiled", "countered"), ("parry", "cover", "dodge")),
        **dict.fromkeys(("move", "hurled"), ids(Zone)),
        **dict.fromkeys(_BLOWS, (*WEAPON_SKILLS, *elements)),
    }
    return keys | {f"{key}.{end}": keys[key] for key, ends in narrower.items() for end in ends}
